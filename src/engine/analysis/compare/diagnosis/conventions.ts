// The ways in which kernels differ. A convention is one answer to each question that applies.
import { FLOAT_FORMATS, MX_BLOCK_SIZE, SCALE_READINGS, SCALE_RULES } from '../../../formats';
import type { Format } from '../../../formats';
import type { KernelKind } from '../options';
import type { Sample } from '../../../tensor/quantize';
import { NVFP4_BLOCK_SIZE, ROUNDING_TITLES } from '../../../tensor/quantize';

/** The usual answer comes first. */
const ANSWERS = {
  output: ['codes', 'elements', 'reconstructed'],
  nibbles: ['low-first', 'high-first', 'halves'],
  encoding: ['named', 'sibling'],
  rule: [...SCALE_RULES, 'nearest-log', 'nearest', 'nearest-even'],
  levels: ['two', 'one'],
  smallestScale: ['normal', 'subnormal'],
  division: ['reciprocal', 'divide'],
  reading: [...SCALE_READINGS, 'nearest-even'],
  rounding: [
    'to_nearest_even',
    'to_nearest_away',
    'ties-toward-zero',
    'ties-to-even-code',
    'toward_zero',
    'upward',
    'downward',
  ],
  overflow: ['saturate', 'overflow'],
  range: ['full', 'symmetric'],
  via: ['none', 'f16', 'bf16', 'f32'],
  subnormals: ['kept', 'flush-result', 'flush-input'],
  zero: ['signed', 'positive'],
} as const;

export type Question = keyof typeof ANSWERS;
export type Convention = { readonly [Q in Question]: (typeof ANSWERS)[Q][number] };
export type Questions = { readonly [Q in Question]?: readonly Convention[Q][] };

export const USUAL_CONVENTION = Object.fromEntries(
  Object.entries(ANSWERS).map(([question, [usual]]) => [question, usual]),
) as Convention;

const WORDING: { readonly [Q in Question]: readonly [title: string, answers: Record<Convention[Q], string>] } = {
  output: ['Output', { codes: 'bit patterns', elements: 'element values', reconstructed: 'values times their scale' }],
  nibbles: [
    'Nibble order',
    { 'low-first': 'low nibble first', 'high-first': 'high nibble first', halves: 'GGML’s nibble order' },
  ],
  encoding: ['FN or FNUZ', { named: '', sibling: '' }],
  rule: [
    'Scale rule',
    {
      floor: 'OCP floor rule',
      ceil: 'ceil rule',
      even: 'even rule',
      rceil: 'rceil rule',
      tosa: 'TOSA rule',
      'nearest-log': 'nearest in the log domain',
      nearest: 'nearest scale with ties up',
      'nearest-even': 'nearest scale with ties to the even byte',
    },
  ],
  levels: ['Levels', { two: 'with a tensor scale', one: 'no tensor scale' }],
  smallestScale: ['Smallest scale', { normal: 'scales stop at 2^-6', subnormal: 'subnormal scales' }],
  division: ['Division', { reciprocal: 'times a reciprocal', divide: 'true division' }],
  reading: [
    'Scale reading',
    {
      value: 'scale read by value',
      exponent: 'scale read by exponent',
      nearest: 'scale read as nearest power of two',
      'nearest-even': 'scale read as nearest power of two with ties to the even byte',
    },
  ],
  rounding: [
    'Rounding',
    { ...ROUNDING_TITLES, 'ties-toward-zero': 'ties toward zero', 'ties-to-even-code': 'ties to the even byte' },
  ],
  overflow: ['Saturation', { saturate: 'saturating', overflow: 'not saturating' }],
  range: ['Integer range', { full: 'full range', symmetric: 'symmetric range' }],
  via: ['Double rounding', { none: 'rounded once', f16: 'through f16', bf16: 'through bf16', f32: 'through f32' }],
  subnormals: [
    'Subnormals',
    { kept: 'subnormals kept', 'flush-result': 'flushed after rounding', 'flush-input': 'flushed before rounding' },
  ],
  zero: ['Negative zero', { signed: '-0 kept', positive: '-0 becomes +0' }],
};

/** The format with the same fields and the other use of its special codes: FN against FNUZ. */
function siblingOf(format: Format): Format | undefined {
  if (format.kind !== 'float' || !format.signed) return undefined;
  const isFnuz = format.specials === 'nan-negative-zero';
  const fields = `f8E${format.exponentBits}M${format.mantissaBits}`;
  const names = isFnuz ? [`${fields}FN`, fields] : [`${fields}FNUZ`];
  return names.map((name) => FLOAT_FORMATS.find((other) => other.name === name)).find(Boolean);
}

export const elementUnder = (element: Format, { encoding }: Convention): Format =>
  encoding === 'sibling' ? siblingOf(element)! : element;

export const questionTitle = (question: Question): string => WORDING[question][0];

export function answerTitle(element: Format, convention: Convention, question: Question): string {
  if (question === 'encoding') return elementUnder(element, convention).name;
  const answers: Readonly<Record<string, string>> = WORDING[question][1];
  return answers[convention[question]]!;
}

/** GGML packs each run of this many elements with its first half in the low nibbles and its second in the high ones. */
export const packedRunOf = (kind: KernelKind): number => (kind === 'nvfp4' ? NVFP4_BLOCK_SIZE : MX_BLOCK_SIZE);

/** The questions that a kernel of this kind and element leaves open. */
export function questionsFor(
  kind: KernelKind,
  element: Format,
  outputs: readonly Convention['output'][],
  inputs: Sample['values'],
): Questions {
  const isFloat = element.kind === 'float';
  const applies: Record<Question, boolean> = {
    output: true,
    nibbles: element.bits === 4 && outputs.includes('codes'),
    encoding: siblingOf(element) !== undefined,
    rule: kind === 'mx',
    levels: kind === 'nvfp4',
    smallestScale: kind === 'nvfp4',
    division: kind === 'nvfp4',
    reading: kind === 'scaled' || kind === 'nvfp4',
    rounding: true,
    overflow: isFloat && element.specials !== 'finite',
    range: !isFloat && element.signed,
    via: true,
    subnormals: isFloat && element.hasSubnormals,
    zero: isFloat && element.hasNegativeZero,
  };
  // Without a mantissa, as in E8M0, ties to even go up, and an even code is another matter.
  const isPowerOfTwo = isFloat && element.mantissaBits === 0;
  const inputsFitF32 = inputs.every((x) => Object.is(Math.fround(x), x));
  const leftOut = new Set([
    isPowerOfTwo ? 'to_nearest_even' : 'ties-to-even-code',
    !element.signed && 'downward',
    // Going through the element's own format is rounding once.
    FLOAT_FORMATS.find((format) => format === element)?.name,
    inputsFitF32 && 'f32',
    inputs.length % packedRunOf(kind) !== 0 && 'halves',
  ]);
  const asked = Object.entries(ANSWERS)
    .filter(([question]) => applies[question as Question])
    .map(([question, answers]) => [question, answers.filter((answer) => !leftOut.has(answer))]);
  return { ...(Object.fromEntries(asked) as Questions), output: outputs };
}

export const askedOf = (questions: Questions): Question[] => Object.keys(questions) as Question[];

/** `convention` with each answer to one question, its own included. */
export function variations(questions: Questions, convention: Convention, question: Question): Convention[] {
  const answers: readonly string[] = questions[question] ?? [];
  return answers.map((answer) => ({ ...convention, [question]: answer }));
}

export function allConventions(questions: Questions): Convention[] {
  return askedOf(questions).reduce(
    (partial, question) => partial.flatMap((convention) => variations(questions, convention, question)),
    [USUAL_CONVENTION],
  );
}

export const departuresOf = (questions: Questions, convention: Convention): Question[] =>
  askedOf(questions).filter((question) => convention[question] !== questions[question]![0]);
