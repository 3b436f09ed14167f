import { F32, F64 } from './catalog';
import { addExact, divideExact, multiplyExact } from './exact';
import type { Exact } from './exact';
import { isNegative } from './format';
import type { FloatFormat } from './format';
import { roundExact } from './round';
import type { RoundingMode } from './round';
import { createRounder } from './round-fast';
import type { UndefinedListener } from './round-fast';

/** Arithmetic whose every result is the exact one, rounded once to a format. Operands hold at most the format's precision. */
export interface Arithmetic {
  readonly round: (x: number) => number;
  readonly add: (a: number, b: number) => number;
  readonly subtract: (a: number, b: number) => number;
  readonly multiply: (a: number, b: number) => number;
  readonly divide: (a: number, b: number) => number;
}

export function createArithmetic(
  format: FloatFormat,
  mode: RoundingMode = 'to_nearest_even',
  onUndefined?: UndefinedListener,
): Arithmetic {
  const policy = { mode, saturate: false };
  const round = createRounder(format, policy, onUndefined);
  // Rounding to f64 first is harmless at nearest-even when f64 has over twice the precision.
  if (mode === 'to_nearest_even' && (format === F64 || format.mantissaBits <= F32.mantissaBits)) {
    return {
      round,
      add: (a, b) => round(a + b),
      subtract: (a, b) => round(a - b),
      multiply: (a, b) => round(a * b),
      divide: (a, b) => round(a / b),
    };
  }
  const roundOnce = (x: Exact): number => {
    const { value, undefinedBecause } = roundExact(format, x, policy);
    if (undefinedBecause !== undefined) onUndefined?.(undefinedBecause);
    return value;
  };
  const add = (a: number, b: number): number => {
    const sum = addExact(a, b);
    const cancelsDownward = sum === 0 && mode === 'downward' && isNegative(a) !== isNegative(b);
    return roundOnce(cancelsDownward ? -0 : sum);
  };
  return {
    round,
    add,
    subtract: (a, b) => add(a, -b),
    multiply: (a, b) => roundOnce(multiplyExact(a, b)),
    divide: (a, b) => roundOnce(divideExact(a, b)),
  };
}
