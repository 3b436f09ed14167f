import { F32, F64 } from './catalog';
import { addExact, divideExact, multiplyExact } from './exact';
import type { Exact } from './exact';
import { isNegative, powerOfTwo } from './format';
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

/** A term this much smaller than another of f32's precision decides only on which side of that one their sum lies. */
const NEGLIGIBLE = powerOfTwo(-28);

/** An f64 that rounds as the exact sum does in every mode: a term that f64 could lose is made just large enough. */
function faithfulSum(a: number, b: number): number {
  if (Math.abs(a) < Math.abs(b)) return faithfulSum(b, a);
  const least = Math.abs(a) * NEGLIGIBLE;
  return Math.abs(b) < least && least < Infinity ? a + Math.sign(b) * least : a + b;
}

function withOperations(
  round: Arithmetic['round'],
  mode: RoundingMode,
  { add: sum, multiply, divide }: Pick<Arithmetic, 'add' | 'multiply' | 'divide'>,
): Arithmetic {
  const add = (a: number, b: number): number => {
    const cancelsDownward = mode === 'downward' && a + b === 0 && isNegative(a) !== isNegative(b);
    return cancelsDownward ? round(-0) : sum(a, b);
  };
  return { round, add, subtract: (a, b) => add(a, -b), multiply, divide };
}

export function createArithmetic(
  format: FloatFormat,
  mode: RoundingMode = 'to_nearest_even',
  onUndefined?: UndefinedListener,
): Arithmetic {
  const policy = { mode, saturate: false };
  const round = createRounder(format, policy, onUndefined);
  // With over twice the precision, f64 holds every product, and no quotient crosses a boundary in it.
  const isNarrow = format.mantissaBits <= F32.mantissaBits;
  const multiply = (a: number, b: number): number => round(a * b);
  const divide = (a: number, b: number): number => round(a / b);
  if (mode === 'to_nearest_even' && (isNarrow || format === F64))
    return { round, add: (a, b) => round(a + b), subtract: (a, b) => round(a - b), multiply, divide };
  if (isNarrow) return withOperations(round, mode, { add: (a, b) => round(faithfulSum(a, b)), multiply, divide });
  const roundOnce = (x: Exact): number => roundExact(format, x, policy).value;
  return withOperations(round, mode, {
    add: (a, b) => roundOnce(addExact(a, b)),
    multiply: (a, b) => roundOnce(multiplyExact(a, b)),
    divide: (a, b) => roundOnce(divideExact(a, b)),
  });
}
