// The ways in which kernels differ. A convention is one answer to each question that applies.
import { FLOAT_FORMATS, ROUNDING_MODES, SCALE_READINGS, SCALE_RULES } from '../../../formats';
import type { Format } from '../../../formats';
import { ROUNDING_TITLES } from '../options';
import type { KernelKind } from '../options';

/** The usual answer comes first. */
const ANSWERS = {
  output: ['codes', 'elements', 'reconstructed'],
  nibbles: ['low-first', 'high-first'],
  encoding: ['named', 'sibling'],
  rule: [...SCALE_RULES, 'nearest-log'],
  levels: ['two', 'one'],
  smallestScale: ['normal', 'subnormal'],
  division: ['reciprocal', 'divide'],
  reading: SCALE_READINGS,
  rounding: ROUNDING_MODES,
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
  nibbles: ['Nibble order', { 'low-first': 'low nibble first', 'high-first': 'high nibble first' }],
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
    },
  ],
  levels: ['Levels', { two: 'with a tensor scale', one: 'no tensor scale' }],
  smallestScale: ['Smallest scale', { normal: 'scales stop at 2^-6', subnormal: 'subnormal scales' }],
  division: ['Division', { reciprocal: 'times a reciprocal', divide: 'true division' }],
  reading: [
    'Scale reading',
    { value: 'scale read by value', exponent: 'scale read by exponent', nearest: 'scale read as nearest power of two' },
  ],
  rounding: ['Rounding', ROUNDING_TITLES],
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

/** The questions that a kernel of this kind and element leaves open. */
export function questionsFor(
  kind: KernelKind,
  element: Format,
  outputs: readonly Convention['output'][],
  inputsFitF32: boolean,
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
  const asked = Object.entries(ANSWERS).filter(([question]) => applies[question as Question]);
  const via = ANSWERS.via.filter((format) => format !== 'f32' || !inputsFitF32);
  return { ...Object.fromEntries(asked), output: outputs, via };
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
