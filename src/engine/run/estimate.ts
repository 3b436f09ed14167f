// What a function's types tell of its run before it starts: whether it fits the limits, and how far along it is.
import {
  LEAST_COUNTED_BYTES,
  RUN_BYTES_LIMIT,
  RunFailure,
  bodyOf,
  deadAfterEachOp,
  declaredShape,
  findCallee,
  storedElement,
} from '../interpreter';
import type { Environment } from '../interpreter';
import { LIMITS, bytesPerCode, elementCount, formatOf, isStatic } from '../ir';
import type { Operation, Value } from '../ir';
import type { OpDefinition } from '../opdef';
import { EvaluationError, checkedCount } from '../tensor';

/** Zero where only the run settles it. */
function countOf({ type }: Value): number {
  const shape = declaredShape(type);
  return isStatic(shape) ? elementCount(shape) : 0;
}

function bytesOf(value: Value): number {
  const format = formatOf(storedElement(value.type));
  const bytes = format ? countOf(value) * bytesPerCode(format) : 0;
  return bytes < LEAST_COUNTED_BYTES ? 0 : bytes;
}

function calleeOf(op: Operation, { ops }: Environment): Operation | undefined {
  const name = ops.get(op.name)?.callee?.(op);
  return name === undefined ? undefined : findCallee(op, name);
}

interface Peak {
  readonly bytes: number;
  readonly op: Operation;
}

/** A lower bound, so that no run is refused which would fit: a branch may not be taken, and a result may be a view. */
class MemoryBound {
  private readonly peaks = new Map<Operation, Peak>();

  constructor(private readonly environment: Environment) {}

  /** What an op must allocate for a result. */
  private ownBytes(op: Operation, result: Value): number {
    const definition = this.environment.ops.get(op.name);
    const constant = op.attributes.get(definition?.constantAttribute ?? '');
    const isSplat = constant?.kind === 'elements' && constant.contentKey === undefined && constant.codes?.length === 1;
    const bytes = bytesOf(result);
    const mayBeOperand = definition?.passesOn !== undefined && bytesOf(op.operands[0]!) === bytes;
    return (constant && !isSplat) || mayBeOperand || definition?.sources ? 0 : bytes;
  }

  /** Beyond the function's arguments. Throws at a tensor that is too large by itself. */
  peakOf(func: Operation): Peak {
    const [known, body] = [this.peaks.get(func), bodyOf(func)];
    let peak: Peak = { bytes: 0, op: func };
    if (known || !body || !this.environment.isSound(func) || this.peaks.size > LIMITS.nesting) return known ?? peak;
    this.peaks.set(func, peak);
    const dead = deadAfterEachOp(body);
    let alive = 0;
    body.operations.forEach((op, place) => {
      for (const result of op.results) requireFit(result, op);
      const callee = calleeOf(op, this.environment);
      for (const result of op.results) alive += this.ownBytes(op, result);
      const inner = callee ? this.peakOf(callee) : { bytes: 0, op };
      if (alive + inner.bytes > peak.bytes) peak = { bytes: alive + inner.bytes, op: inner.op };
      for (const value of dead[place]!) alive -= this.ownBytes(value.definingOp!, value);
    });
    this.peaks.set(func, peak);
    return peak;
  }
}

function requireFit(value: Value, op: Operation): void {
  try {
    if (countOf(value) > LIMITS.tensorElements) checkedCount(declaredShape(value.type)!);
  } catch (error) {
    throw new RunFailure(error as EvaluationError, op);
  }
}

/** Throws `RunFailure` if the static shapes alone put a run past a limit. */
export function requireRoom(func: Operation, environment: Environment): void {
  const inputs = bodyOf(func)?.arguments ?? [];
  for (const input of inputs) requireFit(input, func);
  const peak = new MemoryBound(environment).peakOf(func);
  const bytes = inputs.reduce((sum, input) => sum + bytesOf(input), peak.bytes);
  if (bytes <= LIMITS.runBytes) return;
  const needed = `${Math.ceil((bytes / 2 ** 30) * 100) / 100} GiB`;
  const message = `it was not started: it needs ${needed} for the tensors that are alive here, which is past ${RUN_BYTES_LIMIT}`;
  throw new RunFailure(new EvaluationError(message), peak.op);
}

/** Even the smallest op takes about as long as this many elements. */
const WORK_OF_AN_OP = 100;
const PRODUCTS_PER_ELEMENT = 16;

/** Roughly, in elements. The root is the number of products in a matrix multiplication, and near it in a convolution. */
export function workOf(definition: OpDefinition | undefined, operandCounts: readonly number[], made = 0): number {
  let a = 0;
  let b = 0;
  for (const count of operandCounts) {
    b = Math.max(b, Math.min(a, count));
    a = Math.max(a, count);
  }
  const products = definition?.accuracy === 'exact-in-order' ? Math.sqrt(a * b * made) : 0;
  return WORK_OF_AN_OP + Math.max(a, made, products / PRODUCTS_PER_ELEMENT);
}

/** The share of a run that is done; undefined where loops or branches leave the total open. */
export type OnProgress = (share: number | undefined) => void;

/** Follows the ops of a run, and the work inside the one under way. */
export class ProgressMeter {
  private readonly total: number;
  private readonly totals = new Map<Operation, number>();
  private done = 0;
  private current = 0;

  /** `ops` are those that will run. */
  constructor(
    ops: readonly Operation[],
    private readonly environment: Environment,
    private readonly onProgress: OnProgress,
  ) {
    this.total = ops.reduce((sum, op) => sum + this.totalOf(op), 0);
  }

  private workOf({ name, operands, results: [result] }: Operation): number {
    const definition = this.environment.ops.get(name);
    // A model's weights are used as they are.
    if (definition?.constantAttribute) return WORK_OF_AN_OP;
    return workOf(definition, operands.map(countOf), result && countOf(result));
  }

  private totalOf(op: Operation): number {
    if (this.environment.ops.get(op.name)?.control) return Infinity;
    const callee = calleeOf(op, this.environment);
    if (!callee) return this.workOf(op);
    if (!this.totals.has(callee)) {
      // A function that is met again before its total is known is recursive.
      this.totals.set(callee, Infinity);
      const inside = this.totals.size > LIMITS.nesting ? undefined : bodyOf(callee)?.operations;
      if (inside)
        this.totals.set(
          callee,
          inside.reduce((sum, inner) => sum + this.totalOf(inner), 0),
        );
    }
    return this.totals.get(callee)!;
  }

  readonly beforeOp = (op: Operation): void => {
    if (this.total < Infinity) {
      this.done += this.current;
      this.current = calleeOf(op, this.environment) ? 0 : this.workOf(op);
    }
    this.withinOp(0);
  };

  readonly withinOp = (share: number): void => {
    this.onProgress(this.total < Infinity ? Math.min(1, (this.done + share * this.current) / this.total) : undefined);
  };
}
