// Rounding of doubles without big integers. Anything unusual is handed to the exact core.
import { F32, F64 } from './catalog';
import { exponentOf, powerOfTwo } from './format';
import type { FloatFormat, Format, IntegerFormat } from './format';
import { NEAREST_EVEN, roundExact, roundsAway } from './round';
import type { Rounded, RoundingMode, RoundingPolicy } from './round';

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

function integerAttempt(format: IntegerFormat, { mode, saturate }: RoundingPolicy): (x: number) => number {
  const stepsPerUnit = powerOfTwo(format.fractionBits);
  const lowest = Math.max(Number(format.minCode), 1 - TWO_TO_52);
  const highest = Math.min(Number(format.maxCode), TWO_TO_52 - 1);
  const clamps = saturate && format.bits < F64.mantissaBits;
  return (x) => {
    const steps = clamps ? Math.max(lowest, Math.min(highest, x * stepsPerUnit)) : x * stepsPerUnit;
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

/** The exact core, which remembers its answers for NaN and for all that is far out of range: tensors are full of them. */
function exactFallback(
  format: Format,
  policy: RoundingPolicy,
  onUndefined?: UndefinedListener,
): (x: number) => Rounded {
  const farOut = 4 * (format.max + 1);
  let known: Map<number, Rounded> | undefined;
  const recall = (x: number): Rounded => {
    const standIn = Number.isFinite(x) ? Math.sign(x) * farOut : x;
    known ??= new Map();
    if (!known.has(standIn)) known.set(standIn, roundExact(format, standIn, policy));
    return known.get(standIn)!;
  };
  return (x) => {
    const rounded = Math.abs(x) <= farOut ? roundExact(format, x, policy) : recall(x);
    if (rounded.undefinedBecause !== undefined) onUndefined?.(rounded.undefinedBecause);
    return rounded;
  };
}

/** A function from a double to the value that `roundExact` gives it. */
export function createRounder(
  format: Format,
  policy: RoundingPolicy = NEAREST_EVEN,
  onUndefined?: UndefinedListener,
): (x: number) => number {
  const attempt = attemptFor(format, policy);
  const exact = exactFallback(format, policy, onUndefined);
  return (x) => {
    const rounded = attempt(x);
    return Number.isNaN(rounded) ? exact(x).value : rounded;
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
  const exact = exactFallback(format, policy, onUndefined);
  return (x) => {
    const rounded = attempt(x);
    return Number.isFinite(rounded) ? pack(rounded) : Number(exact(x).code);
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
