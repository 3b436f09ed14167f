// What to say of an op that a release lacks. A name that is near another is often a different op, such as argmin or
// sqrt, so only the slips of a typist are offered as fixes.
import { dialectOf } from '../ir';
import type { Diagnostic, Span } from '../ir';
import type { Release } from './release';

const SHORTEST_WITH_INNER_SLIP = 4;
const SHORTEST_WITH_SLIP_AT_END = 5;

/**
 * Two letters swapped, one doubled or not, or one wrong, missing or extra. A word's first letter, its digits and the end
 * of a short word carry meaning, as in rsqrt, conv3d and tanh.
 */
function isSlip(written: string, word: string): boolean {
  const [shorter, longer] = [written, word].sort((a, b) => a.length - b.length) as [string, string];
  let at = 0;
  while (at < shorter.length && shorter[at] === longer[at]) at++;
  const isAtEnd = at === longer.length - 1;
  const isInner = at > 0 && !isAtEnd && written.length >= SHORTEST_WITH_INNER_SLIP && !/\d/.test(longer[at]!);
  if (shorter.length === longer.length) {
    const swapped = shorter.slice(0, at) + shorter[at + 1] + shorter[at] + shorter.slice(at + 2);
    return swapped === longer || (isInner && shorter.slice(at + 1) === longer.slice(at + 1));
  }
  if (shorter.slice(at) !== longer.slice(at + 1) || /\d/.test(longer[at]!)) return false;
  return longer[at] === longer[at - 1] || isInner || (isAtEnd && longer.length >= SHORTEST_WITH_SLIP_AT_END);
}

const wordsOf = (name: string): string[] => name.toLowerCase().split(/[._]/);

function isMisspellingOf(written: string, name: string): boolean {
  const [given, wanted] = [wordsOf(written), wordsOf(name)];
  if (given.join('') === wanted.join('')) return true;
  const differing = wanted.flatMap((word, i) => (word === given[i] ? [] : i));
  return (
    given.length === wanted.length && differing.length === 1 && isSlip(given[differing[0]!]!, wanted[differing[0]!]!)
  );
}

const stemOf = (name: string): string => name.slice(dialectOf(name).length + 1);

/** `span` holds the name, without any quotes. */
export function adviseOnUnknownOp(
  { ops, absentOps = new Map() }: Pick<Release, 'ops' | 'absentOps'>,
  name: string,
  span: Span,
): Pick<Diagnostic, 'help' | 'remedies'> | undefined {
  const names = [...ops.keys(), ...absentOps.keys()];
  const [meant, rival] = absentOps.has(name) ? [name] : names.filter((known) => isMisspellingOf(name, known));
  if (meant === undefined || rival !== undefined) {
    const namesakes = [...ops.keys()].filter((known) => stemOf(known) === stemOf(name));
    return namesakes.length > 0
      ? { help: `Another dialect has an op of this name: ${namesakes.join(', ')}.` }
      : undefined;
  }
  const releases = absentOps.get(meant);
  if (releases) return { help: `This release has no ${meant}. It is in ${releases.join(' and ')}.` };
  return {
    help: `This looks like a misspelling of ${meant}.`,
    remedies: [{ kind: 'edit', title: `Write ${meant}`, edits: [{ span, text: meant }] }],
  };
}

/** The name of an op in generic form, within its quotes. */
export const withinQuotes = ({ start, end }: Span): Span => ({ start: start + 1, end: end - 1 });
