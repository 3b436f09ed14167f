// The run without rounding. It goes in step with the real one, op by op, so it can never loop for longer than that did.
import { Budget, RunFailure, bodyOf, runFunction } from '../interpreter';
import type { Environment } from '../interpreter';
import { walk } from '../ir';
import type { Operation, Value } from '../ir';
import { runsOtherOps, yieldedValues } from '../opdef';
import type { Evaluation, OpDefinition } from '../opdef';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import { environmentOf } from './execute';
import type { Session } from './session';
import { evaluateUnrounded, isComparable } from './unrounded';
import type { EvaluatedOp, NotComparable, Reference } from './unrounded';

/** From real tensors to their references. Regions, calls and variables forward tensors, and so their references too. */
class References {
  private readonly byTensor = new WeakMap<Tensor, Reference>();
  /** Set while the real run is on a path that this one would not have taken. */
  divergence: NotComparable | undefined;
  /** After the first, variables may hold anything. */
  private firstDivergence: NotComparable | undefined;

  of(tensor: Tensor): Reference {
    return this.byTensor.get(tensor) ?? tensor;
  }

  /** `outputs` stand for `results` from here on. */
  record(results: readonly Tensor[], outputs: readonly Tensor[], references: readonly Reference[]): void {
    references.forEach((reference, i) => {
      if (reference !== results[i]) this.byTensor.set(outputs[i]!, reference);
    });
  }

  /** `otherwise` is what it means if the condition differs without rounding. */
  decide(condition: Tensor, otherwise: NotComparable): void {
    const reference = this.of(condition);
    if (reference === condition) return;
    this.divergence ??= isComparable(reference) ? otherwise : reference;
    this.firstDivergence ??= this.divergence;
  }

  follow(evaluated: EvaluatedOp, numerics: Numerics): Reference[] {
    const { definition, evaluation, results } = evaluated;
    const readsVariable = definition.variableAccess === 'read';
    const lost = this.divergence ?? (readsVariable ? this.firstDivergence : undefined);
    if (lost) return results.map(() => lost);
    if (readsVariable) return results.map((result) => this.of(result));
    return evaluateUnrounded(
      evaluated,
      evaluation.operands.map((operand) => this.of(operand)),
      numerics,
    );
  }
}

/** An op may hand back a tensor that it was given, whose own reference must stay as it is. */
const copiesOf = (results: readonly Tensor[]): Tensor[] => results.map((result) => ({ ...result }));

/** Evaluates each op twice: for the real run, and without rounding. */
class Lockstep {
  /** The first starts at the function's arguments; each other one at the operands of an op whose body is running. */
  private readonly scopes = [new References()];
  /** For the results of ops with a body: that op alone without rounding. */
  private readonly bodies = new WeakMap<Tensor, Reference>();

  constructor(private readonly numerics: Numerics) {}

  /** The whole function without rounding. */
  of(tensor: Tensor): Reference {
    const whole = this.scopes[0]!;
    return whole.divergence ?? whole.of(tensor);
  }

  ofBodyAlone(result: Tensor): Reference | undefined {
    return this.bodies.get(result);
  }

  runOp(definition: OpDefinition, evaluation: Evaluation): Tensor[] {
    const results = definition.evaluate!(evaluation);
    const outputs = copiesOf(results);
    for (const scope of results.length > 0 ? this.scopes : [])
      scope.record(results, outputs, scope.follow({ definition, evaluation, results }, this.numerics));
    return outputs;
  }

  /** Follows an op that the real run has evaluated already. */
  follow(evaluated: EvaluatedOp): void {
    const whole = this.scopes[0]!;
    whole.record(evaluated.results, evaluated.results, whole.follow(evaluated, this.numerics));
  }

  /** Evaluates a branch, loop or call for the real run, watching whether rounding changed its course. */
  runBody({ evaluate, control }: OpDefinition, evaluation: Evaluation, measuresAlone: boolean): Tensor[] {
    const { op } = evaluation;
    const { scopes } = this;
    if (measuresAlone) scopes.push(new References());
    const divergencesBefore = scopes.map(({ divergence }) => divergence);
    const conditions = control?.decidedBy(op) ?? [];
    const otherwise = { reason: `without rounding, ${op.name} ${control?.divergence}`, op };
    const watch = (values: readonly Value[], tensors: readonly Tensor[]): void =>
      values.forEach((value, i) => {
        if (conditions.includes(value)) for (const scope of scopes) scope.decide(tensors[i]!, otherwise);
      });
    watch(op.operands, evaluation.operands);
    const results = evaluate!({
      ...evaluation,
      runRegion: (region, inputs) => {
        const yielded = evaluation.runRegion(region, inputs);
        watch(yieldedValues(region), yielded);
        return yielded;
      },
    });
    const outputs = copiesOf(results);
    scopes.forEach((scope, depth) => {
      scope.record(
        results,
        outputs,
        results.map((result) => scope.divergence ?? scope.of(result)),
      );
      scope.divergence = divergencesBefore[depth];
    });
    const alone = measuresAlone && scopes.pop();
    if (alone) for (const output of outputs) this.bodies.set(output, alone.of(output));
    return outputs;
  }
}

/** A value beside what it would be without rounding. */
export interface ComparedValue {
  readonly actual: Tensor;
  /** The whole function without rounding. */
  readonly total: Reference;
  /** Its op alone without rounding, on the real operands. Worked out afresh at each call, to spare memory. */
  readonly alone: () => Reference;
}

/** Even the smallest op takes about as long as this many elements. */
const WORK_OF_AN_OP = 100;
const PRODUCTS_PER_ELEMENT = 8;

/** Roughly, in elements. The root is the number of products in a matrix multiplication, and near it in a convolution. */
function workOf({ accuracy }: OpDefinition, operands: readonly Tensor[], results: readonly Tensor[]): number {
  const [a = 0, b = 0] = operands.map(({ codes }) => codes.length).sort((x, y) => y - x);
  const made = results[0]?.codes.length ?? 0;
  const products = accuracy === 'exact-in-order' ? Math.sqrt(a * b * made) : 0;
  return WORK_OF_AN_OP + Math.max(a, made, products / PRODUCTS_PER_ELEMENT);
}

class F64Run {
  readonly compared = new Map<Value, ComparedValue>();
  work = 0;
  private readonly budget = new Budget();
  private readonly numerics = new StoredNumerics('f64', this.budget.reserveBytes);
  private readonly lockstep = new Lockstep(this.numerics);
  /** For each value of the run, the key under which the budget counts its reference. */
  private readonly referenceKeys = new Map<Value, Value>();

  constructor(
    private readonly session: Session,
    private readonly environment: Environment,
    private readonly mostWork: number,
  ) {
    for (const { value, tensor } of session.values) {
      this.budget.hold({ ...value }, tensor);
      this.referenceKeys.set(value, { ...value });
    }
  }

  private record(values: readonly Value[], tensors: readonly Tensor[], evaluation?: Evaluation): void {
    values.forEach((value, i) => {
      const key = this.referenceKeys.get(value);
      if (!key) return;
      const actual = tensors[i]!;
      const total = this.lockstep.of(actual);
      if (isComparable(total) && total !== actual) this.budget.hold(key, total);
      const inheritsNothing = evaluation?.operands.every((operand) => this.lockstep.of(operand) === operand);
      const alone = (): Reference => {
        if (!evaluation) return actual;
        const definition = this.environment.ops.get(evaluation.op.name)!;
        if (definition.variableAccess) return actual;
        if (runsOtherOps(definition)) return this.lockstep.ofBodyAlone(actual)!;
        if (inheritsNothing && isComparable(total)) return total;
        return evaluateUnrounded({ definition, evaluation, results: tensors }, evaluation.operands, this.numerics)[i]!;
      };
      this.compared.set(value, { actual, total, alone });
    });
  }

  /** Straight-line code: the run has kept every op's operands and results. */
  followKept(): void {
    const [{ values }, { ops }] = [this.session, this.environment];
    const tensors = new Map(values.map(({ value, tensor }) => [value, tensor]));
    const steps = values.flatMap(({ value, evaluation }) => {
      if (!evaluation) this.record([value], [tensors.get(value)!]);
      if (!evaluation || value !== evaluation.op.results[0]) return [];
      const results = evaluation.op.results.map((result) => tensors.get(result)!);
      return { definition: ops.get(evaluation.op.name)!, evaluation, results };
    });
    for (const { definition, evaluation, results } of steps)
      this.work += workOf(definition, evaluation.operands, results);
    for (const step of this.work > this.mostWork ? [] : steps) {
      this.lockstep.follow(step);
      this.record(step.evaluation.op.results, step.results, step.evaluation);
    }
  }

  private inLockstep(definition: OpDefinition): OpDefinition {
    const evaluate = (evaluation: Evaluation): Tensor[] => {
      const { op, operands } = evaluation;
      if (op === this.session.endless) throw new EvaluationError(`${op.name} does not end`);
      const isShown = op.results.some((result) => this.referenceKeys.has(result));
      const results = runsOtherOps(definition)
        ? this.lockstep.runBody(definition, evaluation, isShown)
        : this.lockstep.runOp(definition, evaluation);
      this.work += workOf(definition, operands, results);
      if (this.work > this.mostWork) throw new EvaluationError('the run is too long');
      return results;
    };
    return definition.evaluate ? { ...definition, evaluate } : definition;
  }

  /** The run has kept neither the earlier turns of a loop nor the inside of a call, so it is made again. */
  replay(func: Operation): void {
    const { budget, environment } = this;
    const { values } = this.session;
    const inputs = values.filter(({ value }) => bodyOf(func)!.arguments.includes(value)).map(({ tensor }) => tensor);
    try {
      runFunction(func, inputs, {
        ...environment,
        ops: new Map([...environment.ops].map(([name, definition]) => [name, this.inLockstep(definition)])),
        budget,
        numerics: new StoredNumerics('declared', budget.reserveBytes),
        listener: {
          enterBlock: (block, tensors) => this.record(block.arguments, tensors),
          afterOp: (evaluation, results) => this.record(evaluation.op.results, results, evaluation),
        },
      });
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      const total = { reason: error.message, op: error.op };
      for (const { value, tensor } of values)
        if (!this.compared.has(value)) this.compared.set(value, { actual: tensor, total, alone: () => total });
    }
  }
}

/** Undefined if the text has no function, or if it would take more than `mostWork`, counted roughly in elements. */
export function runInF64(session: Session, mostWork: number): ((id: string) => ComparedValue) | undefined {
  const { entry, request } = session;
  if (!entry) return undefined;
  const environment = environmentOf(entry, request);
  const run = new F64Run(session, environment, mostWork);
  let isStraight = true;
  walk(entry.func, (op) => {
    isStraight &&= !runsOtherOps(environment.ops.get(op.name));
  });
  if (isStraight) run.followKept();
  else run.replay(entry.func);
  return run.work > mostWork ? undefined : (id) => run.compared.get(session.value(id).value)!;
}
