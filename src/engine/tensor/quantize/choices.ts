// The choices that make a scheme, and their names. The UI thread loads this file, so it stays light.
import type { FloatFields, RoundingMode, ScaleRule } from '../../formats';
import type { BlockAxis } from './blocking';

/** How a scale with a mantissa is rounded. */
export const FLOAT_SCALE_RULES = ['nearest', 'up'] as const;
export type FloatScaleRule = (typeof FLOAT_SCALE_RULES)[number];
export type ElementRounding = RoundingMode | 'stochastic';

/** In bits. */
export const WIDEST_ELEMENT = 16;

export const RULE_TITLES: Readonly<Record<ScaleRule | FloatScaleRule, string>> = {
  floor: 'OCP floor',
  ceil: 'ceil',
  even: 'even',
  rceil: 'rceil',
  tosa: 'TOSA',
  nearest: 'nearest',
  up: 'rounded up',
};

export const ROUNDING_TITLES: Readonly<Record<ElementRounding, string>> = {
  to_nearest_even: 'ties to even',
  to_nearest_away: 'ties away from zero',
  toward_zero: 'toward zero',
  upward: 'upward',
  downward: 'downward',
  stochastic: 'stochastic',
};

export const LARGEST_BLOCK = 4096;
export const MOST_TILE_ROWS = 256;
export const NF4_NAME = 'nf4';

/** What any block format can add, at no cost in bits. */
export interface Refinements {
  /** Each block is rotated before it is quantized, and back after it is read. */
  readonly hadamard?: boolean;
  /** Each block takes the scale with the least squared error, of some around the usual one. */
  readonly search?: boolean;
}

const REFINEMENTS = [
  ['hadamard', 'Hadamard'],
  ['search', 'scale search'],
] as const;

export const refinementTitles = (chosen: Refinements): string[] =>
  REFINEMENTS.filter(([name]) => chosen[name]).map(([, title]) => title);

/** As they follow a format's id. */
export const refinementsText = (chosen: Refinements): string =>
  REFINEMENTS.map(([name]) => (chosen[name] ? `+${name}` : '')).join('');

/** A format's text without its refinements, which may stand before its rule or after it. */
export function splitRefinements(text: string): [plain: string, refinements: Refinements] {
  const refinements: Record<string, boolean> = {};
  const plain = text.replace(/\+(hadamard|search)(?=$|[+/:])/gi, (_, name: string) => {
    refinements[name.toLowerCase()] = true;
    return '';
  });
  return [plain, refinements];
}

export interface CustomBlockFormat extends Refinements {
  readonly element: string;
  readonly scale: string;
  readonly size: number | 'row';
  /** More than one makes a tile of so many rows. */
  readonly lines?: number;
  readonly axis: BlockAxis;
  /** A power-of-two rule for an E8M0 scale, and a float one for any other. */
  readonly rule: ScaleRule | FloatScaleRule;
  readonly twoLevel: boolean;
  readonly zeroPoint?: boolean;
  readonly rounding: ElementRounding;
  readonly headroom: number;
  readonly seed: number;
}

/** The ids of an own format's rows, without a scale and with one. `five-scaled` gives its usual id up to `five`. */
export function ownRowIds(name: string, ownFormats: readonly FloatFields[]): [plain: string, scaled: string] {
  const isTaken = ownFormats.some((other) => `${other.name}-scaled` === name);
  return [`${isTaken ? 'own-plain' : 'own'}:${name}`, `own:${name}-scaled`];
}

/** With a refinement, each block format gets a second row that has it. */
export interface SchemeOptions extends Refinements {
  /** Where blocks lie; along the last axis unless given. */
  readonly axis?: BlockAxis;
  /** The first and last of the axes that a scale for each channel spans. */
  readonly channel?: readonly [first: number, last: number];
  readonly custom?: CustomBlockFormat;
  readonly ownFormats?: readonly FloatFields[];
}

/** The rows that people usually choose between. */
export const USUAL_ROWS: readonly string[] = [
  'mxfp4/floor',
  'mxfp4/tosa',
  'nvfp4',
  'int4-g32',
  'int4-g128-zp',
  'nf4',
  'q4_0',
  'mxfp6-e2m3/tosa',
  'mxfp8-e4m3/tosa',
  'fp8-channel',
  'fp8-128x128',
  'int8-channel',
  'q8_0',
  'bf16',
];
