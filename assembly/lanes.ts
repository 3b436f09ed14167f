// Elementwise steps on numbers in lanes.
import { Binary, Bitwise, Lanes, Outcome, Unary } from '../src/engine/tensor/kernels/operations';

function unaryOf<T>(op: Unary, to: usize, a: usize, length: usize): void {
  let i: usize = 0;
  if (op === Unary.Negate) for (; i < length; i += 16) v128.store(to + i, v128.neg<T>(v128.load(a + i)));
  if (op === Unary.Abs) for (; i < length; i += 16) v128.store(to + i, v128.abs<T>(v128.load(a + i)));
  if (op === Unary.Ceil) for (; i < length; i += 16) v128.store(to + i, v128.ceil<T>(v128.load(a + i)));
  if (op === Unary.Floor) for (; i < length; i += 16) v128.store(to + i, v128.floor<T>(v128.load(a + i)));
  if (op === Unary.Trunc) for (; i < length; i += 16) v128.store(to + i, v128.trunc<T>(v128.load(a + i)));
  if (op === Unary.Nearest) for (; i < length; i += 16) v128.store(to + i, v128.nearest<T>(v128.load(a + i)));
  if (op === Unary.Sqrt) for (; i < length; i += 16) v128.store(to + i, v128.sqrt<T>(v128.load(a + i)));
}

export function unary(lanes: Lanes, op: Unary, to: usize, a: usize, length: usize): void {
  if (lanes === Lanes.F32) unaryOf<f32>(op, to, a, length);
  else unaryOf<f64>(op, to, a, length);
}

function binaryOf<T>(op: Binary, to: usize, a: usize, b: usize, length: usize): void {
  let i: usize = 0;
  if (op === Binary.Max)
    for (; i < length; i += 16) v128.store(to + i, v128.max<T>(v128.load(a + i), v128.load(b + i)));
  if (op === Binary.Min)
    for (; i < length; i += 16) v128.store(to + i, v128.min<T>(v128.load(a + i), v128.load(b + i)));
  if (isFloat<T>()) {
    if (op === Binary.Add)
      for (; i < length; i += 16) v128.store(to + i, v128.add<T>(v128.load(a + i), v128.load(b + i)));
    if (op === Binary.Subtract)
      for (; i < length; i += 16) v128.store(to + i, v128.sub<T>(v128.load(a + i), v128.load(b + i)));
    if (op === Binary.Multiply)
      for (; i < length; i += 16) v128.store(to + i, v128.mul<T>(v128.load(a + i), v128.load(b + i)));
    if (op === Binary.Divide)
      for (; i < length; i += 16) v128.store(to + i, v128.div<T>(v128.load(a + i), v128.load(b + i)));
  }
}

/** Integer lanes have only `Max` and `Min`. */
export function binary(lanes: Lanes, op: Binary, to: usize, a: usize, b: usize, length: usize): void {
  if (lanes === Lanes.F32) binaryOf<f32>(op, to, a, b, length);
  else if (lanes === Lanes.F64) binaryOf<f64>(op, to, a, b, length);
  else binaryOf<i32>(op, to, a, b, length);
}

export function bitwise(op: Bitwise, to: usize, a: usize, b: usize, length: usize): void {
  let i: usize = 0;
  if (op === Bitwise.And) for (; i < length; i += 16) v128.store(to + i, v128.and(v128.load(a + i), v128.load(b + i)));
  if (op === Bitwise.Or) for (; i < length; i += 16) v128.store(to + i, v128.or(v128.load(a + i), v128.load(b + i)));
  if (op === Bitwise.Xor) for (; i < length; i += 16) v128.store(to + i, v128.xor(v128.load(a + i), v128.load(b + i)));
  if (op === Bitwise.AddLow)
    for (; i < length; i += 16) v128.store(to + i, i32x4.add(v128.load(a + i), v128.load(b + i)));
  if (op === Bitwise.MultiplyLow)
    for (; i < length; i += 16) v128.store(to + i, i32x4.mul(v128.load(a + i), v128.load(b + i)));
  // SIMD shifts all its lanes alike.
  if (op === Bitwise.ShiftLeft) for (; i < length; i += 4) store<i32>(to + i, load<i32>(a + i) << load<i32>(b + i));
  if (op === Bitwise.ShiftRight) for (; i < length; i += 4) store<i32>(to + i, load<i32>(a + i) >> load<i32>(b + i));
  if (op === Bitwise.ShiftRightUnsigned)
    for (; i < length; i += 4) store<u32>(to + i, load<u32>(a + i) >> load<u32>(b + i));
}

function compareOf<T>(outcomes: i32, to: usize, a: usize, b: usize, length: usize): void {
  const ifLess = v128.splat<T>(<T>((outcomes & Outcome.Less) !== 0));
  const ifEqual = v128.splat<T>(<T>((outcomes & Outcome.Equal) !== 0));
  const ifGreater = v128.splat<T>(<T>((outcomes & Outcome.Greater) !== 0));
  const ifUnordered = v128.splat<T>(<T>((outcomes & Outcome.Unordered) !== 0));
  for (let i: usize = 0; i < length; i += 16) {
    const x = v128.load(a + i);
    const y = v128.load(b + i);
    const unlessLess = v128.bitselect(
      ifEqual,
      v128.bitselect(ifGreater, ifUnordered, v128.gt<T>(x, y)),
      v128.eq<T>(x, y),
    );
    v128.store(to + i, v128.bitselect(ifLess, unlessLess, v128.lt<T>(x, y)));
  }
}

/** 1 where the comparison has one of the outcomes, and else 0. */
export function compare(lanes: Lanes, outcomes: i32, to: usize, a: usize, b: usize, length: usize): void {
  if (lanes === Lanes.F32) compareOf<f32>(outcomes, to, a, b, length);
  else if (lanes === Lanes.F64) compareOf<f64>(outcomes, to, a, b, length);
  else compareOf<i32>(outcomes, to, a, b, length);
}

function chooseOf<T>(to: usize, condition: usize, a: usize, b: usize, length: usize): void {
  for (let i: usize = 0; i < length; i += 16) {
    const isZero = v128.eq<T>(v128.load(condition + i), i32x4.splat(0));
    v128.store(to + i, v128.bitselect(v128.load(b + i), v128.load(a + i), isZero));
  }
}

export function choose(lanes: Lanes, to: usize, condition: usize, a: usize, b: usize, length: usize): void {
  if (lanes === Lanes.F32) chooseOf<f32>(to, condition, a, b, length);
  else if (lanes === Lanes.F64) chooseOf<f64>(to, condition, a, b, length);
  else chooseOf<i32>(to, condition, a, b, length);
}

function flagOutsideOf<T>(flags: usize, a: usize, count: usize, lowest: T, highest: T): bool {
  const low = v128.splat<T>(lowest);
  const high = v128.splat<T>(highest);
  const perVector: usize = 16 / sizeof<T>();
  let found = false;
  for (let i: usize = 0; i < count; i += perVector) {
    const x = v128.load(a + i * sizeof<T>());
    const outside = v128.not(v128.and(v128.le<T>(low, x), v128.le<T>(x, high)));
    if (!v128.any_true(outside)) continue;
    const bits = sizeof<T>() === 8 ? i64x2.bitmask(outside) : i32x4.bitmask(outside);
    for (let lane: usize = 0; lane < perVector && i + lane < count; lane++) {
      if (((bits >> (<i32>lane)) & 1) === 0) continue;
      store<u8>(flags + i + lane, 1);
      found = true;
    }
  }
  return found;
}

/** Sets the byte of each element that is NaN or out of bounds, and says whether there was one. The lanes hold both bounds. */
export function flagOutside(lanes: Lanes, flags: usize, a: usize, count: usize, lowest: f64, highest: f64): bool {
  if (lanes === Lanes.F32) return flagOutsideOf<f32>(flags, a, count, <f32>lowest, <f32>highest);
  if (lanes === Lanes.F64) return flagOutsideOf<f64>(flags, a, count, lowest, highest);
  return flagOutsideOf<i32>(flags, a, count, <i32>lowest, <i32>highest);
}

/** Into f32 it rounds to nearest even. Into integer lanes it keeps the low bits of a whole number below 2^51. */
export function changeLanes(from: Lanes, into: Lanes, to: usize, a: usize, count: usize): void {
  const length = count * 4;
  let i: usize = 0;
  if (into === Lanes.F64) {
    if (from === Lanes.F32)
      for (; i < length; i += 8) v128.store(to + i * 2, f64x2.promote_low_f32x4(v128.load64_zero(a + i)));
    if (from === Lanes.I32)
      for (; i < length; i += 8) v128.store(to + i * 2, f64x2.convert_low_i32x4_s(v128.load64_zero(a + i)));
    if (from === Lanes.U32)
      for (; i < length; i += 8) v128.store(to + i * 2, f64x2.convert_low_i32x4_u(v128.load64_zero(a + i)));
  } else if (into === Lanes.F32) {
    if (from === Lanes.F64)
      for (; i < length; i += 8) v128.store64_lane(to + i, f32x4.demote_f64x2_zero(v128.load(a + i * 2)), 0);
    if (from === Lanes.I32) for (; i < length; i += 16) v128.store(to + i, f32x4.convert_i32x4_s(v128.load(a + i)));
  } else if (from === Lanes.F32) {
    // Only for numbers that fit.
    for (; i < length; i += 16) v128.store(to + i, i32x4.trunc_sat_f32x4_s(v128.load(a + i)));
  } else {
    // Beside 1.5 * 2^52, the last bit of an f64 is worth one.
    const shift = f64x2.splat(6755399441055744);
    for (; i < length; i += 16) {
      const low = f64x2.add(v128.load(a + i * 2), shift);
      v128.store(to + i, i32x4.shuffle(low, f64x2.add(v128.load(a + i * 2, 16), shift), 0, 2, 4, 6));
    }
  }
}

/**
 * TOSA's `apply_scale_32` on i32 lanes. It flags each element that breaks a precondition, and says whether there was one.
 * `nudge` is what double rounding adds where the shift is above 31.
 */
export function applyScale(
  flags: usize,
  to: usize,
  values: usize,
  multipliers: usize,
  shifts: usize,
  count: usize,
  nudge: i32,
): bool {
  let found = false;
  for (let i: usize = 0; i < count * 4; i += 4) {
    const value = <i64>load<i32>(values + i);
    const multiplier = <i64>load<i32>(multipliers + i);
    const shift = <i64>load<i32>(shifts + i);
    const half: i64 = (<i64>1) << (shift - 1);
    const sign = value >> 63;
    const extra = select<i64>(((<i64>nudge) ^ sign) - sign, 0, shift > 31);
    store<i32>(to + i, <i32>((value * multiplier + half + extra) >> shift));
    if (multiplier < 0 || <u64>(shift - 2) > 60 || (value ^ sign) >= half) {
      store<u8>(flags + i / 4, 1);
      found = true;
    }
  }
  return found;
}
