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

interface Spelling {
  readonly name: string;
  readonly words: readonly string[];
  readonly letters: string;
  /** The name without its dialect. */
  readonly stem: string;
}

function spellingOf(name: string): Spelling {
  const words = name.toLowerCase().split(/[._]/);
  return { name, words, letters: words.join(''), stem: name.slice(dialectOf(name).length + 1) };
}

/** A file in another dialect has thousands of unknown ops, so the known names are taken apart only once. */
const spellings = new WeakMap<object, readonly Spelling[]>();

function spellingsOf(ops: ReadonlyMap<string, unknown> | undefined): readonly Spelling[] {
  if (!ops) return [];
  if (!spellings.has(ops)) spellings.set(ops, Array.from(ops.keys(), spellingOf));
  return spellings.get(ops)!;
}

function isMisspellingOf({ words: given, letters }: Spelling, { words: wanted, letters: right }: Spelling): boolean {
  if (letters === right) return true;
  if (given.length !== wanted.length || Math.abs(letters.length - right.length) > 1) return false;
  const [place, another] = [...wanted.keys()].filter((i) => wanted[i] !== given[i]);
  return another === undefined && isSlip(given[place!]!, wanted[place!]!);
}

/** `span` holds the name, without any quotes. */
export function adviseOnUnknownOp(
  { ops, absentOps }: Pick<Release, 'ops' | 'absentOps'>,
  name: string,
  span: Span,
): Pick<Diagnostic, 'help' | 'remedies'> | undefined {
  const written = spellingOf(name);
  const near = (known: readonly Spelling[]): string[] =>
    known.filter((spelling) => isMisspellingOf(written, spelling)).map((spelling) => spelling.name);
  const [meant, rival] = absentOps?.has(name) ? [name] : [...near(spellingsOf(ops)), ...near(spellingsOf(absentOps))];
  if (meant === undefined || rival !== undefined) {
    const namesakes = spellingsOf(ops)
      .filter(({ stem }) => stem === written.stem)
      .map((spelling) => spelling.name);
    return namesakes.length > 0
      ? { help: `Another dialect has an op of this name: ${namesakes.join(', ')}.` }
      : undefined;
  }
  const releases = absentOps?.get(meant);
  if (releases) return { help: `This release has no ${meant}. It is in ${releases.join(' and ')}.` };
  return {
    help: `This looks like a misspelling of ${meant}.`,
    remedies: [{ kind: 'edit', title: `Write ${meant}`, edits: [{ span, text: meant }] }],
  };
}

/** The name of an op in generic form, within its quotes. */
export const withinQuotes = ({ start, end }: Span): Span => ({ start: start + 1, end: end - 1 });
