// What there is to know of a type, in sentences.
import { MX_BLOCK_SIZE, findFormat, printApproximate } from '../formats';
import type { FloatFormat, Format, Specials } from '../formats';

const SPECIALS: Record<Specials, string> = {
  ieee: 'It has infinities and NaNs.',
  'nan-all-ones': 'It has no infinity; all exponent and mantissa bits set is NaN.',
  'nan-negative-zero': 'It has no infinity and no -0, whose code is NaN.',
  finite: 'It has no infinity and no NaN.',
};

const figure = (value: number): string => printApproximate(value, 6);

function floatFacts(format: FloatFormat): string[] {
  const { bits, signed, exponentBits, mantissaBits, bias, max, minNormal, minPositive, hasSubnormals } = format;
  const smallest = hasSubnormals ? `smallest subnormal ${figure(minPositive)}` : 'no zero';
  return [
    `Float of ${bits} bits: ${signed ? '1' : 'no'} sign, ${exponentBits} exponent (bias ${bias}), ${mantissaBits} mantissa.`,
    `Largest ${figure(max)}, smallest normal ${figure(minNormal)}, ${smallest}. ${SPECIALS[format.specials]}`,
  ];
}

export function formatFacts(format: Format): string[] {
  if (format.kind === 'float') return floatFacts(format);
  const { bits, minCode, maxCode, fractionBits } = format;
  const scaling = fractionBits > 0 ? `, each standing for itself divided by ${2 ** fractionBits}` : '';
  return [`Integer of ${bits} bits: ${minCode} to ${maxCode}${scaling}.`];
}

const NAMED_TYPES = new Map([
  ['tensor', 'An array of any rank. A ? is a size known only at run time, and * is an unknown rank.'],
  ['vector', 'An array of fixed sizes. A size in square brackets is scaled by the hardware.'],
  ['index', 'An integer for sizes and positions, of 64 bits here.'],
  ['i1', 'One bit: false or true.'],
  ['!tosa.shape', 'A list of that many sizes or offsets, known at compile time.'],
  [
    '!tosa.block_scaled',
    `An element that shares one power-of-two scale with its block: ${MX_BLOCK_SIZE} neighbours along the last dimension.`,
  ],
  ['!quant.uniform', 'A stored integer q that stands for scale × (q − zero point).'],
]);

/** `name` is a type as written, without its parameters. */
export function typeFacts(name: string): string[] {
  const named = NAMED_TYPES.get(name);
  if (named) return [named];
  const format = findFormat(name.replace(/^(?:!tosa\.mxint8|mxi8)$/, 'mxint8').replace(/^si/, 'i'));
  if (!format) return [];
  const signless = /^i\d/.test(name) ? ['It is signless: an op may read the same bits as unsigned.'] : [];
  return [...formatFacts(format), ...signless];
}
