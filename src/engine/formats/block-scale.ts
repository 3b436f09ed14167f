// The power-of-two scale of an MX block.
import { E8M0 } from './catalog';
import { encode } from './codes';
import { clamp, exponentOf, powerOfTwo } from './format';
import type { Format } from './format';

export const MX_BLOCK_SIZE = 32;

/** The block that holds the element at a flat index. */
export const blockOf = (index: number): number => Math.floor(index / MX_BLOCK_SIZE);

export const SCALE_RULES = ['floor', 'ceil', 'even', 'rceil', 'tosa'] as const;
export type ScaleRule = (typeof SCALE_RULES)[number];

/** A rule doubles the floor rule's scale once the significand of the block's largest magnitude passes this. */
interface ScaleThreshold {
  readonly significand: number;
  readonly inclusive: boolean;
}

export function scaleThreshold(element: Format, rule: ScaleRule): ScaleThreshold {
  const topSignificand = element.max / powerOfTwo(exponentOf(element.max));
  const step = powerOfTwo(
    element.kind === 'float' ? -element.mantissaBits : -element.fractionBits - exponentOf(element.max),
  );
  switch (rule) {
    case 'floor':
      return { significand: 2, inclusive: false };
    case 'ceil':
      return { significand: 1, inclusive: false };
    case 'rceil':
      return { significand: topSignificand, inclusive: false };
    case 'even':
      return { significand: 2 - step / 2, inclusive: true };
    case 'tosa':
      // The tie above the largest value overflows only if that value's code is odd.
      return { significand: topSignificand + step / 2, inclusive: (topSignificand / step) % 2 === 1 };
  }
}

/** A function from a block's largest magnitude to its E8M0 scale: NaN if that is not finite, the smallest if it is zero. */
export function createScaleChooser(element: Format, rule: ScaleRule): (largest: number) => number {
  const { significand: threshold, inclusive } = scaleThreshold(element, rule);
  const elementExponent = exponentOf(element.max);
  return (largest) => {
    if (!Number.isFinite(largest)) return NaN;
    if (largest === 0) return E8M0.minPositive;
    const exponent = exponentOf(largest);
    const significand = largest / powerOfTwo(exponent);
    const doubled = significand > threshold || (inclusive && significand === threshold);
    const chosen = exponent - elementExponent + (doubled ? 1 : 0);
    return powerOfTwo(clamp(chosen, E8M0.minExponent, E8M0.maxExponent));
  };
}

const NAN_SCALE_CODE = Number(encode(E8M0, NaN));

/** The E8M0 code of a chosen scale. */
export function scaleCode(scale: number): number {
  return Number.isNaN(scale) ? NAN_SCALE_CODE : exponentOf(scale) + E8M0.bias;
}
