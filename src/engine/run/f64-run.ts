// The run without rounding. It has a node beside each step of the real run, and shares that run's store.
import { Budget, EndlessRun, RunFailure, runOperation } from '../interpreter';
import type { RunListener } from '../interpreter';
import type { Value } from '../ir';
import { inputsOf, runsOtherOps } from '../opdef';
import type { Evaluation, OpDefinition } from '../opdef';
import { StoredNumerics } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import { Lockstep } from './lockstep';
import { Recorder, bytesOf } from './steps';
import type { Step, StepOutput, SteppedRun } from './steps';
import { beforeStoring, evaluateUnrounded, isComparable } from './unrounded';
import type { NotComparable, Reference } from './unrounded';
import type { Node, Stored } from './value-store';

/** A value beside what it would be without rounding. */
export interface ComparedValue {
  readonly actual: Tensor;
  /** The whole function without rounding. */
  readonly total: Reference;
  /** Its op alone without rounding, on the real operands. Worked out afresh at each call, to spare memory. */
  readonly alone: () => Reference;
}

/** Undefined where it is the real tensor, which may be freed and made again without this. */
type Difference = Reference | undefined;

interface Unrounded {
  readonly total: Difference;
  /** Absent where the op must be evaluated again to tell. */
  readonly alone?: { readonly reference: Difference };
}

interface Output extends StepOutput<Unrounded, Difference> {
  /** Why the variables may hold anything from here on. */
  readonly divergence?: NotComparable;
}

const differenceOf = (reference: Reference, actual: Tensor): Difference =>
  reference === actual ? undefined : reference;
const referencesOf = ({ total, alone }: Unrounded): Difference[] => [...new Set([total, alone?.reference])];
const bytesIn = (references: readonly Difference[]): number =>
  references.reduce((sum, reference) => sum + (reference && isComparable(reference) ? bytesOf(reference) : 0), 0);

function stored(output: Output): Stored<Output> {
  const references = [
    ...output.records.flatMap((record) => (record ? referencesOf(record) : [])),
    ...(output.variables?.values() ?? []),
    output.divergence,
  ];
  // A refusal names an op of this run's text.
  const isPrivate = references.some((reference) => reference && !isComparable(reference));
  return { value: output, bytes: bytesIn(references), isPrivate };
}

const unroundedNumerics = (): Numerics => new StoredNumerics('f64', new Budget().reserveBytes);

export class F64Run {
  private readonly nodes = new Map<Step, Node<Output>>();

  constructor(private readonly run: SteppedRun) {
    for (const step of run.steps) {
      const sources = [...step.inputs.map((input) => run.placeOf(input).step), step.variablesFrom];
      const { entry, owner, rank, inputs } = step.node;
      this.nodes.set(step, {
        entry: run.entryFor(`f64 ${entry.id}`),
        owner,
        rank: rank + 1,
        inputs: [
          step.node,
          ...inputs,
          ...new Set(sources.flatMap((source) => (source ? this.nodes.get(source)! : []))),
        ],
        compute: () => stored(this.compute(step)),
      });
    }
  }

  private readonly outputOf = (step: Step, wanted?: number): Node<Output> => {
    const node = this.nodes.get(step)!;
    if (wanted === undefined) return node;
    const entry = this.run.entryFor(`part ${wanted} of ${node.entry.id}`);
    return { ...node, entry, compute: () => stored(this.compute(step, wanted)) };
  };

  private definitionOf({ op }: Evaluation): OpDefinition {
    return this.run.environment.ops.get(op.name)!;
  }

  private totalOf(value: Value, actual: Tensor): Reference {
    return this.run.recordOf(value, this.outputOf).total ?? actual;
  }

  private unrounded(evaluation: Evaluation, operands: readonly Reference[]): [results: Tensor[], Reference[]] {
    const results = evaluation.op.results.map((result) => this.run.tensorOf(result));
    const evaluated = { definition: this.definitionOf(evaluation), evaluation, results };
    return [results, evaluateUnrounded(evaluated, operands, unroundedNumerics())];
  }

  private compute(step: Step, wanted?: number): Output {
    const { run } = this;
    const { op } = step;
    if (!op) {
      const actual = run.tensorOf(step.values[0]!);
      const total = step.original && differenceOf(beforeStoring(actual, step.original(), unroundedNumerics()), actual);
      return { records: [{ total, alone: { reference: total } }] };
    }
    const definition = run.environment.ops.get(op.name);
    if (runsOtherOps(definition) || step.usesVariables || run.stopped?.step === step) return this.replay(step, wanted);
    if (op.results.length === 0) return { records: [] };
    const evaluation = run.evaluationOf(op.results[0]!)!;
    const operands = inputsOf(op, definition).map((input, i) => this.totalOf(input, evaluation.operands[i]!));
    const inheritsNothing = operands.every((operand, i) => operand === evaluation.operands[i]);
    const [results, references] = this.unrounded(evaluation, operands);
    return {
      records: references.map((reference, i) => {
        const total = differenceOf(reference, results[i]!);
        return { total, alone: inheritsNothing ? { reference: total } : undefined };
      }),
    };
  }

  /** The real run has kept neither the earlier turns of a loop nor the inside of a call, so the step is made again. */
  private replay(step: Step, wanted: number | undefined): Output {
    const { run } = this;
    const { environment, store, stopped } = run;
    const op = step.op!;
    const refuse = (total: NotComparable): Output => ({
      records: step.values.map(() => ({ total, alone: { reference: total } })),
    });
    if (stopped?.step === step && stopped.failure.cause instanceof EndlessRun)
      return refuse({ reason: `${op.name} does not end`, op });

    const lockstep = new Lockstep(unroundedNumerics());
    /** A copy, since references go by identity and two values may share a tensor. */
    const paired = (tensor: Tensor, reference: Difference): Tensor => {
      const copy = { ...tensor };
      lockstep.whole.record([tensor], [copy], [reference ?? tensor]);
      return copy;
    };
    const inputs = new Map(
      step.inputs.map((input) => [input, paired(run.tensorOf(input), run.recordOf(input, this.outputOf).total)]),
    );
    const before = step.variablesFrom && store.get(this.outputOf(step.variablesFrom));
    const variables = new Map(
      [...run.variablesBefore(step)].map(([name, tensor]) => [name, paired(tensor, before?.variables?.get(name))]),
    );
    lockstep.whole.firstDivergence = before?.divergence;

    const recorder = new Recorder<Unrounded>(step, store.capacity / 2, wanted);
    const record = (values: readonly Value[], tensors: readonly Tensor[], evaluation?: Evaluation): void =>
      values.forEach((value, i) => {
        const [position, actual] = [recorder.positionOf(value), tensors[i]!];
        if (position === undefined) return;
        const total = lockstep.of(actual);
        const alone = this.aloneIfKnown(lockstep, evaluation, actual, total);
        const unrounded = {
          total: differenceOf(total, actual),
          alone: alone && { reference: differenceOf(alone, actual) },
        };
        recorder.record(position, unrounded, bytesIn(referencesOf(unrounded)));
      });
    const listener: RunListener = {
      enterBlock: (block, tensors) => record(block.arguments, tensors),
      afterOp: (evaluation, results) => record(evaluation.op.results, results, evaluation),
    };
    const inLockstep = (definition: OpDefinition): OpDefinition => {
      const evaluate = (evaluation: Evaluation): Tensor[] => {
        if (!runsOtherOps(definition)) return lockstep.runOp(definition, evaluation);
        const isShown = evaluation.op.results.some((result) => recorder.positionOf(result) !== undefined);
        return lockstep.runBody(definition, evaluation, isShown);
      };
      return definition.evaluate ? { ...definition, evaluate } : definition;
    };
    const ops = new Map([...environment.ops].map(([name, definition]) => [name, inLockstep(definition)]));
    const budget = run.budgetFor(step);
    const numerics = new StoredNumerics('declared', budget.reserveBytes);
    try {
      runOperation(op, inputs, variables, { ...environment, ops, numerics, budget, listener });
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      // Where the real run stopped, this one stops too, with all that it needs.
      if (stopped?.step !== step) return refuse({ reason: error.message, op: error.op });
    }
    if (!step.usesVariables) return { records: recorder.records };
    return {
      records: recorder.records,
      variables: new Map([...variables].map(([name, tensor]) => [name, differenceOf(lockstep.of(tensor), tensor)])),
      divergence: lockstep.whole.firstDivergence,
    };
  }

  private aloneIfKnown(
    lockstep: Lockstep,
    evaluation: Evaluation | undefined,
    actual: Tensor,
    total: Reference,
  ): Difference {
    if (!evaluation || this.definitionOf(evaluation).variableAccess) return actual;
    if (runsOtherOps(this.definitionOf(evaluation))) return lockstep.ofBodyAlone(actual);
    const inheritsNothing = evaluation.operands.every((operand) => lockstep.of(operand) === operand);
    return inheritsNothing && isComparable(total) ? total : undefined;
  }

  compare(value: Value): ComparedValue {
    const { run } = this;
    const { total, alone } = run.recordOf(value, this.outputOf);
    const actual = run.tensorOf(value);
    const evaluateAlone = (): Reference => {
      const evaluation = run.evaluationOf(value)!;
      const [results, references] = this.unrounded(evaluation, evaluation.operands);
      return differenceOf(references[value.position]!, results[value.position]!) ?? actual;
    };
    return { actual, total: total ?? actual, alone: () => (alone ? (alone.reference ?? actual) : evaluateAlone()) };
  }

  /** Yields each value when it can be compared at no further cost, and nothing between, so that no step runs twice. */
  inOrder(values: readonly Value[]): Generator<Value | undefined, void, void> {
    return this.run.inOrder(values, this.outputOf);
  }
}
