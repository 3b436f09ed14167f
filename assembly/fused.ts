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
      // Positive floats are in the order of their bits.
      for (let a = start, b = columns + 32 * first; a < end; a += 8, b += 32)
        point = i32x4.max_s(point, f32x4.mul(v128.load32_splat(a, 4), v128.load(b, 16)));
      const scale = f32x4.div(unit, point);
      let total = f32x4.trunc(f32x4.mul(sum, scale));
      let low = Adder.low(total);
      let high = Adder.high(total);
      if (fitsF32) {
        for (let a = start, b = columns + 32 * first; a < end; a += 8, b += 32)
          total = f32x4.add(total, f32x4.trunc(f32x4.mul(f32x4.mul(v128.load32_splat(a), v128.load(b)), scale)));
        low = Adder.low(total);
        high = Adder.high(total);
      } else {
        for (let a = start, b = columns + 32 * first; a < end; a += 8, b += 32) {
          const kept = f32x4.trunc(f32x4.mul(f32x4.mul(v128.load32_splat(a), v128.load(b)), scale));
          low = f64x2.add(low, Adder.low(kept));
          high = f64x2.add(high, Adder.high(kept));
        }
      }
      low = Adder.round(f64x2.div(low, Adder.low(scale)));
      high = Adder.round(f64x2.div(high, Adder.high(scale)));
      sum = i64x2.shuffle(low, high, 0, 2);
    }
    v128.store(sums, sum);
  }
}
