// The new side of a diff, without what its hunks show of the functions around the change.
import { CODE, FUNCTION, SEPARATOR, asComment, isBlank, opensProgram } from './pasted-lines';
import type { Cleaner } from './pasted-lines';

const HUNK = /^@@ .*@@/;
const HEADER =
  /^(?:diff --git |index [\da-f]+\.\.|--- \S|\+\+\+ \S|(?:(?:new|deleted) file|old|new) mode |(?:similarity index|(?:rename|copy) (?:from|to)|Binary files) |\\ No newline|@@ .*@@)/;
const ADDED_CODE = new RegExp(String.raw`^\+\s*${CODE}`);

/** How `git format-patch` begins each commit. */
export const PATCH_START = /^From [\da-f]{40,64} /;

interface Line {
  readonly text: string;
  readonly isAdded: boolean;
}

const codeOf = ({ text }: Line): string => text.replace(/"(?:[^"\\]|\\.)*"|\/\/.*/g, '').trim();

/** For each line that opens a brace, the last line that closes one of its braces; and the lines with a brace left over. */
function matchBraces(lines: readonly Line[]): { ends: Map<number, number>; unmatched: Set<number> } {
  const [ends, unmatched, open] = [new Map<number, number>(), new Set<number>(), [] as number[]];
  lines.forEach((line, i) => {
    for (const [brace] of codeOf(line).matchAll(/[{}]/g)) {
      if (brace === '{') open.push(i);
      else if (open.length > 0) ends.set(open.pop()!, i);
      else unmatched.add(i);
    }
  });
  return { ends, unmatched: new Set([...unmatched, ...open]) };
}

const isAlias = (line: Line): boolean => /^[#!][\w$-]+\s*=/.test(codeOf(line));
const changesAnOp = (line: Line): boolean => line.isAdded && !isAlias(line) && !/^(?:\}|return|)$/.test(codeOf(line));

/**
 * Whole functions stay. Of a function that the hunk cuts, the ops stay if the change is among them, as a fragment.
 * All else becomes comments.
 */
function keepWholeParts(lines: readonly Line[]): string[] {
  const { ends, unmatched } = matchBraces(lines);
  if (unmatched.size === 0) return lines.map(({ text }) => text);
  const parts: string[][] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    while (end < lines.length && !FUNCTION.test(lines[end]!.text)) end++;
    const part = lines.slice(start, end);
    const opening = FUNCTION.test(part[0]!.text) ? part.findIndex((line) => /[{}]$/.test(codeOf(line))) : -1;
    const isWhole = FUNCTION.test(part[0]!.text) && !unmatched.has(start + opening);
    if (isWhole) end = Math.max(start + opening, ends.get(start + opening) ?? start) + 1;
    const isChanged = part.slice(opening + 1).some(changesAnOp);
    const stays = (line: Line, i: number): boolean =>
      isWhole || isAlias(line) || (isChanged && i > opening && !unmatched.has(start + i));
    parts.push(lines.slice(start, end).map((line, i) => (stays(line, i) ? line.text : asComment(line.text))));
  }
  return parts.flat();
}

function withoutIndentation(lines: readonly string[]): readonly string[] {
  const first = lines.find((line) => HUNK.test(line.trimStart()) || ADDED_CODE.test(line.trimStart()));
  const indentation = first?.slice(0, first.length - first.trimStart().length) ?? '';
  return lines.map((line) => (line.startsWith(indentation) ? line.slice(indentation.length) : line));
}

const isMlirFile = (name: string): boolean => /\.mlir\b|\.ir$/i.test(name) || !/\.[a-z]\w*$/i.test(name);
const isOp = (line: string): boolean => /^\s*%/.test(line);

function newSide(lines: readonly string[], hasMargin: boolean): string[] {
  const firstHeader = lines.findIndex((line) => HEADER.test(line));
  const patchStart = lines.findIndex((line) => PATCH_START.test(line));
  const preamble = lines.slice(0, Math.max(0, patchStart >= 0 ? patchStart : firstHeader));
  const hasOwnCode = preamble.some((line) => /^\S/.test(line) && opensProgram(line));
  const parts = [hasOwnCode ? preamble : preamble.map(asComment)];
  let hunk: Line[] = [];
  let [isMlir, isMessage, isApart, hasCode, linesLeft] = [true, false, false, false, Infinity];
  const endHunk = (): void => {
    const kept = keepWholeParts(hunk);
    hunk = [];
    if (!kept.some((line) => isOp(line) || opensProgram(line))) return void parts.push(kept);
    // The names of two files, or of two fragments, may clash.
    const isFragment = !kept.some(opensProgram);
    parts.push(hasCode && (isApart || isFragment) ? [SEPARATOR] : [], kept);
    [hasCode, isApart] = [true, isFragment];
  };
  for (let i = preamble.length; i < lines.length; i++) {
    const line = lines[i]!;
    if (PATCH_START.test(line)) isMessage = true;
    else if (line.startsWith('diff --git ')) isMessage = false;
    if (isMessage || HEADER.test(line)) {
      if (!line.startsWith('\\')) endHunk();
      if (isMessage) parts.push([asComment(line)]);
      const file = /^\+\+\+ (\S+)/.exec(line)?.[1];
      if (file !== undefined) [isMlir, isApart] = [isMlirFile(file), true];
      if (HUNK.test(line)) linesLeft = Number(/ \+\d+,(\d+) /.exec(line)?.[1] ?? Infinity);
    } else if (/^-- ?$/.test(line) && /^\d+\.\d/.test(lines[i + 1] ?? '')) i++;
    else if (isMlir && !/^-(?!>)/.test(line)) {
      // A hunk's count is often wrong after an edit by hand, so it only tells prose from code that lost its margin.
      const isProse = linesLeft-- <= 0 && /^[A-Za-z]/.test(line) && !opensProgram(line);
      const text = isProse ? asComment(line) : line.replace(hasMargin ? /^[+ ]/ : /^\+/, '');
      hunk.push({ text, isAdded: line.startsWith('+') });
    }
  }
  endHunk();
  return parts.flat();
}

export const applyDiff: Cleaner = (pasted) => {
  const lines = withoutIndentation(pasted);
  const filled = lines.filter((line) => !isBlank(line));
  const hasHunk = lines.some((line) => HUNK.test(line));
  const isMostlyAdded = filled.filter((line) => line.startsWith('+')).length * 2 > filled.length;
  if (!hasHunk && !isMostlyAdded && !lines.some((line) => ADDED_CODE.test(line))) return undefined;
  return newSide(lines, hasHunk || lines.every((line) => /^(?:[ +-]|$)/.test(line)));
};
