import type { RoundingStep, SumStep, TraceStep } from '../../engine/api';
import {
  decode,
  describeRule,
  findFormat,
  isFiniteExact,
  printApproximate,
  printStored,
  subtractExact,
  toDecimal,
} from '../../engine/formats';
import type { Decimal, Exact, RoundingRule } from '../../engine/formats';
import { plural, printCount } from '../ui';
import type { Tone } from '../ui';
import { DIGITS, printExact } from './print';

const SIGNS = { add: '+', subtract: '−', multiply: '×', divide: '÷' };
const ORDINARY_RULES: readonly RoundingRule[] = ['nearest', 'tie-to-even', 'tie-away', 'directed'];

export interface StepWords {
  /** What was computed. */
  readonly formula: string;
  /** How it was rounded, in a word or two. */
  readonly verdict: string;
  readonly tone: Tone;
  readonly sentence: string;
}

/** In full if that is short. Otherwise a few digits keep the formula on one line, and the number line has the rest. */
function inFormula(x: Exact): Decimal {
  const full = toDecimal(x, DIGITS);
  return full.isExact ? full : toDecimal(x, 6);
}

function formulaOf({ operation, exact, formatName, code }: RoundingStep): string {
  if (!operation) return `${printExact(exact)} → ${printStored(findFormat(formatName)!, code)}`;
  const numbers = [exact, operation.a, operation.b, operation.addend ?? 0].map(inFormula);
  const [result, a, b, addend] = numbers.map(({ text }, i) => (i > 1 && text.startsWith('-') ? `(${text})` : text));
  const fused = operation.addend === undefined ? '' : ` + ${addend}`;
  return `${a} ${SIGNS[operation.operator]} ${b}${fused} ${numbers.every(({ isExact }) => isExact) ? '=' : '≈'} ${result}`;
}

function roundingWords(step: RoundingStep): StepWords {
  const { formatName, rule, mode } = step;
  const { label, sentence } = describeRule(findFormat(formatName)!, rule);
  return {
    formula: formulaOf(step),
    verdict: rule === 'directed' ? mode.replace('_', ' ') : label,
    tone: rule === 'exact' ? 'neutral' : ORDINARY_RULES.includes(rule) ? 'info' : 'warning',
    sentence,
  };
}

function sumVerdict(step: SumStep): Omit<StepWords, 'formula'> {
  const { formatName, total, exact, isExact, absorbed, stuck, notFinite } = step;
  const format = findFormat(formatName)!;
  const truth = `The exact sum is ${printExact(exact)}`;
  if (notFinite) {
    const { term, step: addition } = notFinite;
    const result = printStored(format, addition.code);
    const verdict = Number.isNaN(decode(format, addition.code)) ? 'NaN' : 'infinite';
    return {
      verdict,
      tone: 'warning',
      sentence: `Term ${printCount(term)} makes the sum ${result}: ${formulaOf(addition)}. ${truth}.`,
    };
  }
  if (stuck) {
    const how = stuck.step.rule === 'tie-to-even' ? 'is a tie, and rounds back to even' : 'rounds back';
    const sentence = `The sum sticks at ${printExact(total)} after ${plural(stuck.term - 1, 'term')}: ${formulaOf(stuck.step)} ${how}. ${truth}.`;
    return { verdict: 'stuck', tone: 'warning', sentence };
  }
  if (isExact)
    return {
      verdict: step.model ? `${step.model.sums}, exact` : 'exact',
      tone: 'neutral',
      sentence: 'This is the exact sum of the terms.',
    };
  if (format.kind === 'integer')
    return { verdict: 'wrapped', tone: 'warning', sentence: `${truth}, which does not fit.` };
  const error = isFiniteExact(exact) ? `, so the error is ${printApproximate(subtractExact(total, exact), 3)}` : '';
  const lost = absorbed > 0 ? ` ${plural(absorbed, 'term')} left the sum unchanged.` : '';
  return { verdict: step.model?.sums ?? 'rounded each term', tone: 'info', sentence: `${truth}${error}.${lost}` };
}

export const termNoun = ({ hasProducts, roundedInnerSums }: SumStep): string =>
  roundedInnerSums !== undefined ? 'scaled block' : hasProducts ? 'product' : 'term';

function sumWords(step: SumStep): StepWords {
  const { terms, total, roundedInnerSums: rounded } = step;
  const words = sumVerdict(step);
  const inner =
    rounded === undefined
      ? ''
      : ` Each block's products are summed first${rounded > 0 ? `; ${printCount(rounded)} of those sums lost bits too` : ', here without error'}.`;
  const { text, isExact } = toDecimal(total, DIGITS);
  return {
    ...words,
    formula: `sum of ${plural(terms, termNoun(step))} ${isExact ? '=' : '≈'} ${text}`,
    sentence: words.sentence + inner,
  };
}

export const wordsFor = (step: TraceStep): StepWords => (step.kind === 'sum' ? sumWords(step) : roundingWords(step));
