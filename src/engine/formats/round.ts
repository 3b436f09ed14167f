// The one rounding core. It works on exact fractions; the fast paths are tested equal to it.
import { F64 } from './catalog';
import { codeOfFields, decode, fieldsOfValue } from './codes';
import { bitLength, timesPowerOfTwo, toRatio } from './exact';
import type { Exact, Ratio } from './exact';
import { isNegative, powerOfTwo } from './format';
import type { FloatFormat, Format, IntegerFormat } from './format';

/** In the order of arith's `roundingmode` attribute. */
export const ROUNDING_MODES = ['to_nearest_even', 'downward', 'upward', 'toward_zero', 'to_nearest_away'] as const;
export type RoundingMode = (typeof ROUNDING_MODES)[number];

export interface RoundingPolicy {
  readonly mode: RoundingMode;
  /** Clamp overflow and infinities to the largest finite value. */
  readonly saturate: boolean;
  /** A NaN of an IEEE format gets every bit but the sign, as NVIDIA's chips write it. */
  readonly fillsNan?: boolean;
}

export const NEAREST_EVEN: RoundingPolicy = { mode: 'to_nearest_even', saturate: false };
export const SATURATING: RoundingPolicy = { mode: 'to_nearest_even', saturate: true };

/** What decided a rounded result. */
export type RoundingRule =
  | 'exact'
  | 'nearest'
  | 'tie-to-even'
  | 'tie-away'
  | 'directed'
  | 'overflow-to-infinity'
  | 'overflow-to-nan'
  | 'saturated'
  | 'underflow-to-zero'
  | 'raised-to-smallest'
  | 'sign-dropped'
  | 'nan'
  | 'nan-unrepresentable';

export interface Rounded {
  /** Exact, except for integers beyond 2^53. */
  readonly value: number;
  readonly code: bigint;
  readonly rule: RoundingRule;
  /** Set where no standard defines the result and ours is a documented choice. */
  readonly undefinedBecause?: string;
}

/** Whether an inexact magnitude goes to its upper neighbour. `pastHalf` is negative, zero or positive. */
export function roundsAway(mode: RoundingMode, negative: boolean, pastHalf: number, lowerIsOdd: boolean): boolean {
  switch (mode) {
    case 'to_nearest_even':
      return pastHalf > 0 || (pastHalf === 0 && lowerIsOdd);
    case 'to_nearest_away':
      return pastHalf >= 0;
    case 'upward':
      return !negative;
    case 'downward':
      return negative;
    case 'toward_zero':
      return false;
  }
}

/** Rounds |x| to a whole number of steps of 2^stepExponent. */
function countSteps(x: Ratio, stepExponent: number, mode: RoundingMode): { steps: bigint; rule: RoundingRule } {
  const { numerator, denominator } = timesPowerOfTwo(x, -stepExponent);
  const negative = numerator < 0n;
  const magnitude = negative ? -numerator : numerator;
  const lower = magnitude / denominator;
  const remainder = magnitude % denominator;
  if (remainder === 0n) return { steps: lower, rule: 'exact' };
  const pastHalf = Math.sign(Number(2n * remainder - denominator));
  const steps = roundsAway(mode, negative, pastHalf, lower % 2n === 1n) ? lower + 1n : lower;
  if (steps === 0n) return { steps, rule: 'underflow-to-zero' };
  if (mode !== 'to_nearest_even' && mode !== 'to_nearest_away') return { steps, rule: 'directed' };
  if (pastHalf !== 0) return { steps, rule: 'nearest' };
  return { steps, rule: mode === 'to_nearest_even' ? 'tie-to-even' : 'tie-away' };
}

function floorLog2({ numerator, denominator }: Ratio): number {
  const magnitude = numerator < 0n ? -numerator : numerator;
  const estimate = bitLength(magnitude) - bitLength(denominator);
  const scaled = timesPowerOfTwo({ numerator: magnitude, denominator }, -estimate);
  return scaled.numerator >= scaled.denominator ? estimate : estimate - 1;
}

type Magnitude = readonly [magnitude: number, rule: RoundingRule];

function overflow(format: FloatFormat, clamp: boolean): Magnitude {
  if (clamp || format.specials === 'finite') return [format.max, 'saturated'];
  return format.specials === 'ieee' ? [Infinity, 'overflow-to-infinity'] : [NaN, 'overflow-to-nan'];
}

function roundMagnitude(
  format: FloatFormat,
  x: Exact,
  negative: boolean,
  { mode, saturate }: RoundingPolicy,
): Magnitude {
  if (Number.isNaN(x)) return format.specials === 'finite' ? [decode(format, 0n), 'nan-unrepresentable'] : [NaN, 'nan'];
  if (x === Infinity || x === -Infinity) {
    return format.specials === 'ieee' && !saturate ? [Infinity, 'exact'] : overflow(format, saturate);
  }
  const fraction = toRatio(x);
  const exponent = x === 0 ? -Infinity : floorLog2(fraction);
  if (exponent < format.minExponent && !format.hasSubnormals) return [format.minPositive, 'raised-to-smallest'];
  const stepExponent = Math.max(exponent, format.minExponent) - format.mantissaBits;
  const { steps, rule } = countSteps(fraction, stepExponent, mode);
  const magnitude = Number(steps) * powerOfTwo(stepExponent);
  return magnitude <= format.max
    ? [magnitude, rule]
    : overflow(format, saturate || !roundsAway(mode, negative, 1, false));
}

function roundToFloat(format: FloatFormat, x: Exact, policy: RoundingPolicy): Rounded {
  if (policy.fillsNan && Number.isNaN(x) && format.specials === 'ieee')
    return { value: NaN, code: (1n << BigInt(format.bits - 1)) - 1n, rule: 'nan' };
  const negative = typeof x === 'number' ? isNegative(x) : x.numerator < 0n;
  const [magnitude, rule] = roundMagnitude(format, x, negative, policy);
  const keepsSign = negative && (magnitude === 0 ? format.hasNegativeZero : format.signed);
  const value = keepsSign ? -magnitude : magnitude;
  const code = codeOfFields(format, fieldsOfValue(format, value, keepsSign));
  const signDropped = negative && !format.signed && x !== 0;
  return { value, code, rule: signDropped ? 'sign-dropped' : rule };
}

function roundToInteger(format: IntegerFormat, x: Exact, mode: RoundingMode): Rounded {
  const result = (integer: bigint, rule: RoundingRule): Rounded => {
    const code = BigInt.asUintN(format.bits, integer);
    return { value: decode(format, code), code, rule };
  };
  if (Number.isNaN(x)) return result(0n, 'nan-unrepresentable');
  if (x === Infinity || x === -Infinity) return result(x > 0 ? format.maxCode : format.minCode, 'saturated');
  const fraction = toRatio(x);
  const { steps, rule } = countSteps(fraction, -format.fractionBits, mode);
  const integer = fraction.numerator < 0n ? -steps : steps;
  if (integer > format.maxCode) return result(format.maxCode, 'saturated');
  return integer < format.minCode ? result(format.minCode, 'saturated') : result(integer, rule);
}

function whyUndefined(format: Format, x: Exact, rule: RoundingRule, saturate: boolean): string | undefined {
  if (rule === 'nan-unrepresentable')
    return `${format.name} has no NaN; ${decode(format, 0n) === 0 ? 'zero' : 'code 0'} is stored`;
  if (rule === 'sign-dropped') return `${format.name} has no sign; the magnitude is stored`;
  if (rule !== 'saturated' || saturate) return undefined;
  if (format.kind === 'integer') return `the value does not fit ${format.name}; the nearest limit is stored`;
  return x === Infinity || x === -Infinity ? `${format.name} has no infinity; its largest value is stored` : undefined;
}

/** Rounds once, from the exact value, as APFloat does. */
export function roundExact(format: Format, x: Exact, policy: RoundingPolicy = NEAREST_EVEN): Rounded {
  const rounded = format.kind === 'float' ? roundToFloat(format, x, policy) : roundToInteger(format, x, policy.mode);
  const undefinedBecause = whyUndefined(format, x, rounded.rule, policy.saturate);
  return undefinedBecause === undefined ? rounded : { ...rounded, undefinedBecause };
}

export function toNumber(x: Exact): number {
  return typeof x === 'number' ? x : roundExact(F64, x).value;
}
