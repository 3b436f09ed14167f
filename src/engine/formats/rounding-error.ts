import { divideExact, isFiniteExact, negateExact, subtractExact } from './exact';
import type { Exact } from './exact';
import type { Format } from './format';
import { compareExact, exactValueOf, ulpAt } from './neighbours';

/** Each is positive where the stored value is above the number. */
interface RoundingError {
  readonly absolute: Exact;
  /** Undefined for an error on zero. */
  readonly relative: Exact | undefined;
  readonly ulps: Exact;
}

/** How far a stored value is from a number; undefined unless both are finite. */
export function roundingError(format: Format, code: bigint, x: Exact): RoundingError | undefined {
  const stored = exactValueOf(format, code);
  if (!isFiniteExact(stored) || !isFiniteExact(x)) return undefined;
  const absolute = subtractExact(stored, x);
  if (absolute === 0) return { absolute: 0, relative: 0, ulps: 0 };
  const magnitude = compareExact(x, 0) < 0 ? negateExact(x) : x;
  return {
    absolute,
    relative: x === 0 ? undefined : divideExact(absolute, magnitude),
    ulps: divideExact(absolute, ulpAt(format, x)),
  };
}
