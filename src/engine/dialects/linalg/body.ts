// Runs the ops of a body again and again. Each is evaluated once, on cells, and after that only its arithmetic repeats.
import { capturedValues, elementOf, findAttribute, integerAttribute, isShaped, tensorType } from '../../ir';
import type { Block, Operation, Value } from '../../ir';
import { elementwise, inputsOf, runsOtherOps } from '../../opdef';
import type { Evaluation, OpDefinition } from '../../opdef';
import { CellNumerics, EvaluationError } from '../../tensor';
import type { Cell, Numerics, Tensor } from '../../tensor';

export const INDEX_OP = 'linalg.index';

export const isScalar = ({ type }: Value): boolean => !isShaped(type);

/** The same op on tensors computes many of its points at once. */
export const isElementwise = (op: Operation, definition: OpDefinition | undefined): boolean =>
  definition?.checks.includes(elementwise) === true && [...op.operands, ...op.results].every(isScalar);

const tensorOps = new WeakMap<Operation, Operation>();

function onTensors(op: Operation): Operation {
  const lift = (value: Value): Value => ({ ...value, type: tensorType(undefined, value.type) });
  if (!tensorOps.has(op)) tensorOps.set(op, { ...op, operands: op.operands.map(lift), results: op.results.map(lift) });
  return tensorOps.get(op)!;
}

/** What an op in the body of `outer` is given. */
export function innerEvaluation(
  outer: Evaluation,
  op: Operation,
  operands: readonly Tensor[],
  numerics: Numerics,
): Evaluation {
  return {
    ...outer,
    op: isElementwise(op, outer.ops.get(op.name)) ? onTensors(op) : op,
    operands,
    numerics,
    spare: undefined,
    watchBody: undefined,
    operand: (position) => operands[position]!,
    result: (shape, position = 0) => ({ element: elementOf(op.results[position]!.type), shape }),
  };
}

export function evaluateInner(evaluation: Evaluation): Tensor[] {
  const { op, ops, numerics } = evaluation;
  const definition = ops.get(op.name);
  if (!definition?.evaluate) throw new EvaluationError(`${op.name}, in its body, is not an op that Narrowcast can run`);
  if (definition.updates !== undefined && op.results.length === 0)
    throw new EvaluationError(`${op.name} cannot run inside its body`);
  if (numerics.precision === 'f64') {
    if (definition.readsBits)
      throw new EvaluationError(`${op.name} reads bit patterns, which an unrounded number does not have`);
    const written = findAttribute(op, definition.constantAttribute ?? '', 'float')?.written;
    if (written !== undefined) return [numerics.fillReals(evaluation.result([]), () => written)];
  }
  return definition.evaluate(evaluation);
}

/** The tensors of an op's operands, and of what its body uses from outside. */
export function outerTensors({ op, ops, operands }: Evaluation): Map<Value, Tensor> {
  const captured = op.regions.flatMap(capturedValues);
  const inputs = inputsOf(op, ops.get(op.name));
  return new Map(captured.map((value) => [value, operands[inputs.lastIndexOf(value)]!]));
}

type Step = () => void;

export class CompiledBody {
  readonly numerics: CellNumerics;
  private readonly tensors: Map<Value, Tensor>;
  /** The values that may differ from one run of the body to the next. */
  private readonly varying = new Set<Value>();
  private readonly steps = new Map<Block, Step[]>();
  private readonly running = new Set<Block>();

  /** `linalg.index` reads `point`. `afterOp` hears of each op that computes something. */
  constructor(
    private readonly outer: Evaluation,
    private readonly point: readonly number[] = [],
    private readonly afterOp?: (op: Operation, evaluation: Evaluation, results: readonly Tensor[]) => void,
  ) {
    this.numerics = new CellNumerics(outer.numerics.precision);
    this.tensors = outerTensors(outer);
  }

  /** Where a scalar block argument is put before a run. */
  cellOf(value: Value): Cell {
    if (!this.varying.has(value)) this.tensors.set(value, this.numerics.cell({ element: value.type, shape: [] }));
    this.varying.add(value);
    return this.tensors.get(value) as Cell;
  }

  /** For a scalar it is the same object after every run. */
  tensorOf(value: Value): Tensor {
    const tensor = this.tensors.get(value);
    if (!tensor) throw new EvaluationError(`${value.name} is defined outside the function`);
    return tensor;
  }

  run(block: Block): void {
    const steps = this.steps.get(block);
    if (steps) return steps.forEach((step) => step());
    this.steps.set(
      block,
      block.operations.slice(0, -1).flatMap((op) => this.start(op)),
    );
  }

  private bind(values: readonly Value[], tensors: readonly Tensor[]): void {
    values.forEach((value, i) => {
      if (isScalar(value)) return this.numerics.copier(this.cellOf(value), tensors[i]!)(0, 0);
      this.varying.add(value);
      this.tensors.set(value, tensors[i]!);
    });
  }

  /** For a branch, a loop or a call in the body. */
  private runNested(block: Block | undefined, inputs: readonly Tensor[]): Tensor[] {
    if (!block) return [];
    if (this.running.has(block)) throw new EvaluationError('a function that its body calls may not call itself');
    const terminator = block.operations.at(-1)!;
    if (terminator.regions.length > 0) throw new EvaluationError(`${terminator.name} cannot run inside its body`);
    this.running.add(block);
    this.bind(block.arguments, inputs);
    this.run(block);
    this.running.delete(block);
    return terminator.operands.map((value) => this.numerics.copyOf(this.tensorOf(value)));
  }

  private evaluationOf(op: Operation): Evaluation {
    const { outer } = this;
    const operands = inputsOf(op, outer.ops.get(op.name)).map((value) => this.tensorOf(value));
    return Object.assign(innerEvaluation(outer, op, operands, this.numerics), {
      runRegion: ({ blocks }, inputs) => this.runNested(blocks[0], inputs),
      call: (name, inputs) => this.runNested(outer.calleeBody(name), inputs),
    } satisfies Partial<Evaluation>);
  }

  private startIndex(op: Operation): Step[] {
    const [cell, loop] = [this.cellOf(op.results[0]!), integerAttribute(op, 'dim')];
    const step = (): void => void (cell.codes[0] = BigInt(this.point[loop]!));
    step();
    return [step];
  }

  /** Runs an op for the first time, and gives what runs it again. */
  private start(op: Operation): Step[] {
    if (op.name === INDEX_OP) return this.startIndex(op);
    const { numerics, varying, afterOp } = this;
    const evaluation = this.evaluationOf(op);
    const { results, steps, readOnce, isIncomplete } = numerics.capture(() => evaluateInner(evaluation));
    const isCompound = op.regions.length > 0 || runsOtherOps(this.outer.ops.get(op.name));
    const report = isCompound ? undefined : afterOp;
    report?.(op, evaluation, results);
    const changing = op.operands.filter((value) => varying.has(value));
    const isRepeatable =
      changing.length === 0 ||
      (!isIncomplete && changing.every((value) => isScalar(value) && !readOnce.has(this.tensorOf(value))));
    if (isCompound || !isRepeatable || results.length === 0) {
      this.bind(op.results, results);
      const evaluateAgain = (): void => {
        const again = this.evaluationOf(op);
        const fresh = numerics.capture(() => evaluateInner(again)).results;
        report?.(op, again, fresh);
        this.bind(op.results, fresh);
      };
      return [evaluateAgain];
    }
    op.results.forEach((value, i) => this.tensors.set(value, results[i]!));
    if (changing.length === 0) return [];
    for (const value of op.results) varying.add(value);
    return report ? [...steps, () => report(op, evaluation, results)] : steps;
  }
}
