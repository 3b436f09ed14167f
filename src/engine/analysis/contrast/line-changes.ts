// Which lines two texts do not share.
import { diffArrays } from 'diff';

export interface LineChange {
  readonly side: 'before' | 'after';
  /** Counted from 1, in its own text. */
  readonly line: number;
  /** The line in pieces, cut short if it is long. Those at odd places are what changed. */
  readonly pieces: readonly string[];
}

/** Past this many changes, all that lies between the first and the last counts as changed. */
const MOST_EDITS = 1000;
const LONGEST_SHOWN = 240;
const LEAD = 40;

interface Hunk {
  readonly removed: number[];
  readonly added: number[];
}

/** What a longest common subsequence leaves out, as runs of indices. */
function hunksOf(before: readonly string[], after: readonly string[]): Hunk[] {
  let [start, endBefore, endAfter] = [0, before.length, after.length];
  while (start < endBefore && start < endAfter && before[start] === after[start]) start++;
  while (endBefore > start && endAfter > start && before[endBefore - 1] === after[endAfter - 1])
    [endBefore, endAfter] = [endBefore - 1, endAfter - 1];
  const [removed, added] = [before.slice(start, endBefore), after.slice(start, endAfter)];
  const parts = diffArrays(removed, added, { maxEditLength: MOST_EDITS }) ?? [
    { count: removed.length, removed: true, added: false },
    { count: added.length, removed: false, added: true },
  ];
  const hunks: Hunk[] = [{ removed: [], added: [] }];
  let [i, j] = [start, start];
  for (const part of parts) {
    const hunk = hunks.at(-1)!;
    for (let k = 0; k < part.count; k++) {
      if (part.removed) hunk.removed.push(i++);
      else if (part.added) hunk.added.push(j++);
      else [i, j] = [i + 1, j + 1];
    }
    if (!part.removed && !part.added) hunks.push({ removed: [], added: [] });
  }
  return hunks.filter(({ removed, added }) => removed.length + added.length > 0);
}

/** Long lines are shown from just before the place where they part. */
function excerpt(line: string, other: string): string {
  if (line.length <= LONGEST_SHOWN) return line;
  let same = 0;
  while (same < line.length && line[same] === other[same]) same++;
  const from = same < LONGEST_SHOWN - LEAD ? 0 : same - LEAD;
  return (
    (from > 0 ? '…' : '') + line.slice(from, from + LONGEST_SHOWN) + (from + LONGEST_SHOWN < line.length ? '…' : '')
  );
}

/** The sizes of a shape are words of their own, so that a change of element type marks only that. */
const wordsOf = (text: string): string[] => text.match(/[\d?]+x|\w+|./gu) ?? [];

function piecesOf(line: string, other: string | undefined): string[] {
  if (other === undefined) return [excerpt(line, '')];
  const words = wordsOf(excerpt(line, other));
  const changed = new Set(hunksOf(words, wordsOf(excerpt(other, line))).flatMap(({ removed }) => removed));
  const pieces = [''];
  words.forEach((word, i) => {
    if (changed.has(i) === (pieces.length % 2 === 0)) pieces[pieces.length - 1] += word;
    else pieces.push(word);
  });
  return pieces;
}

/** The first `most` changes and the count of all. Indentation and line endings do not count. */
export function changedLines(before: string, after: string, most: number): { shown: LineChange[]; count: number } {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const lines = { before: linesOf(before), after: linesOf(after) };
  const changes = hunksOf(lines.before, lines.after).flatMap(({ removed, added }) =>
    Array.from({ length: Math.max(removed.length, added.length) }, (_, i) => ({ before: removed[i], after: added[i] })),
  );
  const shown = changes.slice(0, most).flatMap((pair) =>
    (['before', 'after'] as const).flatMap((side) => {
      const [index, opposite] = [pair[side], side === 'before' ? ('after' as const) : ('before' as const)];
      if (index === undefined) return [];
      return { side, line: index + 1, pieces: piecesOf(lines[side][index]!, lines[opposite][pair[opposite] ?? -1]) };
    }),
  );
  return { shown, count: changes.length };
}
