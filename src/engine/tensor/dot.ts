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

/** For a format with a sign and subnormals, and a sum that is not -0. Gives NaN once anything is out of range. */
function inRangeDot({ minNormal, minPositive, max, mantissaBits }: FloatFormat): Dot {
  // Veltkamp's splitting rounds a normal number to nearest even, and leaves a sum of subnormals as it is.
  const splitter = powerOfTwo(F64.mantissaBits - mantissaBits) + 1;
  // Adding a number whose last bit is worth the least subnormal rounds to a multiple of that.
  const shift = 1.5 * powerOfTwo(F64.mantissaBits) * minPositive;
  return (sum, a, aStart, b, bStart, count, bStride) => {
    for (let k = 0; k < count; k++) {
      const product = a[aStart + k]! * b[bStart + k * bStride]!;
      const split = product * splitter;
      const total = sum + (Math.abs(product) < minNormal ? product + shift - shift : split - (split - product));
      if (!(Math.abs(product) <= max && Math.abs(total) <= max)) return NaN;
      sum = total * splitter - (total * splitter - total);
    }
    return sum;
  };
}

/** `round` is the format's own, to nearest even. */
export function floatDot(format: FloatFormat, round: (x: number) => number): Dot {
  if (format === F64) return f64Dot;
  if (format === F32) return f32Dot;
  const anyDot: Dot = (sum, a, aStart, b, bStart, count, bStride) => {
    for (let k = 0; k < count; k++) sum = round(sum + round(a[aStart + k]! * b[bStart + k * bStride]!));
    return sum;
  };
  if (!format.signed || !format.hasSubnormals || format.mantissaBits === 0) return anyDot;
  const attempt = inRangeDot(format);
  return (sum, a, aStart, b, bStart, count, bStride) => {
    const total = Object.is(sum, -0) ? NaN : attempt(sum, a, aStart, b, bStart, count, bStride);
    return Number.isNaN(total) ? anyDot(sum, a, aStart, b, bStart, count, bStride) : total;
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
