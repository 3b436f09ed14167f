// A way to store a tensor in few bits, and what that costs.
import { E8M0, F32, MX_BLOCK_SIZE, lowestOf } from '../../formats';
import type { FloatFormat, Format, ScaleRule } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';
import { Blocking } from './blocking';
import type { BlockAxis, BlockShape } from './blocking';
import type { ElementRounding, FloatScaleRule, Refinements } from './choices';

export interface FloatScaling {
  readonly kind: 'float';
  readonly format: FloatFormat;
  readonly rule: FloatScaleRule | 'four-over-six';
  /** Whether an f32 scale for the whole tensor brings the block scales into range. */
  readonly twoLevel: boolean;
  /** Whether each block also stores the code that stands for zero, so that its range need not be symmetric. */
  readonly zeroPoint?: boolean;
  /** The format's smallest normal value, unless given. */
  readonly smallest?: number;
}

/** GGML rounds elements under an f32 scale, and only then rounds the scale to the format that stores it. */
export interface GgmlScaling {
  readonly kind: 'ggml';
  readonly format: FloatFormat;
  /**
   * What the scale is fitted to: the largest magnitude, taken to the top code (Q8_0); the value of that magnitude,
   * taken to the bottom code (Q4_0); or the range, whose minimum is stored too (Q4_1).
   */
  readonly fit: 'magnitude' | 'extreme' | 'range';
}

export type Scaling =
  | { readonly kind: 'none' }
  | { readonly kind: 'tensor' }
  | { readonly kind: 'power-of-two'; readonly rule: ScaleRule }
  | FloatScaling
  | GgmlScaling;

/** `refined` is any listed row with a rotation or a scale search added. */
export type Family = 'scalar' | 'scaled' | 'grouped' | 'gguf' | 'mx' | 'nvfp4' | 'refined' | 'custom';

/** The values that an element's codes stand for, in rising order. */
export interface Codebook {
  readonly name: string;
  readonly values: readonly number[];
}

export interface Scheme extends Refinements {
  readonly format: string;
  readonly rule: ScaleRule | null;
  readonly title: string;
  readonly variant: string;
  readonly family: Family;
  readonly element: Format;
  readonly codebook?: Codebook;
  readonly scaling: Scaling;
  /** For a scheme without block scales, only the runs in which it is worked through. */
  readonly block: BlockShape;
  readonly rounding: ElementRounding;
  /** The share of the element's range that a block's largest value is aimed at. */
  readonly headroom: number;
  readonly seed: number;
  /** Whether a scaled integer may round to its most negative code, as in TOSA. */
  readonly usesLowestCode?: boolean;
}

export const USUAL = { rule: null, rounding: 'to_nearest_even', headroom: 1, seed: 0 } as const;

export const schemeId = ({ format, rule }: Scheme): string => (rule ? `${format}/${rule}` : format);

export function blockScaleFormat({ scaling }: Scheme): FloatFormat | undefined {
  if ('format' in scaling) return scaling.format;
  return scaling.kind === 'power-of-two' ? E8M0 : undefined;
}

export const hasTensorScale = ({ scaling }: Scheme): boolean =>
  scaling.kind === 'tensor' || (scaling.kind === 'float' && scaling.twoLevel);

/** Q4_0's is always the middle code, and is not stored. */
export const hasZeroPoint = ({ scaling }: Scheme): boolean =>
  scaling.kind === 'float' ? Boolean(scaling.zeroPoint) : scaling.kind === 'ggml' && scaling.fit === 'extreme';

export const hasMinimum = ({ scaling }: Scheme): boolean => scaling.kind === 'ggml' && scaling.fit === 'range';

/** The elements that a scale is fitted to. A scaled integer without a zero point is symmetric. */
export function elementRange(scheme: Scheme): [lowest: number, highest: number] {
  const { element, codebook, scaling } = scheme;
  if (codebook) return [codebook.values[0]!, codebook.values.at(-1)!];
  const isSymmetric = element.signed && scaling.kind !== 'none' && !hasZeroPoint(scheme);
  return [isSymmetric ? -element.max : lowestOf(element), element.max];
}

/** What a block stores beside its elements: its scale, and its zero point or minimum. */
export function blockBits(scheme: Scheme): number {
  const { scaling, element } = scheme;
  const scaleBits = blockScaleFormat(scheme)?.bits ?? 0;
  if (hasMinimum(scheme)) return 2 * scaleBits;
  return scaleBits + (scaling.kind === 'float' && scaling.zeroPoint ? element.bits : 0);
}

/** All that is stored: the elements, the zeros that fill short blocks, the scales and the zero points. */
export function sizeInBits(shape: Shape, scheme: Scheme): number {
  const { count, padding } = new Blocking(shape.length > 0 ? shape : [1], scheme.block);
  const elementBits = (elementCount(shape) + padding) * scheme.element.bits;
  return elementBits + count * blockBits(scheme) + (hasTensorScale(scheme) ? F32.bits : 0);
}

/** Where a scheme's blocks lie in a tensor. */
export interface Placement {
  readonly axis: BlockAxis;
  /** The first and last of the axes that one channel spans, for a scheme with a scale for each channel. */
  readonly channel?: readonly [first: number, last: number];
}

/** The scheme with its blocks so placed. Tiles stay across the last two axes. */
export function placeScheme(scheme: Scheme, { axis, channel }: Placement): Scheme {
  if (!blockScaleFormat(scheme)) return scheme;
  const isTile = (scheme.block.lines ?? 1) > 1;
  return { ...scheme, block: { ...scheme.block, axis: isTile && axis !== 'flat' ? -1 : axis, channel } };
}

/** What a cast to a block-scaled type does. Only a plan makes types with another rule than TOSA's. */
export const blockTypeScheme = (element: Format, rule: ScaleRule): Scheme => ({
  ...USUAL,
  format: element.name,
  rule,
  title: element.name,
  variant: rule,
  family: 'mx',
  element,
  scaling: { kind: 'power-of-two', rule },
  block: { size: MX_BLOCK_SIZE, axis: -1 },
  usesLowestCode: rule === 'tosa',
});
