// A verdict in words, alike in the page, in Markdown and on the command line. The page imports this file.
import { commentsOf } from '../export/comments';
import type { Counterexample, CounterexampleInput, DiffVerdict, DifferenceKind, ShownElement } from './verdict';

export const KIND_TITLES: Readonly<Record<DifferenceKind, string>> = {
  tie: 'Ties',
  other: 'Other values',
  subnormal: 'Subnormals',
  overflow: 'Overflow',
  undefined: 'Undefined in the second',
  nan: 'NaN',
  'zero-sign': 'Sign of zero',
};

const count = (number: number): string => number.toLocaleString('en');
const inputs = (number: number): string => `${count(number)} ${number === 1 ? 'input' : 'inputs'}`;

/** One sentence, with all that weakens it. */
export function headlineOf(verdict: DiffVerdict): string {
  if (verdict.verdict === 'not-comparable') return `Not comparable: ${verdict.reason}.`;
  const { tried, leftOut, exhaustive, conditions, bits } = verdict;
  const where = conditions.length > 0 ? `, where ${conditions.join(', and ')}` : '';
  if (verdict.verdict === 'differs')
    return `Differs for ${count(verdict.differing)} of the ${inputs(tried)}${exhaustive ? '' : ' that were tried'}${where}.`;
  if (verdict.verdict === 'none-found')
    return `No difference found in ${inputs(tried)}${exhaustive ? '' : `, out of 2^${bits}`}${where}. This is no proof.`;
  if (leftOut > 0) return `Same wherever the first is defined: all ${inputs(tried)} were tried${where}.`;
  return `Same for ${tried === 1 ? 'the only input' : `all ${inputs(tried)}`}${where}.`;
}

/** Sentences on what was tried. */
export function detailsOf(verdict: DiffVerdict): string[] {
  if (verdict.verdict === 'not-comparable') return [];
  const { leftOut, leftOutReasons, byElement, notes } = verdict;
  return [
    byElement &&
      'Each result element depends only on matching input elements, so an input here is one element of each argument.',
    leftOut > 0 &&
      `The first function is undefined for ${inputs(leftOut)}, which ${leftOut === 1 ? 'is' : 'are'} left out: ${leftOutReasons.join('; ')}.`,
    ...notes,
  ].filter((sentence) => sentence !== false);
}

export const printPlace = ({ at }: ShownElement): string => (at.length > 0 ? `[${at.join(', ')}]` : '');

export const printShown = (element: ShownElement): string =>
  element.undefined === undefined ? `${element.value} (${element.bits})` : `undefined (${element.undefined})`;

export const printRest = ({ rest }: CounterexampleInput): string | undefined =>
  rest && (rest === 'not listed' ? 'the other elements are not listed' : `all other elements are ${rest}`);

/** Each line is a name and what it is. */
export function counterexampleLines(example: Counterexample, labels: readonly [string, string]): string[] {
  const given = example.inputs.flatMap((input) => [
    ...input.elements.map((element) => `${input.name}${printPlace(element)} = ${printShown(element)}`),
    ...(input.rest ? [`${input.name}: ${printRest(input)}`] : []),
  ]);
  const place =
    example.result > 0 || example.before.at.length > 0
      ? ` at result ${example.result}${printPlace(example.before)}`
      : '';
  return [
    ...given,
    ...[example.before, example.after].map((element, i) => `${labels[i]} gives ${printShown(element)}${place}`),
  ];
}

/** Which pass made the first difference of a dump, if the pair that shows it says. */
export function blamePasses(passes: readonly string[] | undefined): string | undefined {
  if (!passes || passes.length === 0) return undefined;
  return `The first pass that changed a result is ${passes.length > 1 ? 'one of ' : ''}${passes.join(', ')}.`;
}

/** The comment above a counterexample that is saved as a test. */
export const headingOfTest = (example: Counterexample, labels: readonly [string, string]): string =>
  commentsOf(['This checks the first of two functions that differ here:', ...counterexampleLines(example, labels)]);
