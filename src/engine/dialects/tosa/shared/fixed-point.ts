// TOSA's integer scaling: value * multiplier / 2^shift, with ties rounded upward.
import { powerOfTwo } from '../../../formats';
import type { UndefinedListener } from '../../../formats';

const LOWEST_SHIFT = 2;
const HIGHEST_SHIFT = 62;
const EXACT_PRODUCTS = powerOfTwo(52);

export const fitsInt32 = (value: number): boolean => value === (value | 0);

function checkScale(multiplier: number, shift: number, markUndefined: UndefinedListener): void {
  if (multiplier < 0) markUndefined('the multiplier is negative');
  if (shift < LOWEST_SHIFT || shift > HIGHEST_SHIFT) {
    markUndefined(`the shift is outside ${LOWEST_SHIFT} to ${HIGHEST_SHIFT}`);
  }
}

/** floor((value * multiplier + nudge) / 2^shift + 1/2), wrapped to 32 bits if it does not fit. */
function scale(value: number, multiplier: number, shift: number, nudge: number, onOverflow: UndefinedListener): number {
  const product = value * multiplier + nudge;
  if (Math.abs(product) < EXACT_PRODUCTS) {
    const result = Math.round(product / powerOfTwo(shift)) + 0;
    if (fitsInt32(result)) return result;
  }
  const doubled = ((BigInt(value) * BigInt(multiplier) + BigInt(nudge)) << 1n) >> BigInt(shift);
  const result = (doubled + 1n) >> 1n;
  const wrapped = BigInt.asIntN(32, result);
  if (wrapped !== result) onOverflow('the scaled value overflows i32');
  return Number(wrapped);
}

/** The specification's `apply_scale_32`. Double rounding acts only on shifts above 31. */
export function applyScale32(
  value: number,
  multiplier: number,
  shift: number,
  doubleRound: boolean,
  markUndefined: UndefinedListener,
): number {
  checkScale(multiplier, shift, markUndefined);
  const bound = powerOfTwo(shift - 1);
  if (value < -bound || value >= bound) markUndefined('the value needs more bits than the shift removes');
  if (!fitsInt32(value)) markUndefined('a 32-bit multiplier takes only values that fit i32');
  const nudge = doubleRound && shift > 31 ? powerOfTwo(30) * (value < 0 ? -1 : 1) : 0;
  return scale(value, multiplier, shift, nudge, markUndefined);
}

/** The specification's `apply_scale_16`, for values of up to 48 bits. */
export function applyScale16(
  value: number,
  multiplier: number,
  shift: number,
  markUndefined: UndefinedListener,
): number {
  checkScale(multiplier, shift, markUndefined);
  return scale(value, multiplier, shift, 0, markUndefined);
}
