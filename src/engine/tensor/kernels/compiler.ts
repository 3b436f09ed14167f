// Turns a formula into the steps of a pipeline.
import { F32, F64, MX_BLOCK_SIZE, isWholeFormat } from '../../formats';
import type { FloatFormat, Format } from '../../formats';
import { elementCount, floatType } from '../../ir';
import type { Shape, Type } from '../../ir';
import { Formula, blockParts } from '../formula';
import { broadcastStrides } from '../indexing';
import { loadIntegers, loadReals } from './codes';
import { mergedAxes } from './copy';
import { Binary, Bitwise, Lanes, Outcome, Unary } from './operations';
import { I32_RANGE, Pipeline, U32_RANGE, isInside, sizeOf } from './pipeline';
import type { Range, Register } from './pipeline';
import { contractionTotals, reductionTotals } from './totals';
import { NoKernel } from './workspace';
import type { Workspace } from './workspace';

type Node<Kind> = Extract<Formula, { readonly kind: Kind }>;

export interface Setting {
  readonly workspace: Workspace;
  /** The format in which the run computes a type. */
  readonly formatOf: (type: Type) => Format;
  readonly progress: (fraction: number) => void;
}

/** The relative error that `Application.estimate` may have. */
const ESTIMATE_ERROR = 2 ** -40;
const DOUBLE_ROUNDING_NUDGE = 2 ** 30;
/** The preconditions of `apply_scale_32` keep its result within this. */
const SCALED_RANGE: Range = [-(2 ** 30) - 1, 2 ** 30 + 1];

function rangeOfBinary(op: Binary, a: Range | undefined, b: Range | undefined): Range | undefined {
  if (!a || !b || op === Binary.Divide) return undefined;
  if (op === Binary.Add) return [a[0] + b[0], a[1] + b[1]];
  if (op === Binary.Subtract) return [a[0] - b[1], a[1] - b[0]];
  if (op === Binary.Max) return [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  if (op === Binary.Min) return [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  const corners = a.flatMap((x) => [x * b[0], x * b[1]]);
  return [Math.min(...corners), Math.max(...corners)];
}

export class Compiler {
  readonly pipeline: Pipeline;
  /** Whether a contraction or a reduction has done the bulk of the work, and reported it. */
  hasTotals = false;
  private readonly registers = new Map<Formula, Register>();

  constructor(
    private readonly setting: Setting,
    private readonly shape: Shape,
  ) {
    this.pipeline = new Pipeline(setting.workspace);
  }

  /** Computes a formula for all of a shape now, and keeps it in the workspace. */
  private readonly stage = (formula: Formula, shape: Shape, lanes?: Lanes): Register => {
    const compiler = new Compiler(this.setting, shape);
    const computed = compiler.compile(formula);
    const register = compiler.pipeline.inLanes(computed, lanes ?? computed.lanes);
    return { ...register, address: compiler.pipeline.collect(register, elementCount(shape)) };
  };

  /** For a formula whose numbers are then rounded to `format`, to nearest even: it may leave that rounding out. */
  compileFor(formula: Formula, format: FloatFormat): Register {
    if (typeof formula === 'number') return this.compile(formula);
    // Without an infinity, an overflow that is rounded twice loses its sign.
    if (
      formula.kind === 'binary' &&
      formula.type &&
      format.specials === 'ieee' &&
      this.floatOf(formula.type) === format
    )
      return this.binary(formula, format);
    if (formula.kind !== 'apply' || !formula.estimate || format === F64) return this.compile(formula);
    const estimate = Formula.apply({ compute: formula.estimate }, formula.a);
    const [low, high] = [1 - ESTIMATE_ERROR, 1 + ESTIMATE_ERROR].map((factor) =>
      Formula.round(Formula.multiply(estimate, factor), floatType(format)),
    );
    return this.compile(Formula.provided(low!, Formula.within(Formula.compare(Outcome.Equal, low!, high!), 1, 1)));
  }

  compile(formula: Formula): Register {
    if (typeof formula === 'number') return this.pipeline.constant(formula);
    const register = this.registers.get(formula) ?? this.compileNode(formula);
    this.registers.set(formula, register);
    return register;
  }

  private compileNode(node: Exclude<Formula, number>): Register {
    const { pipeline } = this;
    switch (node.kind) {
      case 'read':
      case 'codes':
        return this.read(node);
      case 'block-scales': {
        const { tensor } = node;
        const scales = this.stage(Formula.read(tensor), tensor.shape);
        return this.broadcast(scales, [tensor.codes.length, MX_BLOCK_SIZE], [1, 0]);
      }
      case 'unary':
        return this.unary(node);
      case 'binary': {
        const format = node.type && this.floatOf(node.type);
        const unrounded = this.binary(node, format);
        return format ? pipeline.round(unrounded, format, 'to_nearest_even') : unrounded;
      }
      case 'bitwise':
        return this.bitwise(node.op, this.compile(node.a), this.compile(node.b));
      case 'compare': {
        const [lanes, a, b] = this.together(node.a, node.b);
        const step = (to: number, count: number): void =>
          pipeline.kernels.compare(lanes, node.outcomes, to, a!.address, b!.address, count * sizeOf(lanes));
        return pipeline.compute(lanes, step, { range: [0, 1] });
      }
      case 'select': {
        const [lanes, condition, a, b] = this.together(node.condition, node.a, node.b);
        const step = (to: number, count: number): void =>
          pipeline.kernels.choose(lanes, to, condition!.address, a!.address, b!.address, count * sizeOf(lanes));
        return pipeline.compute(lanes, step, { range: lanes === Lanes.I32 ? I32_RANGE : undefined });
      }
      case 'round':
        return pipeline.round(this.compile(node.x), this.floatOf(node.type), node.mode);
      case 'within':
        return pipeline.within(this.compile(node.x), [node.lowest, node.highest]);
      case 'provided':
        for (const check of node.checks) this.compile(check);
        return this.compile(node.x);
      case 'apply':
        return this.apply(node);
      case 'scale':
        return this.scale(node);
      case 'contraction':
        return this.walk(contractionTotals(this.setting, this.stage, node.contraction));
      case 'reduction':
        return this.walk(reductionTotals(this.setting, this.stage, node.reduction));
    }
  }

  private floatOf(type: Type): FloatFormat {
    const format = this.setting.formatOf(type);
    if (format.kind !== 'float') throw new NoKernel();
    return format;
  }

  private together(...formulas: Formula[]): [Lanes, ...Register[]] {
    const registers = formulas.map((formula) => this.compile(formula));
    const lanes = this.pipeline.commonLanes(...registers);
    return [lanes, ...registers.map((register) => this.pipeline.inLanes(register, lanes))];
  }

  /** A register that moves through totals that are all in the workspace. */
  private walk(totals: Register): Register {
    const register = { ...totals };
    this.hasTotals = true;
    this.pipeline.add((_, first) => (register.address = totals.address + first * sizeOf(totals.lanes)));
    return register;
  }

  private read(node: Node<'read'> | Node<'codes' | 'block-scales'>): Register {
    const { pipeline, shape } = this;
    const { tensor } = node;
    const { codes, format } = tensor;
    if (codes.length !== elementCount(shape)) {
      const whole = this.stage(node, tensor.shape);
      return this.broadcast(this.measured(whole, codes.length), shape, broadcastStrides(shape, tensor.shape));
    }
    if (node.kind !== 'read') return loadIntegers(pipeline, codes, format.bits, false);
    if (tensor.scales) return this.compile(Formula.multiply(...blockParts(tensor)));
    return isWholeFormat(format)
      ? loadIntegers(pipeline, codes, format.bits, node.signed)
      : loadReals(pipeline, codes, format);
  }

  /** A bias is far smaller than its type allows, and knowing that keeps a sum with it in integer lanes. */
  private measured(whole: Register, count: number): Register {
    if (whole.lanes !== Lanes.I32) return whole;
    let [lowest, highest] = [Infinity, -Infinity];
    for (const integer of new Int32Array(this.setting.workspace.bytes.buffer, whole.address, count)) {
      lowest = Math.min(lowest, integer);
      highest = Math.max(highest, integer);
    }
    return { ...whole, range: [lowest, highest] };
  }

  private broadcast(whole: Register, shape: Shape, strides: readonly number[]): Register {
    const { kernels, workspace } = this.pipeline;
    const size = sizeOf(whole.lanes);
    const axes = mergedAxes({ shape, strides }).reverse();
    const table = workspace.put(Int32Array.from(axes.flatMap((axis) => [axis.size, axis.from * size])));
    const step = (to: number, count: number, first: number): void =>
      kernels.broadcast(size, to, whole.address, table, axes.length, first, count);
    return this.pipeline.compute(whole.lanes, step, whole);
  }

  private unary({ op, x }: Node<'unary'>): Register {
    const { pipeline } = this;
    const source = this.compile(x);
    const lanes = op === Unary.Sqrt ? Lanes.F64 : pipeline.floatLanes(source);
    const a = pipeline.inLanes(source, lanes);
    return pipeline.compute(lanes, (to, count) =>
      pipeline.kernels.unary(lanes, op, to, a.address, count * sizeOf(lanes)),
    );
  }

  /** Gives numbers that round to `format` as the exact ones do. */
  private binary(node: Node<'binary'>, format: FloatFormat | undefined): Register {
    const { pipeline } = this;
    const { op } = node;
    const [left, right] = [this.compile(node.a), this.compile(node.b)];
    const range = format ? undefined : rangeOfBinary(op, left.range, right.range);
    const isSum = op === Binary.Add || (op === Binary.Subtract && right.constant !== undefined);
    if (isSum && isInside(range, I32_RANGE)) {
      if (right.constant === 0) return left;
      const term = op === Binary.Add ? right : pipeline.constant(-right.constant!);
      return this.bitwise(Bitwise.AddLow, left, term, range);
    }
    // f32 has over twice the precision of a format of 16 bits, so rounding to it first changes nothing.
    const roundsInF32 =
      format === F32 ||
      (format !== undefined && format.bits <= 16 && left.format === format && right.format === format);
    let lanes = roundsInF32 ? pipeline.floatLanes(left, right) : Lanes.F64;
    if (op === Binary.Max || op === Binary.Min) lanes = pipeline.commonLanes(left, right);
    const [a, b] = [pipeline.inLanes(left, lanes), pipeline.inLanes(right, lanes)];
    const step = (to: number, count: number): void =>
      pipeline.kernels.binary(lanes, op, to, a.address, b.address, count * sizeOf(lanes));
    return pipeline.compute(lanes, step, { range });
  }

  private bitwise(op: Bitwise, left: Register, right: Register, range = I32_RANGE): Register {
    const { pipeline } = this;
    const [a, b] = [pipeline.inLanes(left, Lanes.I32), pipeline.inLanes(right, Lanes.I32)];
    const step = (to: number, count: number): void => pipeline.kernels.bitwise(op, to, a.address, b.address, 4 * count);
    return op === Bitwise.ShiftRightUnsigned
      ? pipeline.compute(Lanes.U32, step, { range: U32_RANGE })
      : pipeline.compute(Lanes.I32, step, { range });
  }

  private apply(node: Node<'apply'>): Register {
    const { pipeline } = this;
    const { compute } = node;
    const [a, b] = [node.a, node.b].map((operand) => pipeline.inLanes(this.compile(operand), Lanes.F64));
    return pipeline.compute(Lanes.F64, (to, count) => {
      const view = (address: number): Float64Array => new Float64Array(pipeline.workspace.bytes.buffer, address, count);
      const [results, left, right] = [view(to), view(a!.address), view(b!.address)];
      for (let i = 0; i < count; i++) results[i] = compute(left[i]!, right[i]!);
    });
  }

  private scale(node: Node<'scale'>): Register {
    const { pipeline } = this;
    const [x, multiplier, shift] = [node.x, node.multiplier, node.shift].map((operand) =>
      pipeline.inLanes(pipeline.within(this.compile(operand), I32_RANGE), Lanes.I32),
    ) as [Register, Register, Register];
    const nudge = node.doubleRound ? DOUBLE_ROUNDING_NUDGE : 0;
    const step = (to: number, count: number): void => {
      if (pipeline.kernels.applyScale(pipeline.flags, to, x.address, multiplier.address, shift.address, count, nudge))
        pipeline.isFlagged = true;
    };
    return pipeline.compute(Lanes.I32, step, { range: SCALED_RANGE });
  }
}
