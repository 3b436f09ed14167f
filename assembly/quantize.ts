// Blocks of finite f64 values, one after another, each with a record of `BlockField`s. tensor/quantize defines the work.
import { BlockField, BlockMethod, ErrorField, Rounding } from '../src/engine/tensor/kernels/operations';
import { Steps } from './rounding';

const RECORD_BYTES: usize = BlockField.Size * 8;

class Record {
  @inline static get(record: usize, field: i32): f64 {
    return load<f64>(record + field * 8);
  }
  @inline static splat(record: usize, field: i32): v128 {
    return v128.load64_splat(record + field * 8);
  }
  @inline static set(record: usize, field: i32, value: f64): void {
    store<f64>(record + field * 8, value);
  }
  /** Of the block's values, in bytes. */
  @inline static lengthOf(record: usize): usize {
    return <usize>Record.get(record, BlockField.Count) * 8;
  }
}

class Pair {
  @inline static single(x: v128): v128 {
    return f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(x));
  }
  @inline static sum(x: v128): f64 {
    return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1);
  }
  @inline static swap(x: v128): v128 {
    return i64x2.shuffle(x, x, 1, 0);
  }
  /** A comparison gives -1 where it holds, so subtracting its results counts them. */
  @inline static count(x: v128): i32 {
    return <i32>(i64x2.extract_lane(x, 0) + i64x2.extract_lane(x, 1));
  }
}

export function findExtremes(records: usize, a: usize, blockCount: usize): void {
  for (const last = records + blockCount * RECORD_BYTES; records < last; records += RECORD_BYTES) {
    const end = a + Record.lengthOf(records);
    // Starting from the last value covers a block of odd length.
    let lows = v128.load64_splat(end - 8);
    let highs = lows;
    let i = a;
    for (; i + 32 <= end; i += 32) {
      const x = v128.load(i);
      const y = v128.load(i, 16);
      lows = f64x2.pmin(lows, f64x2.pmin(x, y));
      highs = f64x2.pmax(highs, f64x2.pmax(x, y));
    }
    if (i + 16 <= end) {
      lows = f64x2.pmin(lows, v128.load(i));
      highs = f64x2.pmax(highs, v128.load(i));
    }
    lows = f64x2.pmin(lows, Pair.swap(lows));
    highs = f64x2.pmax(highs, Pair.swap(highs));
    const low = f64x2.extract_lane(lows, 0);
    const high = f64x2.extract_lane(highs, 0);
    let extreme = f64x2.extract_lane(v128.bitselect(highs, lows, f64x2.gt(highs, f64x2.neg(lows))), 0);
    if (high === -low) {
      while (abs(load<f64>(a)) < high) a += 8;
      extreme = load<f64>(a) + 0;
    }
    Record.set(records, BlockField.Low, low);
    Record.set(records, BlockField.High, high);
    Record.set(records, BlockField.Extreme, extreme);
    a = end;
  }
}

/**
 * Quantizes the blocks and reads them back, and counts the values that were clipped. `zero` is added to each element:
 * +0 for a format without -0, and else -0. A codebook's `table` has each midpoint, and the entry above it.
 */
export function roundTripBlocks(
  method: BlockMethod,
  mode: Rounding,
  to: usize,
  a: usize,
  records: usize,
  blockCount: usize,
  mantissaBits: i32,
  minNormal: f64,
  lowest: f64,
  highest: f64,
  clipBelow: f64,
  clipAbove: f64,
  zero: f64,
  table: usize,
  tableLength: usize,
): i32 {
  const smallestBinade = f64x2.splat(minNormal);
  const toLastBit = i64x2.splat((<i64>mantissaBits) << 52);
  const zeros = f64x2.splat(zero);
  const divides = method === BlockMethod.Divide;
  const isUsual = mode === Rounding.NearestEven && (divides || method === BlockMethod.Multiply);
  // V8 rebuilds a constant vector on every turn of a loop, so these are made to depend on an argument.
  const exponents = i64x2.splat(0x7ff0000000000000 | ((<i64>blockCount) >> 32));
  const twiceBias = i64x2.sub(exponents, i64x2.splat(1 << 52));
  let clipped = i64x2.splat(0);
  for (const last = records + blockCount * RECORD_BYTES; records < last; records += RECORD_BYTES) {
    const length = Record.lengthOf(records);
    const factor = Record.splat(records, BlockField.Factor);
    const reciprocal = Record.splat(records, BlockField.Reciprocal);
    const zeroPoint = Record.splat(records, BlockField.ZeroPoint);
    const origin = Record.splat(records, BlockField.Origin);
    const minimum = Record.splat(records, BlockField.Minimum);
    const low = f64x2.sub(f64x2.splat(lowest), zeroPoint);
    const high = f64x2.sub(f64x2.splat(highest), zeroPoint);
    const below = f64x2.sub(f64x2.splat(clipBelow), zeroPoint);
    const above = f64x2.sub(f64x2.splat(clipAbove), zeroPoint);
    let isClipped = i64x2.splat(0);
    // Most formats take the first loop, which is quicker for having no choices to make.
    for (let i: usize = 0; isUsual && i < length; i += 16) {
      let x = v128.load(a + i);
      x = divides ? f64x2.div(x, factor) : Pair.single(f64x2.mul(x, reciprocal));
      isClipped = v128.or(f64x2.gt(x, above), f64x2.lt(x, below));
      clipped = i64x2.sub(clipped, isClipped);
      x = f64x2.pmin(f64x2.pmax(x, low), high);
      const step = i64x2.sub(f64x2.pmax(v128.and(x, exponents), smallestBinade), toLastBit);
      x = f64x2.mul(f64x2.nearest(f64x2.mul(x, i64x2.sub(twiceBias, step))), step);
      v128.store(to + i, f64x2.add(f64x2.mul(f64x2.add(x, zeros), factor), minimum));
    }
    for (let i: usize = 0; !isUsual && i < length; i += 16) {
      let x = v128.load(a + i);
      if (method === BlockMethod.GgmlNibble) x = Pair.single(f64x2.sub(x, origin));
      if (method === BlockMethod.Divide) x = f64x2.div(x, factor);
      else x = Pair.single(f64x2.mul(x, reciprocal));
      isClipped = v128.or(f64x2.gt(x, above), f64x2.lt(x, below));
      clipped = i64x2.sub(clipped, isClipped);
      x = f64x2.pmin(f64x2.pmax(x, low), high);
      if (method === BlockMethod.GgmlNibble) {
        x = f64x2.sub(f64x2.trunc(Pair.single(f64x2.add(x, f64x2.add(zeroPoint, f64x2.splat(0.5))))), zeroPoint);
      } else if (method === BlockMethod.Codebook) {
        let entry = low;
        for (let step = table; step < table + tableLength; step += 16)
          entry = v128.bitselect(v128.load64_splat(step, 8), entry, f64x2.gt(x, v128.load64_splat(step)));
        x = entry;
      } else x = Steps.round(mode, x, smallestBinade, toLastBit);
      v128.store(to + i, f64x2.add(f64x2.mul(f64x2.add(x, zeros), factor), minimum));
    }
    // A block of odd length took the next one's first value too.
    if (length & 8) clipped = i64x2.add(clipped, v128.and(isClipped, i64x2(0, -1)));
    a += length;
    to += length;
  }
  return Pair.count(clipped);
}

/** Sums each block's squared errors in order, since a search must break ties as the definition does. */
export function sumBlockErrors(records: usize, a: usize, restored: usize, blockCount: usize): void {
  for (const last = records + blockCount * RECORD_BYTES; records < last; records += RECORD_BYTES) {
    let sum: f64 = 0;
    for (const end = a + Record.lengthOf(records); a < end; a += 8, restored += 8) {
      const error = load<f64>(restored) - load<f64>(a);
      sum += error * error;
    }
    Record.set(records, BlockField.Error, sum);
  }
}

/** Writes a record of `ErrorField`s. */
export function totalErrors(totals: usize, a: usize, restored: usize, count: usize): void {
  const zeros = f64x2.splat(0);
  let signal = zeros;
  let noise = zeros;
  let largest = zeros;
  let flushed = zeros;
  const length = count * 8;
  for (let i: usize = 0; i < length; i += 16) {
    let x = v128.load(a + i);
    let y = v128.load(restored + i);
    if (i + 8 === length) {
      x = v128.load64_zero(a + i);
      y = v128.load64_zero(restored + i);
    }
    const error = f64x2.sub(y, x);
    signal = f64x2.add(signal, f64x2.mul(x, x));
    noise = f64x2.add(noise, f64x2.mul(error, error));
    largest = f64x2.pmax(largest, f64x2.pmax(error, f64x2.sub(x, y)));
    flushed = i64x2.sub(flushed, v128.and(f64x2.eq(y, zeros), f64x2.ne(x, zeros)));
  }
  Record.set(totals, ErrorField.Signal, Pair.sum(signal));
  Record.set(totals, ErrorField.Noise, Pair.sum(noise));
  Record.set(totals, ErrorField.Largest, max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1)));
  Record.set(totals, ErrorField.Flushed, <f64>Pair.count(flushed));
}

/** Of the codes of a 16-bit float, without their signs. A float's magnitude grows with its code. */
export function largestCode(codes: usize, count: usize): i32 {
  const magnitude = i16x8.splat(0x7fff);
  let sizes = i16x8.splat(0);
  let i: usize = 0;
  for (; i + 8 <= count; i += 8) sizes = i16x8.max_s(sizes, v128.and(v128.load(codes + 2 * i), magnitude));
  sizes = i16x8.max_s(sizes, Pair.swap(sizes));
  sizes = i16x8.max_s(sizes, i64x2.shr_u(sizes, 32));
  let largest = <i32>i16x8.extract_lane_s(i16x8.max_s(sizes, i64x2.shr_u(sizes, 16)), 0);
  for (; i < count; i++) largest = max(largest, (<i32>load<u16>(codes + 2 * i)) & 0x7fff);
  return largest;
}
