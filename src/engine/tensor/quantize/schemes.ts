// The rows of the comparison. Their ids are in links and in `compare --json`, so they never change.
import {
  E2M1,
  E2M3,
  E3M2,
  E4M3FN,
  E5M2,
  E8M0,
  FLOAT_FORMATS,
  MXINT8,
  MX_BLOCK_SIZE,
  SCALE_RULES,
  defineFloat,
  findFormat,
  integerFormat,
} from '../../formats';
import type { FloatFields, FloatFormat, Format, ScaleRule } from '../../formats';
import { EvaluationError } from '../tensor';
import type { BlockAxis, BlockShape } from './blocking';
import { LARGEST_BLOCK, RULE_TITLES, ownRowIds } from './choices';
import type { SchemeOptions, CustomBlockFormat, ElementRounding, FloatScaleRule } from './choices';

export interface FloatScaling {
  readonly kind: 'float';
  readonly format: FloatFormat;
  readonly rule: FloatScaleRule | 'four-over-six';
  /** Whether an f32 scale for the whole tensor brings the block scales into range. */
  readonly twoLevel: boolean;
}

type Scaling =
  | { readonly kind: 'none' }
  | { readonly kind: 'tensor' }
  | { readonly kind: 'power-of-two'; readonly rule: ScaleRule }
  | FloatScaling;

export type Family = 'scalar' | 'scaled' | 'mx' | 'nvfp4' | 'custom';

export interface Scheme {
  readonly format: string;
  readonly rule: ScaleRule | null;
  readonly title: string;
  readonly variant: string;
  readonly family: Family;
  readonly element: Format;
  readonly scaling: Scaling;
  /** For a scheme without block scales, only the runs in which it is worked through. */
  readonly block: BlockShape;
  readonly rounding: ElementRounding;
  /** The share of the element's range that a block's largest value is aimed at. */
  readonly headroom: number;
  readonly seed: number;
}

export const NVFP4_BLOCK_SIZE = 16;

const SCALAR_FORMATS: readonly Format[] = [
  ...FLOAT_FORMATS.filter(({ bits, signed }) => bits <= 16 && signed),
  integerFormat(8, true),
  integerFormat(4, true),
];

const MX_FORMATS: readonly (readonly [id: string, title: string, element: Format])[] = [
  ['mxfp4', 'MXFP4', E2M1],
  ['mxfp6-e2m3', 'MXFP6 E2M3', E2M3],
  ['mxfp6-e3m2', 'MXFP6 E3M2', E3M2],
  ['mxfp8-e4m3', 'MXFP8 E4M3', E4M3FN],
  ['mxfp8-e5m2', 'MXFP8 E5M2', E5M2],
  ['mxint8', 'MXINT8', MXINT8],
];

const USUAL = { rule: null, rounding: 'to_nearest_even', headroom: 1, seed: 0 } as const;

export const NVFP4_SCALING: FloatScaling = { kind: 'float', format: E4M3FN, rule: 'nearest', twoLevel: true };

function nvfp4Schemes(axis: BlockAxis): Scheme[] {
  const block = { size: NVFP4_BLOCK_SIZE, axis };
  const base = { ...USUAL, title: 'NVFP4', family: 'nvfp4', element: E2M1, scaling: NVFP4_SCALING, block } as const;
  const tile = { size: NVFP4_BLOCK_SIZE, lines: NVFP4_BLOCK_SIZE, axis: axis === 'flat' ? axis : -1 };
  return [
    { ...base, format: 'nvfp4', variant: 'two levels' },
    { ...base, format: 'nvfp4-4over6', variant: 'four over six', scaling: { ...NVFP4_SCALING, rule: 'four-over-six' } },
    { ...base, format: 'nvfp4-16x16', variant: '16x16 tiles', block: tile },
    { ...base, format: 'nvfp4-stochastic', variant: 'stochastic', rounding: 'stochastic', headroom: 16 / 17 },
  ];
}

function mxSchemes(axis: BlockAxis): Scheme[] {
  return MX_FORMATS.flatMap(([format, title, element]) =>
    SCALE_RULES.map((rule): Scheme => {
      const [scaling, block] = [{ kind: 'power-of-two', rule } as const, { size: MX_BLOCK_SIZE, axis }];
      return { ...USUAL, format, rule, title, variant: RULE_TITLES[rule], family: 'mx', element, scaling, block };
    }),
  );
}

function scalarSchemes(element: Format, [id, scaledId] = [element.name, `${element.name}-scaled`]): Scheme[] {
  const base = { ...USUAL, title: element.name, element, block: { size: MX_BLOCK_SIZE, axis: 'flat' } } as const;
  return [
    { ...base, format: id, variant: 'no scale', family: 'scalar', scaling: { kind: 'none' } },
    { ...base, format: scaledId, variant: 'tensor scale', family: 'scaled', scaling: { kind: 'tensor' } },
  ];
}

export function requireFormatNamed(name: string, ownFormats: readonly FloatFields[] = []): Format {
  const own = ownFormats.find((fields) => fields.name === name);
  const format = findFormat(name) ?? (own && defineFloat(own));
  if (!format) throw new EvaluationError(`there is no format named '${name}'`);
  return format;
}

function customScaling({ rule, twoLevel }: CustomBlockFormat, format: Format): Scaling {
  const isFloatRule = rule === 'nearest' || rule === 'up';
  if (format === E8M0 && !isFloatRule) return { kind: 'power-of-two', rule };
  if (format !== E8M0 && format.kind === 'float' && isFloatRule) return { kind: 'float', format, rule, twoLevel };
  throw new EvaluationError(`the rule '${rule}' does not apply to a scale of type ${format.name}`);
}

function customScheme(custom: CustomBlockFormat, ownFormats: readonly FloatFields[]): Scheme {
  const { size, axis, rounding, headroom, seed } = custom;
  if (!Number.isInteger(size) || size < 1 || size > LARGEST_BLOCK) {
    throw new EvaluationError(`a block holds from 1 to ${LARGEST_BLOCK} values`);
  }
  return {
    format: 'custom',
    rule: null,
    title: 'Custom',
    variant: `${size} × ${custom.element}, ${RULE_TITLES[custom.rule]}`,
    family: 'custom',
    element: requireFormatNamed(custom.element, ownFormats),
    scaling: customScaling(custom, requireFormatNamed(custom.scale, ownFormats)),
    block: { size, axis },
    rounding,
    headroom,
    seed,
  };
}

/** In the order in which they are computed: the most asked for first. */
export function schemesFor({ axis = -1, custom, ownFormats = [] }: SchemeOptions): Scheme[] {
  return [
    ...(custom ? [customScheme(custom, ownFormats)] : []),
    ...nvfp4Schemes(axis),
    ...mxSchemes(axis),
    ...ownFormats.flatMap((fields) => scalarSchemes(defineFloat(fields), ownRowIds(fields.name, ownFormats))),
    ...SCALAR_FORMATS.flatMap((element) => scalarSchemes(element)),
  ];
}

export const schemeId = ({ format, rule }: Scheme): string => (rule ? `${format}/${rule}` : format);

/**
 * The scheme written `ID` or `ID/RULE`. An MX format without a rule takes TOSA's, which is the one that a program can
 * express.
 */
export function findScheme(text: string, options: SchemeOptions = {}): Scheme {
  const schemes = schemesFor(options);
  const found = schemes.find((scheme) => schemeId(scheme) === text || schemeId(scheme) === `${text}/tosa`);
  if (found) return found;
  const [format, rule] = text.split('/');
  const sibling = schemes.find((scheme) => scheme.format === format);
  if (!sibling) throw new EvaluationError(`there is no format '${format}'`);
  const rules = sibling.rule ? `its rules are ${SCALE_RULES.join(', ')}` : 'it takes none';
  throw new EvaluationError(`the format '${format}' has no rule '${rule}': ${rules}`);
}

export function blockScaleFormat({ scaling }: Scheme): FloatFormat | undefined {
  if (scaling.kind === 'float') return scaling.format;
  return scaling.kind === 'power-of-two' ? E8M0 : undefined;
}
