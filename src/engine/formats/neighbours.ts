// A format's values in order: the next one, the two around a number, and the gap between them.
import { decode, encode, integerOfCode } from './codes';
import { isFiniteExact, ratio, subtractExact } from './exact';
import type { Exact } from './exact';
import { gapAt } from './format';
import type { FloatFormat, Format } from './format';
import { roundExact } from './round';

/** The value of a bit pattern, exact for the widest integers too. */
export function exactValueOf(format: Format, code: bigint): Exact {
  if (format.kind === 'float') return decode(format, code);
  return ratio(integerOfCode(format, code), 1n << BigInt(format.fractionBits));
}

/** Negative, zero or positive as a finite `a` is below, at or above a finite `b`. */
export function compareExact(a: Exact, b: Exact): number {
  const difference = subtractExact(a, b);
  return typeof difference === 'number' ? difference : difference.numerator < 0n ? -1 : 1;
}

const signBitOf = (format: FloatFormat): bigint => 1n << BigInt(format.exponentBits + format.mantissaBits);

/** Numbers the values in rising order, without gaps. Both zeros have rank 0; NaN has none. */
export function rankOf(format: Format, code: bigint): bigint {
  if (format.kind === 'integer') return integerOfCode(format, code);
  const signBit = signBitOf(format);
  return code < signBit ? code : signBit - code - (format.hasSubnormals ? 0n : 1n);
}

export function codeOfRank(format: Format, rank: bigint): bigint {
  if (format.kind === 'integer') return BigInt.asUintN(format.bits, rank);
  return rank >= 0n ? rank : signBitOf(format) - rank - (format.hasSubnormals ? 0n : 1n);
}

/** The codes of the lowest and the highest finite value. */
export function finiteLimits(format: Format): readonly [lowest: bigint, highest: bigint] {
  if (format.kind === 'integer') return [codeOfRank(format, format.minCode), format.maxCode];
  return [format.signed ? encode(format, -format.max) : 0n, encode(format, format.max)];
}

/** The code of the next value up or down, infinities included; undefined at the ends and from NaN. */
export function stepCode(format: Format, code: bigint, direction: 1 | -1): bigint | undefined {
  if (Number.isNaN(decode(format, code))) return undefined;
  const [lowest, highest] = finiteLimits(format);
  const infinity = format.kind === 'float' && format.specials === 'ieee' ? 1n : 0n;
  const rank = rankOf(format, code) + BigInt(direction);
  if (rank > rankOf(format, highest) + infinity) return undefined;
  if (rank < rankOf(format, lowest) - (format.signed ? infinity : 0n)) return undefined;
  // As in IEEE 754's nextUp, a step onto zero keeps the sign.
  const keepsSign = rank === 0n && direction === 1 && format.kind === 'float' && format.hasNegativeZero;
  return keepsSign ? signBitOf(format) : codeOfRank(format, rank);
}

/** The codes of the finite values on either side of a finite number. They are one code if it is held, or out of range. */
export function neighboursOf(format: Format, x: Exact): readonly [below: bigint, above: bigint] {
  const [lowest] = finiteLimits(format);
  if (compareExact(x, exactValueOf(format, lowest)) <= 0) return [lowest, lowest];
  const { code } = roundExact(format, x, { mode: 'toward_zero', saturate: true });
  const side = compareExact(x, exactValueOf(format, code));
  const other = side === 0 ? undefined : stepCode(format, code, side > 0 ? 1 : -1);
  if (other === undefined || !isFiniteExact(exactValueOf(format, other))) return [code, code];
  return side > 0 ? [code, other] : [other, code];
}

/** `gapAt` for a finite number that may be no double. */
export function ulpAt(format: Format, x: Exact): number {
  return gapAt(format, roundExact(format, x, { mode: 'toward_zero', saturate: true }).value);
}
