import { F32, F64 } from './catalog';
import { addExact, divideExact, multiplyExact } from './exact';
import type { Exact } from './exact';
import { isNegative, powerOfTwo } from './format';
import type { FloatFormat } from './format';
import { roundExact } from './round';
import type { RoundingMode, RoundingPolicy } from './round';
import { createRounder } from './round-fast';
import type { UndefinedListener } from './round-fast';

/** Arithmetic whose every result is the exact one, rounded once to a format. Operands hold at most the format's precision. */
export interface Arithmetic {
  readonly round: (x: number) => number;
  readonly add: (a: number, b: number) => number;
  readonly subtract: (a: number, b: number) => number;
  readonly multiply: (a: number, b: number) => number;
  readonly divide: (a: number, b: number) => number;
  /** `a * b + c`, whose product is not rounded. */
  readonly fma: (a: number, b: number, c: number) => number;
}

type Unfused = Omit<Arithmetic, 'fma'>;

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
): Unfused {
  const add = (a: number, b: number): number => {
    const cancelsDownward = mode === 'downward' && a + b === 0 && isNegative(a) !== isNegative(b);
    return cancelsDownward ? round(-0) : sum(a, b);
  };
  return { round, add, subtract: (a, b) => add(a, -b), multiply, divide };
}

function unfusedArithmetic(format: FloatFormat, policy: RoundingPolicy, round: Arithmetic['round']): Unfused {
  const { mode } = policy;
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

export function createArithmetic(
  format: FloatFormat,
  mode: RoundingMode = 'to_nearest_even',
  onUndefined?: UndefinedListener,
): Arithmetic {
  const policy = { mode, saturate: false };
  const round = createRounder(format, policy, onUndefined);
  const arithmetic = unfusedArithmetic(format, policy, round);
  const fma = (a: number, b: number, c: number): number => {
    const product = a * b;
    const sum = product + c;
    if (format.mantissaBits <= F32.mantissaBits) {
      if (sum === 0 || !Number.isFinite(sum)) return arithmetic.add(product, c);
      // The exact sum lies between these two, so it rounds as they do where they agree.
      const rounded = round(sum * (1 - Number.EPSILON));
      if (rounded === round(sum * (1 + Number.EPSILON))) return rounded;
    }
    const exact = addExact(multiplyExact(a, b), c);
    return exact === 0 ? arithmetic.add(product, c) : roundExact(format, exact, policy).value;
  };
  return { ...arithmetic, fma };
}
