// Rounding of doubles without big integers. Anything unusual is handed to the exact core.
import { F32, F64 } from './catalog';
import { exponentOf, powerOfTwo } from './format';
import type { FloatFormat, Format, IntegerFormat } from './format';
import { NEAREST_EVEN, roundExact, roundsAway } from './round';
import type { RoundingMode, RoundingPolicy } from './round';

export type UndefinedListener = (reason: string) => void;

const TWO_TO_52 = powerOfTwo(52);

/** Rounds a magnitude below 2^52 to a whole number. */
function roundSteps(steps: number, mode: RoundingMode, negative: boolean): number {
  if (mode === 'to_nearest_even') return steps + TWO_TO_52 - TWO_TO_52;
  const lower = Math.floor(steps);
  return lower !== steps && roundsAway(mode, negative, steps - lower - 0.5, false) ? lower + 1 : lower;
}

/** Rounds to a float format, or gives NaN where the exact core has to decide. */
function floatAttempt(format: FloatFormat, { mode, saturate }: RoundingPolicy): (x: number) => number {
  const { max, minNormal, minPositive, mantissaBits, signed, hasSubnormals, hasNegativeZero } = format;
  const clamps = saturate || format.specials === 'finite';
  // Scaling by a step above one could underflow and lose the bits that decide a directed rounding.
  if (minPositive > 1 || mantissaBits >= F64.mantissaBits) return () => NaN;
  return (x) => {
    const negative = x < 0;
    const magnitude = Math.abs(x);
    if (!(magnitude < Infinity) || (negative && !signed)) return NaN;
    if (magnitude < minNormal && !hasSubnormals) return NaN;
    if (magnitude === 0) return hasNegativeZero ? x : 0;
    const step = magnitude < minNormal ? minPositive : powerOfTwo(exponentOf(magnitude) - mantissaBits);
    const rounded = roundSteps(magnitude / step, mode, negative) * step;
    if (rounded > max) return clamps ? (negative ? -max : max) : NaN;
    return negative && (rounded > 0 || hasNegativeZero) ? -rounded : rounded;
  };
}

function integerAttempt(format: IntegerFormat, { mode }: RoundingPolicy): (x: number) => number {
  const stepsPerUnit = powerOfTwo(format.fractionBits);
  const lowest = Math.max(Number(format.minCode), 1 - TWO_TO_52);
  const highest = Math.min(Number(format.maxCode), TWO_TO_52 - 1);
  return (x) => {
    const steps = x * stepsPerUnit;
    if (!(steps >= lowest && steps <= highest)) return NaN;
    const rounded = roundSteps(Math.abs(steps), mode, x < 0) / stepsPerUnit;
    return x < 0 ? 0 - rounded : rounded;
  };
}

function attemptFor(format: Format, policy: RoundingPolicy): (x: number) => number {
  if (format.kind === 'integer') return integerAttempt(format, policy);
  if (!policy.saturate && format === F64) return (x) => x;
  if (!policy.saturate && format === F32 && policy.mode === 'to_nearest_even') return Math.fround;
  return floatAttempt(format, policy);
}

/** A function from a double to the value that `roundExact` gives it. */
export function createRounder(
  format: Format,
  policy: RoundingPolicy = NEAREST_EVEN,
  onUndefined?: UndefinedListener,
): (x: number) => number {
  const attempt = attemptFor(format, policy);
  return (x) => {
    const rounded = attempt(x);
    if (!Number.isNaN(rounded)) return rounded;
    const { value, undefinedBecause } = roundExact(format, x, policy);
    if (undefinedBecause !== undefined) onUndefined?.(undefinedBecause);
    return value;
  };
}

/** A function from a double to the code that `roundExact` gives it, for formats of at most 32 bits. */
export function createEncoder(
  format: Format,
  policy: RoundingPolicy = NEAREST_EVEN,
  onUndefined?: UndefinedListener,
): (x: number) => number {
  const attempt = attemptFor(format, policy);
  const pack = packerFor(format);
  return (x) => {
    const rounded = attempt(x);
    if (Number.isFinite(rounded)) return pack(rounded);
    const { code, undefinedBecause } = roundExact(format, x, policy);
    if (undefinedBecause !== undefined) onUndefined?.(undefinedBecause);
    return Number(code);
  };
}

/** `encode` for finite values, in doubles. */
function packerFor(format: Format): (value: number) => number {
  if (format.kind === 'integer') {
    const [stepsPerUnit, codeCount] = [powerOfTwo(format.fractionBits), powerOfTwo(format.bits)];
    return (value) => value * stepsPerUnit + (value < 0 ? codeCount : 0);
  }
  const { minNormal, minPositive, mantissaBits, bias } = format;
  const [signBit, binade] = [powerOfTwo(format.bits - 1), powerOfTwo(mantissaBits)];
  return (value) => {
    const sign = value < 0 || 1 / value < 0 ? signBit : 0;
    const magnitude = Math.abs(value);
    if (magnitude < minNormal) return sign + magnitude / minPositive;
    const exponent = exponentOf(magnitude);
    return sign + (exponent + bias - 1 + magnitude / powerOfTwo(exponent)) * binade;
  };
}
