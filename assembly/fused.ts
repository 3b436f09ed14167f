// Sums of products as a chip's fused adder makes them, for four columns at a time. A sum that leaves the range of normal
// numbers becomes NaN, and the caller then computes it in another way.

class Adder {
  static group: i32 = 0;
  /** Two to the number of bits that are kept after the point. */
  static unit: f32 = 0;
  static droppedBits: i32 = 0;
  static isToNearest: bool = false;
  static minNormal: f64 = 0;
  static max: f64 = 0;

  @inline static round(total: v128): v128 {
    const dropped = Adder.droppedBits;
    let bits = f64x2.add(total, f64x2.splat(0));
    if (Adder.isToNearest) {
      const odd = v128.and(i64x2.shr_u(bits, dropped), i64x2.splat(1));
      bits = i64x2.add(i64x2.add(bits, i64x2.splat((i64(1) << (dropped - 1)) - 1)), odd);
    }
    const size = f64x2.abs(total);
    const isNormal = v128.and(f64x2.ge(size, f64x2.splat(Adder.minNormal)), f64x2.le(size, f64x2.splat(Adder.max)));
    const isPlain = v128.or(isNormal, f64x2.eq(size, f64x2.splat(0)));
    return f32x4.demote_f64x2_zero(
      v128.bitselect(v128.and(bits, i64x2.splat(i64(-1) << dropped)), f64x2.splat(NaN), isPlain),
    );
  }

  @inline static low(x: v128): v128 {
    return f64x2.promote_low_f32x4(x);
  }

  @inline static high(x: v128): v128 {
    return f64x2.promote_low_f32x4(i64x2.shuffle(x, x, 1, 1));
  }
}

/** `mantissaBits`, `minNormal` and `max` are those of the running sum. */
export function setFusedAdder(
  group: i32,
  bits: i32,
  mantissaBits: i32,
  isToNearest: bool,
  minNormal: f64,
  max: f64,
): void {
  Adder.group = group;
  Adder.unit = f32(i64(1) << bits);
  Adder.droppedBits = 52 - mantissaBits;
  Adder.isToNearest = isToNearest;
  Adder.minNormal = minNormal;
  Adder.max = max;
}

/** No product that is not zero has a smaller exponent than this. */
const LEAST_POINT: i32 = (127 - 80) << 23;

/** A term of a row is at `a`, and that of the columns at `b`. `k` counts the terms after them, and is a constant. */
class Term {
  @inline static power(a: usize, b: usize, k: usize): v128 {
    return f32x4.mul(v128.load32_splat(a + 8 * k, 4), v128.load(b + 32 * k, 16));
  }

  @inline static kept(a: usize, b: usize, k: usize, scale: v128): v128 {
    return f32x4.trunc(f32x4.mul(f32x4.mul(v128.load32_splat(a + 8 * k), v128.load(b + 32 * k)), scale));
  }
}

/**
 * Adds `termCount` products to four sums of each of `rowCount` rows. Each term of a row is a factor and two to its
 * exponent, and each term of `columns` is four factors and four such powers.
 */
export function fuseProducts(
  rows: usize,
  rowStride: usize,
  rowCount: i32,
  columns: usize,
  termCount: i32,
  sums: usize,
  sumStride: usize,
): void {
  const group = Adder.group;
  const unit = f32x4.splat(Adder.unit);
  const fitsF32 = i64(4 * group + 2) * i64(Adder.unit) <= 1 << 24;
  for (let row = 0; row < rowCount; row++, rows += rowStride, sums += sumStride) {
    let sum = v128.load(sums);
    for (let first = 0; first < termCount; first += group) {
      const start = rows + 8 * first;
      const end = rows + 8 * min(first + group, termCount);
      const ownPoint = f32x4.pmax(v128.and(sum, i32x4.splat(0x7f800000)), f32x4.splat(f32(Adder.minNormal)));
      let point = v128.bitselect(i32x4.splat(LEAST_POINT), ownPoint, f32x4.eq(sum, f32x4.splat(0)));
      let a = start;
      let b = columns + 32 * first;
      // Positive floats are in the order of their bits.
      for (; a + 32 <= end; a += 32, b += 128) {
        const early = i32x4.max_s(Term.power(a, b, 0), Term.power(a, b, 1));
        point = i32x4.max_s(point, i32x4.max_s(early, i32x4.max_s(Term.power(a, b, 2), Term.power(a, b, 3))));
      }
      for (; a < end; a += 8, b += 32) point = i32x4.max_s(point, Term.power(a, b, 0));

      // What is kept is whole and adds exactly, so in any order.
      const scale = f32x4.div(unit, point);
      let total = f32x4.trunc(f32x4.mul(sum, scale));
      a = start;
      b = columns + 32 * first;
      for (; fitsF32 && a + 32 <= end; a += 32, b += 128) {
        const early = f32x4.add(Term.kept(a, b, 0, scale), Term.kept(a, b, 1, scale));
        total = f32x4.add(total, f32x4.add(early, f32x4.add(Term.kept(a, b, 2, scale), Term.kept(a, b, 3, scale))));
      }
      let low = Adder.low(total);
      let high = Adder.high(total);
      for (; a + 16 <= end; a += 16, b += 64) {
        const one = Term.kept(a, b, 0, scale);
        const next = Term.kept(a, b, 1, scale);
        low = f64x2.add(low, f64x2.add(Adder.low(one), Adder.low(next)));
        high = f64x2.add(high, f64x2.add(Adder.high(one), Adder.high(next)));
      }
      if (a < end) {
        low = f64x2.add(low, Adder.low(Term.kept(a, b, 0, scale)));
        high = f64x2.add(high, Adder.high(Term.kept(a, b, 0, scale)));
      }
      low = Adder.round(f64x2.div(low, Adder.low(scale)));
      high = Adder.round(f64x2.div(high, Adder.high(scale)));
      sum = i64x2.shuffle(low, high, 0, 2);
    }
    v128.store(sums, sum);
  }
}
