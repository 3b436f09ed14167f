import type { Arithmetic, IntegerFormat, UndefinedListener } from '../formats';
import { integerDot } from './dot';
import type { Dot } from './dot';

/** An operand decoded once for many dot products, its zero point already subtracted. */
export interface Factors {
  readonly values: Float64Array;
  /** Hears of each one that is used, where some are unspecified. */
  readonly onRead?: (index: number) => void;
}

/** A sum in index order, in which each product and each partial sum is rounded to the accumulator's type. */
export interface Accumulator {
  /** Returns the sum so far and starts a new one at zero. */
  take(): number;
  /** Starts from a value of the accumulator's type in place of zero. */
  startAt(value: number): void;
  add(term: number): void;
  addProduct(a: number, b: number): void;
  /** Adds `count` products of consecutive elements of `a` and elements of `b` that lie `bStride` apart. */
  addDot(a: Factors, aStart: number, b: Factors, bStart: number, count: number, bStride?: number): void;
}

type Operations = Pick<Arithmetic, 'round' | 'add' | 'multiply'> & { readonly dot: Dot };

export function createAccumulator({ round, add, multiply, dot }: Operations): Accumulator {
  let sum = 0;
  return {
    take() {
      const total = sum;
      sum = 0;
      return total;
    },
    startAt(value) {
      sum = value;
    },
    add(term) {
      sum = add(sum, round(term));
    },
    addProduct(a, b) {
      sum = add(sum, multiply(a, b));
    },
    addDot(a, aStart, b, bStart, count, bStride = 1) {
      for (let k = 0; a.onRead && k < count; k++) a.onRead(aStart + k);
      for (let k = 0; b.onRead && k < count; k++) b.onRead(bStart + k * bStride);
      sum = dot(sum, a.values, aStart, b.values, bStart, count, bStride);
    },
  };
}

/** Integer sums, which TOSA leaves undefined once they overflow; ours wrap. */
export function integerOperations(format: IntegerFormat, onUndefined: UndefinedListener): Operations {
  const lowest = Math.max(Number(format.minCode), Number.MIN_SAFE_INTEGER);
  const highest = Math.min(Number(format.maxCode), Number.MAX_SAFE_INTEGER);
  const round = (x: number): number => {
    if (x >= lowest && x <= highest) return x;
    const fits = x >= format.minCode && x <= format.maxCode;
    onUndefined(
      fits ? 'the sum is past 2^53, where it is no longer exact' : `the sum overflows its ${format.name} accumulator`,
    );
    return Number(BigInt.asIntN(format.bits, BigInt(x)));
  };
  return { round, add: (a, b) => round(a + b), multiply: (a, b) => a * b, dot: integerDot(lowest, highest, round) };
}
