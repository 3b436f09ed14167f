// After an error: finding where the next op starts, in text that may lack any bracket.
import type { Cursor } from './cursor';

const RESULT = String.raw`%[\w$.-]+(?::\d+)?`;
const STATEMENT = new RegExp(
  [
    String.raw`${RESULT}(?:\s*,\s*${RESULT})*\s*=\s*["a-zA-Z_]`,
    String.raw`"[\w$.]+"\s*\(`,
    String.raw`[a-zA-Z_]\w*\.[\w$.]+(?![\w$.]|\s*=)`,
    String.raw`(?:return|call|module)\b(?!\s*=)`,
    String.raw`\^[\w$.-]+\s*[(:]`,
    String.raw`[#!][\w$-]+\s*=`,
    String.raw`\{-#`,
  ].join('|'),
  'y',
);

export function atStatement({ source, start }: Cursor): boolean {
  STATEMENT.lastIndex = start;
  return STATEMENT.test(source);
}

/** The column of the current token, if it is the first of its line. */
export function indentation({ source, start, first }: Cursor): number | undefined {
  let offset = start;
  while (offset > first && ' \t'.includes(source[offset - 1]!)) offset--;
  return offset === first || '\r\n'.includes(source[offset - 1]!) ? start - offset : undefined;
}

/** Moves to what follows the statement that begins at `start`: another statement, or the `}` of the region around it. */
export function skipStatement(cursor: Cursor, start: number): void {
  cursor.seek(start);
  const ownIndentation = indentation(cursor) ?? 0;
  let [regions, dictionaries] = [0, 0];
  if (!cursor.at('{')) cursor.next();
  while (cursor.kind !== 'end-of-input') {
    const column = indentation(cursor);
    if (column !== undefined && atStatement(cursor)) {
      if (regions === 0 || (cursor.at('func.func') && column <= ownIndentation)) return;
      dictionaries = 0;
    }
    if (cursor.accept('{')) {
      if (atStatement(cursor)) regions++;
      else dictionaries++;
      continue;
    }
    if (cursor.kind === '}') {
      if (column !== undefined && column < ownIndentation) return;
      const continuesOp = /^\s*[:>]/.test(cursor.source.slice(cursor.end, cursor.end + 8));
      if (dictionaries > 0) dictionaries--;
      else if (regions > 0) regions--;
      else if (!continuesOp) return;
    }
    cursor.next();
  }
}
