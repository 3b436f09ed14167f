// A block format of the user's choosing, and the text in which a command line or a plan gives it.
import {
  E8M0,
  F16,
  FLOAT_FORMATS,
  MXINT8,
  MX_BLOCK_SIZE,
  MX_ELEMENT_FORMATS,
  ROUNDING_MODES,
  SCALE_RULES,
  defineFloat,
  findFormat,
  integerFormat,
  isWholeFormat,
} from '../../formats';
import type { FloatFields, FloatFormat, Format } from '../../formats';
import { EvaluationError } from '../tensor';
import {
  FLOAT_SCALE_RULES,
  LARGEST_BLOCK,
  MOST_TILE_ROWS,
  NF4_NAME,
  RULE_TITLES,
  refinementTitles,
  refinementsText,
} from './choices';
import type { CustomBlockFormat } from './choices';
import { placeScheme } from './scheme';
import type { FloatScaling, Scaling, Scheme } from './scheme';

type Element = Pick<Scheme, 'element' | 'codebook'>;

/** QLoRA's quantiles of the normal distribution, as bitsandbytes publishes them. Each is an f32. */
export const NF4: Element = {
  element: integerFormat(4, false),
  codebook: {
    name: NF4_NAME,
    values: [
      -1, -0.6961928009986877, -0.5250730514526367, -0.39491748809814453, -0.28444138169288635, -0.18477343022823334,
      -0.09105003625154495, 0, 0.07958029955625534, 0.16093020141124725, 0.24611230194568634, 0.33791524171829224,
      0.44070982933044434, 0.5626170039176941, 0.7229568362236023, 1,
    ],
  },
};

export const floatScaling = (format: FloatFormat): FloatScaling => ({
  kind: 'float',
  format,
  rule: 'nearest',
  twoLevel: false,
});

function refuse(reason: string): never {
  throw new EvaluationError(reason);
}

export function requireFormatNamed(name: string, ownFormats: readonly FloatFields[] = []): Format {
  const own = ownFormats.find((fields) => fields.name === name);
  return findFormat(name) ?? (own && defineFloat(own)) ?? refuse(`there is no format named '${name}'`);
}

/** Codes of more bits than this are not packed. */
const WIDEST_CODE = 32;

function elementNamed(name: string, ownFormats: readonly FloatFields[]): Element {
  if (name === NF4_NAME && !ownFormats.some((own) => own.name === name)) return NF4;
  const element = requireFormatNamed(name, ownFormats);
  if (element.bits > WIDEST_CODE) refuse(`an element has at most ${WIDEST_CODE} bits, and ${name} has ${element.bits}`);
  return element.max > 0 ? { element } : refuse(`${name} has no positive value, so it cannot be an element`);
}

function scalingOf(custom: CustomBlockFormat, { element, codebook }: Element, format: Format): Scaling {
  const { rule, twoLevel, zeroPoint } = custom;
  const isFloatRule = rule === 'nearest' || rule === 'up';
  if (zeroPoint && (codebook || !isWholeFormat(element))) refuse('a zero point needs an integer element, such as i4');
  if (format === E8M0 && (zeroPoint || codebook)) {
    refuse(`${codebook?.name ?? 'a zero point'} needs a scale with a mantissa, such as f16`);
  }
  if (format === E8M0 && !isFloatRule) return { kind: 'power-of-two', rule };
  if (format !== E8M0 && format.kind === 'float' && isFloatRule)
    return { kind: 'float', format, rule, twoLevel, zeroPoint };
  return refuse(`the rule '${rule}' does not apply to a scale of type ${format.name}`);
}

const isFromOneTo = (most: number, count: number): boolean => Number.isInteger(count) && count >= 1 && count <= most;

export function customScheme(custom: CustomBlockFormat, ownFormats: readonly FloatFields[]): Scheme {
  const { size, axis, rounding, headroom, seed, hadamard, search } = custom;
  const lines = size === 'row' ? 1 : (custom.lines ?? 1);
  if (size !== 'row' && !isFromOneTo(LARGEST_BLOCK, size)) refuse(`a block holds from 1 to ${LARGEST_BLOCK} values`);
  if (!isFromOneTo(MOST_TILE_ROWS, lines)) refuse(`a tile has from 1 to ${MOST_TILE_ROWS} rows`);
  if (!(headroom > 0 && headroom <= 1)) refuse('the headroom is a share above 0 and at most 1, such as 0.75');
  const element = elementNamed(custom.element, ownFormats);
  if (element.codebook && rounding !== 'to_nearest_even') refuse(`${custom.element} is only rounded to nearest`);
  const variant = [
    `${lines > 1 ? `${lines}x${size}` : size} × ${custom.element}`,
    RULE_TITLES[custom.rule],
    ...(custom.zeroPoint ? ['zero point'] : []),
    ...refinementTitles(custom),
  ];
  const scheme: Scheme = {
    format: 'custom',
    rule: null,
    title: 'Custom',
    variant: variant.join(', '),
    family: 'custom',
    ...element,
    scaling: scalingOf(custom, element, requireFormatNamed(custom.scale, ownFormats)),
    block: { size, axis, lines },
    rounding,
    headroom,
    seed,
    hadamard,
    search,
  };
  return placeScheme(scheme, { axis });
}

/** `parseCustom` reads this back. The block, the scale and the rule are always written. */
export function customText(custom: CustomBlockFormat): string {
  const { element, size, lines = 1, scale, rule, axis, rounding, seed, headroom } = custom;
  const parts = [
    `custom:${element}`,
    `block=${lines > 1 && size !== 'row' ? `${lines}x` : ''}${size}`,
    `scale=${scale}`,
    `rule=${rule}`,
    axis !== -1 && `axis=${axis}`,
    custom.twoLevel && scale !== E8M0.name && 'tensor-scale',
    custom.zeroPoint && 'zero-point',
    rounding !== 'to_nearest_even' && `rounding=${rounding}`,
    rounding === 'stochastic' && seed !== 0 && `seed=${seed}`,
    headroom !== 1 && `headroom=${headroom}`,
  ];
  return parts.filter(Boolean).join(':') + refinementsText(custom);
}

type Fields = Partial<CustomBlockFormat>;

const inAnyCase = <Word extends string>(words: readonly Word[], text: string): Word | undefined =>
  words.find((word) => word.toLowerCase() === text.toLowerCase());

const formatName = (text: string): string =>
  inAnyCase(
    [...FLOAT_FORMATS, MXINT8].map(({ name }) => name),
    text,
  ) ?? text.toLowerCase().replace(/^(u?)int/, '$1i');

const RULES = [...SCALE_RULES, ...FLOAT_SCALE_RULES];
const ROUNDINGS = [...ROUNDING_MODES, 'stochastic'] as const;

/** A setting's values in words, and what it makes of one; nothing, if that is not among them. */
type Setting = readonly [values: string, read: (value: string) => Fields | false | null | undefined];

const SETTINGS = new Map<string, Setting>([
  [
    'block',
    [
      'a size such as 32, a tile such as 16x16, or row',
      (value) => {
        const found = /^(?:(\d+)x)?(\d+)$/.exec(value);
        return value === 'row' ? { size: 'row' } : found && { lines: Number(found[1] ?? 1), size: Number(found[2]) };
      },
    ],
  ],
  [
    'scale',
    [
      'a float type such as f16',
      (value) => findFormat(formatName(value))?.kind === 'float' && { scale: formatName(value) },
    ],
  ],
  ['rule', [RULES.join(', '), (value) => inAnyCase(RULES, value) && { rule: inAnyCase(RULES, value) }]],
  [
    'axis',
    [
      'a whole number, or flat',
      (value) => (value === 'flat' ? { axis: value } : /^-?\d+$/.test(value) && { axis: Number(value) }),
    ],
  ],
  ['tensor-scale', ['no value', (value) => value === '' && { twoLevel: true }]],
  ['zero-point', ['no value', (value) => value === '' && { zeroPoint: true }]],
  [
    'rounding',
    [ROUNDINGS.join(', '), (value) => inAnyCase(ROUNDINGS, value) && { rounding: inAnyCase(ROUNDINGS, value) }],
  ],
  ['seed', ['a whole number', (value) => /^\d{1,10}$/.test(value) && { seed: Number(value) }]],
  [
    'headroom',
    [
      'a share such as 0.75 or 16/17',
      (value) => {
        const found = /^([\d.e-]+)(?:\/(\d+))?$/.exec(value);
        return found && { headroom: Number(found[1]) / Number(found[2] ?? 1) };
      },
    ],
  ],
]);

function readSettings(parts: readonly string[]): Fields {
  const [fields, seen] = [{}, new Set<string>()];
  for (const part of parts) {
    const [name = '', ...value] = part
      .toLowerCase()
      .split('=')
      .map((word) => word.trim());
    const [values, read] =
      SETTINGS.get(name) ??
      refuse(`a custom format has no setting '${name}': it has ${[...SETTINGS.keys()].join(', ')}`);
    if (seen.has(name)) refuse(`the custom format gives '${name}' twice`);
    seen.add(name);
    Object.assign(fields, read(value.join('=')) || refuse(`'${part}' is not understood: ${name} takes ${values}`));
  }
  return fields;
}

/** Reads `custom:ELEMENT[:SETTING]...`. Without an axis of its own, the format follows the comparison's. */
export function parseCustom(
  text: string,
  ownFormats: readonly FloatFields[],
): Omit<CustomBlockFormat, 'axis'> & Fields {
  const rest = text.slice(text.indexOf(':') + 1);
  // An own format's name may hold a colon.
  const ownNames = ownFormats.map(({ name }) => name).filter((name) => `${rest}:`.startsWith(`${name}:`));
  const own = ownNames.toSorted((a, b) => b.length - a.length)[0];
  const [first = '', ...parts] = rest.slice(own?.length).split(':');
  const element = own ?? formatName(first.trim());
  if (!element || first.includes('=')) refuse('a custom format starts with its element, as in custom:i4:block=64');
  const fields = readSettings(parts);
  const isMx = MX_ELEMENT_FORMATS.some(({ name }) => name === element);
  const wantsPowerOfTwo = fields.rule ? SCALE_RULES.some((rule) => rule === fields.rule) : isMx && !fields.twoLevel;
  const scale = fields.scale ?? (wantsPowerOfTwo ? E8M0 : F16).name;
  if (fields.twoLevel && scale === E8M0.name)
    refuse('a tensor scale needs a block scale with a mantissa, such as f8E4M3FN');
  const rule = scale === E8M0.name ? 'tosa' : 'nearest';
  return {
    element,
    size: MX_BLOCK_SIZE,
    scale,
    rule,
    twoLevel: false,
    rounding: 'to_nearest_even',
    headroom: 1,
    seed: 0,
    ...fields,
  };
}
