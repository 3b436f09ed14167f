// Real numbers held without error, as rounding needs them.
import { F64 } from './catalog';
import { fieldsOfValue } from './codes';
import { clamp } from './format';

/** A fraction with a positive denominator, not necessarily in lowest terms. */
export interface Ratio {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** Zeros, infinities and NaN are always numbers, so that a zero keeps its sign. */
export type Exact = number | Ratio;

export function ratio(numerator: bigint, denominator = 1n): Exact {
  if (numerator === 0n) return 0;
  return denominator < 0n ? { numerator: -numerator, denominator: -denominator } : { numerator, denominator };
}

export function timesPowerOfTwo({ numerator, denominator }: Ratio, exponent: number): Ratio {
  return exponent >= 0
    ? { numerator: numerator << BigInt(exponent), denominator }
    : { numerator, denominator: denominator << BigInt(-exponent) };
}

export const bitLength = (natural: bigint): number => (natural === 0n ? 0 : natural.toString(2).length);

/** A finite value as a fraction. */
export function toRatio(x: Exact): Ratio {
  if (typeof x !== 'number') return x;
  const { negative, exponent, mantissa } = fieldsOfValue(F64, x);
  const significand = BigInt(mantissa) + (exponent > 0 ? 1n << 52n : 0n);
  const power = x === 0 ? 0 : Math.max(exponent, 1) - F64.bias - F64.mantissaBits;
  return timesPowerOfTwo({ numerator: negative ? -significand : significand, denominator: 1n }, power);
}

export const isFiniteExact = (x: Exact): boolean => typeof x !== 'number' || Number.isFinite(x);

/** Where a zero, infinity or NaN decides a result, only the sign of the other operand matters. */
const standIn = (x: Exact): number => (typeof x === 'number' ? x : x.numerator < 0n ? -1 : 1);
const isOrdinary = (x: Exact): boolean => isFiniteExact(x) && x !== 0;

export function negateExact(x: Exact): Exact {
  return typeof x === 'number' ? -x : { numerator: -x.numerator, denominator: x.denominator };
}

export function addExact(a: Exact, b: Exact): Exact {
  if (!isFiniteExact(a) || !isFiniteExact(b) || (a === 0 && b === 0)) return standIn(a) + standIn(b);
  const [x, y] = [toRatio(a), toRatio(b)];
  // Sums of floats have nested denominators; using that keeps a long sum's digits bounded.
  const [fine, coarse] = x.denominator >= y.denominator ? [x, y] : [y, x];
  if (fine.denominator % coarse.denominator === 0n) {
    return ratio(fine.numerator + coarse.numerator * (fine.denominator / coarse.denominator), fine.denominator);
  }
  return ratio(x.numerator * y.denominator + y.numerator * x.denominator, x.denominator * y.denominator);
}

export const subtractExact = (a: Exact, b: Exact): Exact => addExact(a, negateExact(b));

export function multiplyExact(a: Exact, b: Exact): Exact {
  if (!isOrdinary(a) || !isOrdinary(b)) return standIn(a) * standIn(b);
  const [x, y] = [toRatio(a), toRatio(b)];
  return ratio(x.numerator * y.numerator, x.denominator * y.denominator);
}

export function divideExact(a: Exact, b: Exact): Exact {
  if (!isOrdinary(a) || !isOrdinary(b)) return standIn(a) / standIn(b);
  const [x, y] = [toRatio(a), toRatio(b)];
  return ratio(x.numerator * y.denominator, x.denominator * y.numerator);
}

// Far beyond f64 either way, so clamping changes no rounding and `1e999999999` costs nothing.
const DECIMAL_EXPONENT_BOUND = 5000;

/** The exact value of a decimal such as `-1.25e-3`, or undefined if the text is not one. */
export function parseDecimal(text: string): Exact | undefined {
  const [, sign, whole = '', fraction = '', power = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  const digits = whole + fraction;
  if (digits === '') return undefined;
  const numerator = BigInt(digits) * (sign === '-' ? -1n : 1n);
  if (numerator === 0n) return sign === '-' ? -0 : 0;
  const bound = DECIMAL_EXPONENT_BOUND + digits.length;
  const exponent = clamp(Number(power) - fraction.length, -bound, bound);
  const scale = 10n ** BigInt(Math.abs(exponent));
  return exponent >= 0 ? ratio(numerator * scale) : ratio(numerator, scale);
}
