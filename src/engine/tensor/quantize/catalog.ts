// The rows of the comparison. Their ids are in links, plans and `compare --json`, so they never change.
import {
  E2M1,
  E2M3,
  E3M2,
  E4M3FN,
  E5M2,
  F16,
  F32,
  FLOAT_FORMATS,
  MXINT8,
  MX_BLOCK_SIZE,
  SCALE_RULES,
  defineFloat,
  integerFormat,
} from '../../formats';
import type { Format } from '../../formats';
import { EvaluationError } from '../tensor';
import { RULE_TITLES, ownRowIds, refinementTitles, refinementsText, splitRefinements } from './choices';
import type { Refinements, SchemeOptions } from './choices';
import { NF4, customScheme, customText, floatScaling, parseCustom } from './custom';
import { USUAL, blockScaleFormat, placeScheme, blockTypeScheme, schemeId } from './scheme';
import type { FloatScaling, GgmlScaling, Scheme } from './scheme';

const [I8, I4, UI4] = [integerFormat(8, true), integerFormat(4, true), integerFormat(4, false)];

export const NVFP4_BLOCK_SIZE = 16;
export const NVFP4_SCALING: FloatScaling = { kind: 'float', format: E4M3FN, rule: 'nearest', twoLevel: true };

function nvfp4Schemes(): Scheme[] {
  const block = { size: NVFP4_BLOCK_SIZE, axis: -1 };
  const base = { ...USUAL, title: 'NVFP4', family: 'nvfp4', element: E2M1, scaling: NVFP4_SCALING, block } as const;
  return [
    { ...base, format: 'nvfp4', variant: 'two levels' },
    { ...base, format: 'nvfp4-4over6', variant: 'four over six', scaling: { ...NVFP4_SCALING, rule: 'four-over-six' } },
    { ...base, format: 'nvfp4-16x16', variant: '16x16 tiles', block: { ...block, lines: NVFP4_BLOCK_SIZE } },
    { ...base, format: 'nvfp4-stochastic', variant: 'stochastic', rounding: 'stochastic', headroom: 16 / 17 },
  ];
}

const MX_FORMATS: readonly (readonly [id: string, title: string, element: Format])[] = [
  ['mxfp4', 'MXFP4', E2M1],
  ['mxfp6-e2m3', 'MXFP6 E2M3', E2M3],
  ['mxfp6-e3m2', 'MXFP6 E3M2', E3M2],
  ['mxfp8-e4m3', 'MXFP8 E4M3', E4M3FN],
  ['mxfp8-e5m2', 'MXFP8 E5M2', E5M2],
  ['mxint8', 'MXINT8', MXINT8],
];

function mxSchemes(): Scheme[] {
  return MX_FORMATS.flatMap(([format, title, element]) =>
    SCALE_RULES.map((rule): Scheme => ({
      ...blockTypeScheme(element, rule),
      format,
      title,
      variant: RULE_TITLES[rule],
    })),
  );
}

function groupedSchemes(): Scheme[] {
  const base = { ...USUAL, family: 'grouped', scaling: floatScaling(F32) } as const;
  const byChannel = { ...base, variant: 'by channel', block: { size: 'row', axis: -1 } } as const;
  const fp8 = { title: 'FP8 E4M3', element: E4M3FN };
  const tiles = { size: 128, lines: 128, axis: -1, ragged: true };
  const inGroups = (size: number, zeroPoint: boolean): Scheme => ({
    ...base,
    format: `int4-g${size}${zeroPoint ? '-zp' : ''}`,
    title: 'INT4',
    variant: `groups of ${size}${zeroPoint ? ', zero point' : ''}`,
    element: zeroPoint ? UI4 : I4,
    scaling: { ...floatScaling(F16), smallest: F16.minPositive, zeroPoint },
    block: { size, axis: -1 },
  });
  return [
    { ...byChannel, format: 'int8-channel', title: 'INT8', element: I8 },
    { ...byChannel, ...fp8, format: 'fp8-channel' },
    { ...base, ...fp8, format: 'fp8-128x128', variant: '128x128 tiles', block: tiles },
    ...[32, 128].flatMap((size) => [inGroups(size, false), inGroups(size, true)]),
    { ...base, ...NF4, format: 'nf4', title: 'NF4', variant: 'groups of 64', block: { size: 64, axis: -1 } },
  ];
}

const GGUF_BLOCK_SIZE = 32;

const ggufScheme = (title: string, element: Format, fit: GgmlScaling['fit']): Scheme => ({
  ...USUAL,
  format: title.toLowerCase(),
  title,
  variant: 'GGUF',
  family: 'gguf',
  element,
  scaling: { kind: 'ggml', format: F16, fit },
  block: { size: GGUF_BLOCK_SIZE, axis: -1 },
  rounding: 'to_nearest_away',
});

function scalarSchemes(element: Format, [id, scaledId] = [element.name, `${element.name}-scaled`]): Scheme[] {
  const block = { size: MX_BLOCK_SIZE, axis: 'flat', ragged: true } as const;
  const base = { ...USUAL, title: element.name, element, block };
  return [
    { ...base, format: id, variant: 'no scale', family: 'scalar', scaling: { kind: 'none' } },
    { ...base, format: scaledId, variant: 'tensor scale', family: 'scaled', scaling: { kind: 'tensor' } },
  ];
}

const BLOCK_SCHEMES: readonly Scheme[] = [
  ...nvfp4Schemes(),
  ...mxSchemes(),
  ...groupedSchemes(),
  ggufScheme('Q8_0', I8, 'magnitude'),
  ggufScheme('Q4_0', UI4, 'extreme'),
  ggufScheme('Q4_1', UI4, 'range'),
];

const SCALAR_SCHEMES: readonly Scheme[] = [
  ...FLOAT_FORMATS.filter(({ bits, signed }) => bits <= 16 && signed),
  I8,
  I4,
].flatMap((element) => scalarSchemes(element));

const refine = (scheme: Scheme, { hadamard, search }: Refinements): Scheme => ({
  ...scheme,
  format: scheme.format + refinementsText({ hadamard, search }),
  variant: [scheme.variant, ...refinementTitles({ hadamard, search })].join(', '),
  family: 'refined',
  hadamard,
  search,
});

/** In the order in which they are computed: the most asked for first, and the slowest last. */
export function schemesFor({
  axis = -1,
  channel,
  custom,
  ownFormats = [],
  ...refinements
}: SchemeOptions = {}): Scheme[] {
  const placed = BLOCK_SCHEMES.map((scheme) => placeScheme(scheme, { axis, channel }));
  return [
    ...(custom ? [customScheme(custom, ownFormats)] : []),
    ...placed,
    ...ownFormats.flatMap((fields) => scalarSchemes(defineFloat(fields), ownRowIds(fields.name, ownFormats))),
    ...SCALAR_SCHEMES,
    ...(refinementsText(refinements) ? placed.map((scheme) => refine(scheme, refinements)) : []),
  ];
}

const MOST_SUGGESTED = 6;

function unknownFormat(format: string, schemes: readonly Scheme[]): EvaluationError {
  const stem = format.toLowerCase().split('-')[0]!;
  const ids = [...new Set(schemes.map((scheme) => scheme.format))];
  const near = stem ? ids.filter((id) => id.toLowerCase().includes(stem)).slice(0, MOST_SUGGESTED) : [];
  const advice =
    near.length > 0
      ? `did you mean ${near.join(' or ')}?`
      : 'a format is a row of Compare, such as f8E5M2, nvfp4 or mxfp4/floor';
  return new EvaluationError(`there is no format '${format}': ${advice}`);
}

/**
 * The scheme written `ID` or `ID/RULE`, with any of `+hadamard` and `+search`, or a custom one written `custom:...`.
 * An MX format without a rule takes TOSA's, which is the one that a program can express.
 */
export function findScheme(
  written: string,
  { axis = -1, channel, custom, ownFormats = [] }: SchemeOptions = {},
): Scheme {
  const schemes = schemesFor({ axis, channel, custom, ownFormats });
  const exact = schemes.find((scheme) => schemeId(scheme) === written);
  if (exact) return exact;
  const [text, refinements] = splitRefinements(written.trim());
  if (/^custom:/i.test(text)) {
    const parsed = { ...parseCustom(text, ownFormats), ...refinements };
    const scheme = customScheme({ axis, ...parsed }, ownFormats);
    return { ...scheme, block: { ...scheme.block, channel }, format: customText({ axis: -1, ...parsed }) };
  }
  const [format = '', ...rest] = text.split('/');
  const rule = rest.length > 0 ? rest.join('/') : undefined;
  const siblings = schemes.filter((scheme) => scheme.format.toLowerCase() === format.toLowerCase());
  if (siblings.length === 0) throw unknownFormat(format, schemes);
  const found = siblings.find((scheme) => scheme.rule === (rule?.toLowerCase() ?? (scheme.rule && 'tosa')));
  if (!found) {
    const rules = siblings[0]!.rule ? `its rules are ${SCALE_RULES.join(', ')}` : 'it takes none';
    throw new EvaluationError(`the format '${format}' has no rule '${rule}': ${rules}`);
  }
  if (!refinementsText(refinements)) return found;
  if (!blockScaleFormat(found)) throw new EvaluationError(`the format '${format}' has no blocks to rotate or search`);
  return refine(found, refinements);
}
