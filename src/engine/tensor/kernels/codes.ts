// From a tensor's codes to registers, and back.
import {
  BF16,
  F32,
  F64,
  MX_BLOCK_SIZE,
  exponentOf,
  holdsAllOf,
  powerOfTwo,
  roundExact,
  scaleThreshold,
  spacingAt,
  valueTable,
} from '../../formats';
import type { FloatFormat, Format, IntegerFormat, RoundingPolicy, ScaleRule } from '../../formats';
import { bytesPerCode } from '../../ir';
import type { Codes } from '../../ir';
import { Binary, Lanes, Unary } from './operations';
import { CHUNK, sizeOf } from './pipeline';
import type { Pipeline, Range, Register } from './pipeline';
import { NoKernel, bytesOf } from './workspace';

/** Integers of more bits would not stay exact through a sum or two. */
export const WIDEST_INTEGER = 48;

export const integerRange = (bits: number, signed: boolean): Range =>
  signed ? [-powerOfTwo(bits - 1), powerOfTwo(bits - 1) - 1] : [0, powerOfTwo(bits) - 1];

const tables = new WeakMap<Format, Float32Array>();

function tableOf(format: Format): Float32Array {
  let table = tables.get(format);
  if (!table) {
    table = new Float32Array(2 ** (8 * bytesPerCode(format)));
    table.set(valueTable(format));
    tables.set(format, table);
  }
  return table;
}

/** Copies each chunk of the codes in as it is. */
function copyIn(pipeline: Pipeline, codes: Codes, lanes: Lanes, facts?: Partial<Register>): Register {
  const [bytes, width] = [bytesOf(codes), codes.BYTES_PER_ELEMENT];
  const step = (to: number, count: number, first: number): void =>
    pipeline.workspace.bytes.set(bytes.subarray(first * width, (first + count) * width), to);
  return pipeline.compute(lanes, step, facts);
}

export function loadIntegers(pipeline: Pipeline, codes: Codes, bits: number, signed: boolean): Register {
  const { kernels } = pipeline;
  const facts = { range: integerRange(bits, signed) };
  if (bits === 32) return copyIn(pipeline, codes, signed ? Lanes.I32 : Lanes.U32, facts);
  if (bits > WIDEST_INTEGER || (bits > 32 && !signed)) throw new NoKernel();
  const raw = copyIn(pipeline, codes, bits > 32 ? Lanes.F64 : Lanes.U32);
  if (bits > 32)
    return pipeline.compute(Lanes.F64, (to, count) => kernels.decodeWide(to, raw.address, count, bits), facts);
  const [width, spare] = [codes.BYTES_PER_ELEMENT, signed ? 32 - bits : 0];
  return pipeline.compute(Lanes.I32, (to, count) => kernels.widen(width, to, raw.address, count, spare, spare), facts);
}

/** For floats, and for integers that stand for fractions. */
export function loadReals(pipeline: Pipeline, codes: Codes, format: Format): Register {
  const { kernels } = pipeline;
  const facts = { format: format.kind === 'float' ? format : undefined };
  if (format === F32 || format === F64) return copyIn(pipeline, codes, format === F32 ? Lanes.F32 : Lanes.F64, facts);
  if (!holdsAllOf(F32, format)) throw new NoKernel();
  const [raw, width] = [copyIn(pipeline, codes, Lanes.U32), codes.BYTES_PER_ELEMENT];
  if (format === BF16 || format.bits > 16) {
    // These are the leading bits of an f32.
    const spare = F32.bits - format.bits;
    return pipeline.compute(Lanes.F32, (to, count) => kernels.widen(width, to, raw.address, count, spare, 0), facts);
  }
  const table = pipeline.workspace.put(tableOf(format));
  return pipeline.compute(Lanes.F32, (to, count) => kernels.lookUp(width, to, raw.address, count, table), facts);
}

/** Keeps the low bits of whole numbers. Like each way to store, it gives the register whose bytes are the codes. */
export function storeIntegers(pipeline: Pipeline, source: Register, format: Format): Register {
  const { kernels } = pipeline;
  const { bits } = format;
  if (bits > 32) {
    const wide = pipeline.inLanes(
      pipeline.within(source, [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER]),
      Lanes.F64,
    );
    return pipeline.compute(Lanes.F64, (to, count) => kernels.encodeWide(to, wide.address, count, bits));
  }
  const integers = pipeline.inLanes(source, Lanes.I32);
  if (bits === 32) return integers;
  const [width, mask] = [bytesPerCode(format), -1 >>> (32 - bits)];
  return pipeline.compute(Lanes.U32, (to, count) => kernels.narrow(width, to, integers.address, count, mask));
}

/** Rounds to nearest even, and saturates. */
function storeAsIntegers(pipeline: Pipeline, source: Register, format: IntegerFormat): Register {
  const { kernels } = pipeline;
  if (format.bits > WIDEST_INTEGER) throw new NoKernel();
  const range = integerRange(format.bits, format.signed);
  const [lowest, highest] = [pipeline.constant(range[0]), pipeline.constant(range[1])];
  const lanes = pipeline.floatLanes(source, lowest, highest);
  const size = sizeOf(lanes);
  const [x, unit, low, high] = [source, pipeline.constant(powerOfTwo(format.fractionBits)), lowest, highest].map(
    (register) => pipeline.inLanes(register, lanes),
  ) as [Register, Register, Register, Register];
  pipeline.add(pipeline.checker(x, [-Infinity, Infinity]));
  const step = (to: number, count: number): void => {
    kernels.binary(lanes, Binary.Multiply, to, x.address, unit.address, count * size);
    kernels.unary(lanes, Unary.Nearest, to, to, count * size);
    kernels.binary(lanes, Binary.Max, to, to, low.address, count * size);
    kernels.binary(lanes, Binary.Min, to, to, high.address, count * size);
  };
  return storeIntegers(pipeline, pipeline.compute(lanes, step, { range }), format);
}

function storeAsNarrowFloats(
  pipeline: Pipeline,
  source: Register,
  format: FloatFormat,
  policy: RoundingPolicy,
  keepsNan: boolean,
): Register {
  const { mantissaBits, minNormal, max, hasNegativeZero } = format;
  const isFinite = format.specials === 'finite';
  const roundsItself = policy.mode === 'to_nearest_even' && format.signed && pipeline.floatLanes(source) === Lanes.F32;
  const x = pipeline.inLanes(roundsItself ? source : pipeline.round(source, format, policy.mode, true), Lanes.F32);
  const ceiling = policy.saturate || isFinite ? max : max + spacingAt(format, Infinity);
  const signBit = format.signed ? 1 << (format.bits - 1) : 0;
  const [width, nan] = [bytesPerCode(format), Number(roundExact(format, NaN).code)];
  const largest = isFinite && !policy.saturate ? F32.max : Infinity;
  const check = isFinite || keepsNan ? pipeline.checker(x, [-largest, largest]) : undefined;
  return pipeline.compute(Lanes.U32, (to, count) => {
    if (
      pipeline.kernels.encode(
        width,
        to,
        x.address,
        count,
        mantissaBits,
        minNormal,
        ceiling,
        signBit,
        hasNegativeZero,
        nan,
      )
    )
      check?.(count);
  });
}

/** Rounds once. Where a NaN must keep its payload, it is left to the per-element path. */
export function storeReals(
  pipeline: Pipeline,
  source: Register,
  format: Format,
  policy: RoundingPolicy,
  keepsNan: boolean,
): Register {
  if (format.kind === 'integer') {
    if (policy.mode !== 'to_nearest_even' || !policy.saturate) throw new NoKernel();
    return storeAsIntegers(pipeline, source, format);
  }
  if (format !== F32 && format !== F64) {
    if (!holdsAllOf(F32, format)) throw new NoKernel();
    return storeAsNarrowFloats(pipeline, source, format, policy, keepsNan);
  }
  if (policy.saturate) throw new NoKernel();
  const lanes = format === F32 ? Lanes.F32 : Lanes.F64;
  const [x, size] = [pipeline.inLanes(pipeline.round(source, format, policy.mode), lanes), sizeOf(lanes)];
  if (!keepsNan)
    return pipeline.compute(lanes, (to, count) => pipeline.kernels.quietNans(size, to, x.address, count * size));
  pipeline.add(pipeline.checker(x, [-Infinity, Infinity]));
  return x;
}

/** Chooses each block's scale by a rule, into `scales`, and gives the quotients. */
export function scaleBlocks(
  pipeline: Pipeline,
  source: Register,
  format: Format,
  rule: ScaleRule,
  scales: Uint8Array,
): Register {
  const { kernels, workspace } = pipeline;
  if (format === F64 || pipeline.floatLanes(source) !== Lanes.F32) throw new NoKernel();
  const x = pipeline.inLanes(source, Lanes.F32);
  const { significand, inclusive } = scaleThreshold(format, rule);
  const [threshold, topExponent] = [significand + (inclusive ? 0 : Number.EPSILON), exponentOf(format.max)];
  const chosen = workspace.allocate(CHUNK / MX_BLOCK_SIZE);
  return pipeline.compute(Lanes.F32, (to, count, first) => {
    kernels.scaleBlocks(to, chosen, x.address, 4 * count, threshold, topExponent);
    scales.set(workspace.bytes.subarray(chosen, chosen + count / MX_BLOCK_SIZE), first / MX_BLOCK_SIZE);
  });
}
