// Between the codes that tensors store and numbers in lanes. `width` is the bytes of a code.
import { Rounding } from '../src/engine/tensor/kernels/operations';
import { Steps } from './rounding';

const MAGNITUDE = 0x7fffffff;
const EXPONENT = 0x7f800000;
const BLOCK_BYTES: usize = 32 * 4;

function lookUpOf<T>(to: usize, codes: usize, count: usize, table: usize): void {
  const size = sizeof<T>();
  for (const end = to + count * 4; to < end; to += 16, codes += size * 4) {
    store<u32>(to, load<u32>(table + <usize>load<T>(codes) * 4));
    store<u32>(to, load<u32>(table + <usize>load<T>(codes, sizeof<T>()) * 4), 4);
    store<u32>(to, load<u32>(table + <usize>load<T>(codes, 2 * sizeof<T>()) * 4), 8);
    store<u32>(to, load<u32>(table + <usize>load<T>(codes, 3 * sizeof<T>()) * 4), 12);
  }
}

/** `table` has four bytes for each code that the width allows. */
export function lookUp(width: i32, to: usize, codes: usize, count: usize, table: usize): void {
  if (width === 1) lookUpOf<u8>(to, codes, count, table);
  else lookUpOf<u16>(to, codes, count, table);
}

/** Widens to 32 bits, and shifts left and then right with the sign. */
export function widen(width: i32, to: usize, codes: usize, count: usize, left: i32, right: i32): void {
  for (let i: usize = 0; i < count; i += 4) {
    let wide: v128;
    if (width === 1) wide = i32x4.extend_low_i16x8_u(v128.load8x8_u(codes + i));
    else if (width === 2) wide = v128.load16x4_u(codes + i * 2);
    else wide = v128.load(codes + i * 4);
    v128.store(to + i * 4, i32x4.shr_s(i32x4.shl(wide, left), right));
  }
}

/** Keeps the bits of `mask` of each integer. */
export function narrow(width: i32, codes: usize, a: usize, count: usize, mask: i32): void {
  const kept = i32x4.splat(mask);
  for (let i: usize = 0; i < count; i += 8) {
    const low = v128.and(v128.load(a + i * 4), kept);
    const high = v128.and(v128.load(a + i * 4, 16), kept);
    const halves = i16x8.narrow_i32x4_u(low, high);
    if (width === 1) v128.store64_lane(codes + i, i8x16.narrow_i16x8_u(halves, halves), 0);
    else if (width === 2) v128.store(codes + i * 2, halves);
    else {
      v128.store(codes + i * 4, low);
      v128.store(codes + i * 4, high, 16);
    }
  }
}

/** From signed integers of 33 to 53 bits to f64. */
export function decodeWide(to: usize, codes: usize, count: usize, bits: i32): void {
  const spare = <i64>(64 - bits);
  for (let i: usize = 0; i < count * 8; i += 8) store<f64>(to + i, <f64>((load<i64>(codes + i) << spare) >> spare));
}

/** From whole f64 to the low bits of 64-bit codes. */
export function encodeWide(codes: usize, a: usize, count: usize, bits: i32): void {
  const mask = (<u64>-1) >> (<u64>(64 - bits));
  for (let i: usize = 0; i < count * 8; i += 8) store<u64>(codes + i, (<u64>(<i64>load<f64>(a + i))) & mask);
}

function quietNansOf<T>(to: usize, a: usize, length: usize, nan: v128): void {
  for (let i: usize = 0; i < length; i += 16) {
    const x = v128.load(a + i);
    v128.store(to + i, v128.bitselect(x, nan, v128.eq<T>(x, x)));
  }
}

/** Encodes f32 or f64. The bits of a NaN that arithmetic made differ between machines. */
export function quietNans(width: i32, to: usize, a: usize, length: usize): void {
  if (width === 4) quietNansOf<f32>(to, a, length, i32x4.splat(0x7fc00000));
  else quietNansOf<f64>(to, a, length, i64x2.splat(0x7ff8000000000000));
}

/**
 * Rounds f64 lanes to a narrower float. A result past `max` becomes `above` or `below`, and `zero` is added to each: +0
 * for a format without -0, and else -0.
 */
export function round(
  mode: Rounding,
  to: usize,
  a: usize,
  length: usize,
  mantissaBits: i32,
  minNormal: f64,
  max: f64,
  above: f64,
  below: f64,
  zero: f64,
): void {
  const toLastBit = i64x2.splat((<i64>mantissaBits) << 52);
  for (let i: usize = 0; i < length; i += 16) {
    let rounded = f64x2.add(Steps.round(mode, v128.load(a + i), f64x2.splat(minNormal), toLastBit), f64x2.splat(zero));
    rounded = v128.bitselect(f64x2.splat(above), rounded, f64x2.gt(rounded, f64x2.splat(max)));
    rounded = v128.bitselect(f64x2.splat(below), rounded, f64x2.lt(rounded, f64x2.splat(-max)));
    // A payload could carry into the exponent when a sum rounds by adding to the bits.
    v128.store(to + i, v128.bitselect(rounded, i64x2.splat(0x7ff8000000000000), f64x2.eq(rounded, rounded)));
  }
}

class Magnitudes {
  /** For a format with fewer exponents than f32. The processor rounds, as it adds a number whose last bit is one step. */
  @inline static byAdding(magnitude: v128, dropped: i32, minNormal: v128, offset: v128): v128 {
    const binade = i32x4.max_s(v128.and(magnitude, i32x4.splat(EXPONENT)), minNormal);
    // The low bits of the number that is added hold the code at which the binade starts.
    const added = i32x4.add(i32x4.add(binade, offset), i32x4.shr_u(binade, dropped));
    return v128.and(f32x4.add(magnitude, added), i32x4.splat(0xffff));
  }

  /** For a format with the exponents of f32. */
  @inline static byShifting(magnitude: v128, dropped: i32, underHalf: v128): v128 {
    const odd = v128.and(i32x4.shr_u(magnitude, dropped), i32x4.splat(1));
    return i32x4.shr_u(i32x4.add(i32x4.add(magnitude, underHalf), odd), dropped);
  }
}

/**
 * Rounds f32 lanes to nearest even, into the codes of a narrower float, and says whether it may have met a number that
 * is not finite. Magnitudes stop at `ceiling`: the largest value, or the one whose code an overflow takes.
 */
export function encode(
  width: i32,
  codes: usize,
  a: usize,
  count: usize,
  mantissaBits: i32,
  minNormal: f32,
  ceiling: f32,
  signBit: i32,
  hasNegativeZero: bool,
  nanCode: i32,
): bool {
  const dropped = 23 - mantissaBits;
  const lowest = reinterpret<i32>(minNormal);
  const lowestBinade = i32x4.splat(lowest);
  const offset = i32x4.splat((dropped << 23) - (lowest >> dropped));
  const top = f32x4.splat(ceiling);
  const hasAllExponents = lowest <= 1 << 23;
  let largest = i32x4.splat(0);
  if (width === 1 && !hasAllExponents && hasNegativeZero) {
    for (let i: usize = 0; i < count; i += 8) {
      const x = v128.load(a + i * 4);
      const y = v128.load(a + i * 4, 16);
      const xSize = v128.and(x, i32x4.splat(MAGNITUDE));
      const ySize = v128.and(y, i32x4.splat(MAGNITUDE));
      largest = i32x4.max_s(largest, i32x4.max_s(xSize, ySize));
      const sizes = i16x8.narrow_i32x4_s(
        Magnitudes.byAdding(i32x4.min_s(xSize, top), dropped, lowestBinade, offset),
        Magnitudes.byAdding(i32x4.min_s(ySize, top), dropped, lowestBinade, offset),
      );
      const signs = v128.and(i16x8.shr_s(i16x8.narrow_i32x4_s(x, y), 15), i16x8.splat(<i16>signBit));
      const halves = v128.or(sizes, signs);
      v128.store64_lane(codes + i, i8x16.narrow_i16x8_u(halves, halves), 0);
    }
  } else {
    const underHalf = i32x4.splat((1 << (dropped - 1)) - 1);
    for (let i: usize = 0; i < count; i += 4) {
      const x = v128.load(a + i * 4);
      const magnitude = v128.and(x, i32x4.splat(MAGNITUDE));
      largest = i32x4.max_s(largest, magnitude);
      const size = hasAllExponents
        ? Magnitudes.byShifting(i32x4.min_s(magnitude, top), dropped, underHalf)
        : Magnitudes.byAdding(i32x4.min_s(magnitude, top), dropped, lowestBinade, offset);
      let sign = v128.and(i32x4.shr_s(x, 31), i32x4.splat(signBit));
      if (!hasNegativeZero) sign = v128.and(sign, i32x4.gt_s(size, i32x4.splat(0)));
      const code = v128.or(size, sign);
      const halves = i16x8.narrow_i32x4_u(code, code);
      if (width === 2) v128.store64_lane(codes + i * 2, halves, 0);
      else if (width === 1) v128.store32_lane(codes + i, i8x16.narrow_i16x8_u(halves, halves), 0);
      else v128.store(codes + i * 4, code);
    }
  }
  if (i32x4.all_true(i32x4.lt_s(largest, i32x4.splat(EXPONENT)))) return false;
  for (let i: usize = 0; i < count; i++) {
    if (!isNaN(load<f32>(a + i * 4))) continue;
    if (width === 1) store<u8>(codes + i, nanCode);
    else if (width === 2) store<u16>(codes + i * 2, nanCode);
    else store<u32>(codes + i * 4, nanCode);
  }
  return true;
}

/**
 * Chooses the E8M0 scale of each block of f32 lanes, and divides the block by it. A scale doubles once the significand
 * of the largest magnitude reaches `threshold`. A block that is not finite becomes all NaN.
 */
export function scaleBlocks(to: usize, scales: usize, a: usize, length: usize, threshold: f64, topExponent: i32): void {
  const carry = reinterpret<i64>(<f64>2) - reinterpret<i64>(threshold);
  const magnitude = i32x4.splat(MAGNITUDE);
  for (let block: usize = 0; block < length; block += BLOCK_BYTES) {
    const from = a + block;
    // Magnitudes are in the order of their codes, with NaN last.
    let sizes = i32x4.splat(0);
    for (let i = from; i < from + BLOCK_BYTES; i += 64) {
      const low = i32x4.max_s(v128.and(v128.load(i), magnitude), v128.and(v128.load(i, 16), magnitude));
      const high = i32x4.max_s(v128.and(v128.load(i, 32), magnitude), v128.and(v128.load(i, 48), magnitude));
      sizes = i32x4.max_s(sizes, i32x4.max_s(low, high));
    }
    sizes = i32x4.max_s(sizes, i32x4.shuffle(sizes, sizes, 2, 3, 0, 1));
    const largest = i32x4.extract_lane(i32x4.max_s(sizes, i32x4.shuffle(sizes, sizes, 1, 0, 3, 2)), 0);
    // As an f64, a subnormal has an exponent of its own.
    const field = <i32>((reinterpret<i64>(<f64>reinterpret<f32>(largest)) + carry) >> 52);
    const code = min(max(field - 1023 - topExponent + 127, 0), 254);
    const isFinite = largest < EXPONENT;
    store<u8>(scales + block / BLOCK_BYTES, isFinite ? code : 255);
    const reciprocal = f32x4.splat(isFinite ? reinterpret<f32>(max((254 - code) << 23, 1 << 22)) : <f32>NaN);
    for (let i: usize = 0; i < BLOCK_BYTES; i += 64) {
      const target = to + block + i;
      v128.store(target, f32x4.mul(v128.load(from + i), reciprocal));
      v128.store(target, f32x4.mul(v128.load(from + i, 16), reciprocal), 16);
      v128.store(target, f32x4.mul(v128.load(from + i, 32), reciprocal), 32);
      v128.store(target, f32x4.mul(v128.load(from + i, 48), reciprocal), 48);
    }
  }
}
