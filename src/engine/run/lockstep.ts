// Branches, loops and calls without rounding. They go in step with the real run, so they never loop for longer than it did.
import type { Value } from '../ir';
import { yieldedValues } from '../opdef';
import type { Evaluation, OpDefinition } from '../opdef';
import type { Numerics, Tensor } from '../tensor';
import { evaluateUnrounded, isComparable } from './unrounded';
import type { EvaluatedOp, NotComparable, Reference } from './unrounded';

/** From real tensors to their references. Regions, calls and variables forward tensors, and so their references too. */
class References {
  private readonly byTensor = new WeakMap<Tensor, Reference>();
  /** Set while the real run is on a path that this one would not have taken. */
  divergence: NotComparable | undefined;
  /** After the first, variables may hold anything. */
  firstDivergence: NotComparable | undefined;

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
export class Lockstep {
  /** Starts at the function's arguments. */
  readonly whole = new References();
  /** Each after the first starts at the operands of an op whose body is running. */
  private readonly scopes = [this.whole];
  /** For the results of ops with a body: that op alone without rounding. */
  private readonly bodies = new WeakMap<Tensor, Reference>();

  /** Within a turn of a loop that is not its last. */
  private isPassing = false;

  constructor(private readonly numerics: Numerics) {}

  /** The whole function without rounding. */
  of(tensor: Tensor): Reference {
    return this.whole.divergence ?? this.whole.of(tensor);
  }

  ofBodyAlone(result: Tensor): Reference | undefined {
    return this.bodies.get(result);
  }

  runOp(definition: OpDefinition, evaluation: Evaluation): Tensor[] {
    const { spare, operands } = evaluation;
    // A tensor that is its own reference must stay as it is for the second evaluation, unless none is needed.
    const isNeeded = (scope: References): boolean =>
      scope.of(spare!) === spare && operands.some((operand) => scope.of(operand) !== operand);
    const results = definition.evaluate!(
      spare && this.scopes.some(isNeeded) ? { ...evaluation, spare: undefined } : evaluation,
    );
    const outputs = copiesOf(results);
    for (const scope of results.length > 0 ? this.scopes : [])
      scope.record(results, outputs, scope.follow({ definition, evaluation, results }, this.numerics));
    return outputs;
  }

  /** Evaluates a branch, loop or call for the real run, watching whether rounding changed its course. */
  runBody({ evaluate, control }: OpDefinition, evaluation: Evaluation, isShown: boolean): Tensor[] {
    const { op } = evaluation;
    const { scopes, isPassing: wasPassing } = this;
    // Measuring an inner loop alone would copy its tensors for every turn of the outer one.
    const measuresAlone = isShown && !(wasPassing && control?.handsOn === 'in a loop');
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
      runRegion: (region, inputs, isPassing) => {
        this.isPassing = wasPassing || isPassing === true;
        const yielded = evaluation.runRegion(region, inputs, isPassing);
        this.isPassing = wasPassing;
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
    const unmeasured = { reason: `${op.name} did not run in the last turn of the loop around it`, op };
    if (isShown) for (const output of outputs) this.bodies.set(output, alone ? alone.of(output) : unmeasured);
    return outputs;
  }
}
