// A real layer takes 10^8 steps of a dot product, so each kind of accumulator has a loop that calls nothing on most steps.
import { F32, F64, powerOfTwo } from '../formats';
import type { FloatFormat } from '../formats';

/** Adds `count` products to `sum`, rounding each product and each partial sum. */
export type Dot = (
  sum: number,
  a: Float64Array,
  aStart: number,
  b: Float64Array,
  bStart: number,
  count: number,
  bStride: number,
) => number;

const f64Dot: Dot = (sum, a, aStart, b, bStart, count, bStride) => {
  for (let k = 0; k < count; k++) sum += a[aStart + k]! * b[bStart + k * bStride]!;
  return sum;
};

const f32Dot: Dot = (sum, a, aStart, b, bStart, count, bStride) => {
  for (let k = 0; k < count; k++) sum = Math.fround(sum + Math.fround(a[aStart + k]! * b[bStart + k * bStride]!));
  return sum;
};

/** `round` is the format's own, to nearest even. */
export function floatDot(format: FloatFormat, round: (x: number) => number): Dot {
  if (format === F64) return f64Dot;
  if (format === F32) return f32Dot;
  // Without a sign or a mantissa, no value takes the short cut.
  const lowest = format.signed && format.mantissaBits > 0 ? format.minNormal : Infinity;
  const highest = format.max;
  const splitter = powerOfTwo(F64.mantissaBits - format.mantissaBits) + 1;
  // Veltkamp's splitting rounds a normal number to nearest even.
  const roundQuickly = (x: number): number => {
    const magnitude = Math.abs(x);
    if (!(magnitude >= lowest && magnitude <= highest)) return round(x);
    const scaled = x * splitter;
    return scaled - (scaled - x);
  };
  return (sum, a, aStart, b, bStart, count, bStride) => {
    for (let k = 0; k < count; k++) sum = roundQuickly(sum + roundQuickly(a[aStart + k]! * b[bStart + k * bStride]!));
    return sum;
  };
}

/** `wrap` is called for a sum outside the bounds. */
export function integerDot(lowest: number, highest: number, wrap: (x: number) => number): Dot {
  return (sum, a, aStart, b, bStart, count, bStride) => {
    for (let k = 0; k < count; k++) {
      sum += a[aStart + k]! * b[bStart + k * bStride]!;
      if (sum < lowest || sum > highest) sum = wrap(sum);
    }
    return sum;
  };
}
