// Pairs each value of a run with what it would be without rounding.
import { Budget, RunFailure, bodyOf, runFunction } from '../../interpreter';
import type { Environment } from '../../interpreter';
import { walk } from '../../ir';
import type { Operation, Value } from '../../ir';
import type { Evaluation, OpDefinition } from '../../opdef';
import { EvaluationError, StoredNumerics } from '../../tensor';
import type { Tensor } from '../../tensor';
import { evaluateUnrounded, isComparable } from './reference';
import type { Reference } from './reference';
import { Shadow, hasBody } from './shadow';

interface FinishedRun extends Environment {
  readonly func: Operation;
  /** An op that was refused for not ending, and is not worth waiting for again. */
  readonly endless: Operation | undefined;
  /** In source order. */
  readonly values: readonly { value: Value; tensor: Tensor; evaluation: Evaluation | undefined }[];
}

export interface TracedValue {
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

class Tracer {
  readonly traced = new Map<Value, TracedValue>();
  work = 0;
  private readonly budget = new Budget();
  private readonly numerics = new StoredNumerics('f64', this.budget.reserveBytes);
  private readonly shadow = new Shadow(this.numerics);
  /** For each value of the run, the key under which the budget counts its reference. */
  private readonly referenceKeys = new Map<Value, Value>();

  constructor(
    private readonly run: FinishedRun,
    private readonly mostWork: number,
  ) {
    for (const { value, tensor } of run.values) {
      this.budget.hold({ ...value }, tensor);
      this.referenceKeys.set(value, { ...value });
    }
  }

  private record(values: readonly Value[], tensors: readonly Tensor[], evaluation?: Evaluation): void {
    values.forEach((value, i) => {
      const key = this.referenceKeys.get(value);
      if (!key) return;
      const actual = tensors[i]!;
      const total = this.shadow.of(actual);
      if (isComparable(total) && total !== actual) this.budget.hold(key, total);
      const inheritsNothing = evaluation?.operands.every((operand) => this.shadow.of(operand) === operand);
      const alone = (): Reference => {
        if (!evaluation || evaluation.op.name === 'tosa.variable_read') return actual;
        if (hasBody(evaluation.op)) return this.shadow.ofBodyAlone(actual)!;
        if (inheritsNothing && isComparable(total)) return total;
        const step = { definition: this.run.ops.get(evaluation.op.name)!, evaluation, results: tensors };
        return evaluateUnrounded(step, evaluation.operands, this.numerics)[i]!;
      };
      this.traced.set(value, { actual, total, alone });
    });
  }

  /** Straight-line code: the run has kept every op's operands and results. */
  followKept(): void {
    const { values, ops } = this.run;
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
      this.shadow.follow(step);
      this.record(step.evaluation.op.results, step.results, step.evaluation);
    }
  }

  private shadowed(definition: OpDefinition): OpDefinition {
    const evaluate = (evaluation: Evaluation): Tensor[] => {
      const { op, operands } = evaluation;
      if (op === this.run.endless) throw new EvaluationError(`${op.name} does not end`);
      const isShown = op.results.some((result) => this.referenceKeys.has(result));
      const results = hasBody(op)
        ? this.shadow.runBody(definition, evaluation, isShown)
        : this.shadow.runStep(definition, evaluation);
      this.work += workOf(definition, operands, results);
      if (this.work > this.mostWork) throw new EvaluationError('the run is too long');
      return results;
    };
    return definition.evaluate ? { ...definition, evaluate } : definition;
  }

  /** The run has kept neither the earlier turns of a loop nor the inside of a call, so it is made again. */
  replay(): void {
    const { func, values, ...program } = this.run;
    const { budget } = this;
    const inputs = values.filter(({ value }) => bodyOf(func)!.arguments.includes(value)).map(({ tensor }) => tensor);
    try {
      runFunction(func, inputs, {
        ...program,
        ops: new Map([...program.ops].map(([name, definition]) => [name, this.shadowed(definition)])),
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
        if (!this.traced.has(value)) this.traced.set(value, { actual: tensor, total, alone: () => total });
    }
  }
}

/** Undefined if that would take more than `mostWork`, counted roughly in elements. */
export function traceRun(run: FinishedRun, mostWork: number): ReadonlyMap<Value, TracedValue> | undefined {
  const tracer = new Tracer(run, mostWork);
  let isStraight = true;
  walk(run.func, (op) => {
    isStraight &&= op === run.func || !hasBody(op);
  });
  if (isStraight) tracer.followKept();
  else tracer.replay();
  return tracer.work > mostWork ? undefined : tracer.traced;
}
