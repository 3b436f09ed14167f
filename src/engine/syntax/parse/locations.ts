// Locations are checked and then dropped: errors point at the text itself.
import type { Cursor } from './cursor';
import { parseAttribute } from './attributes';

function parseLineAndColumn(cursor: Cursor): void {
  const integer = (what: string): void =>
    cursor.expect('integer-literal', `expected integer ${what} number in FileLineColRange`);
  integer('line');
  if (!cursor.accept(':')) return;
  integer('column');
  if (!cursor.accept('to')) return;
  cursor.accept('integer-literal');
  cursor.expect(':', 'expected either integer or `:` post `to` in FileLineColRange');
  integer('column');
}

function parseCallSite(cursor: Cursor): void {
  cursor.expect('(', "expected '(' in callsite location");
  parseInstance(cursor);
  cursor.expect('at', "expected 'at' in callsite location");
  parseInstance(cursor);
  cursor.expect(')', "expected ')' in callsite location");
}

function parseFused(cursor: Cursor): void {
  if (cursor.accept('<')) {
    parseAttribute(cursor);
    cursor.expect('>', "expected '>' after fused location metadata");
  }
  cursor.list('[', () => parseInstance(cursor), ' in fused location');
}

function parseInstance(cursor: Cursor): void {
  cursor.descend();
  if (cursor.kind === 'hash-id') parseAttribute(cursor);
  else if (cursor.accept('callsite')) parseCallSite(cursor);
  else if (cursor.accept('fused')) parseFused(cursor);
  else if (!cursor.accept('string-literal')) cursor.expect('unknown', 'expected location instance');
  else if (cursor.accept(':')) parseLineAndColumn(cursor);
  else if (cursor.accept('(')) {
    parseInstance(cursor);
    cursor.expect(')', "expected ')' after child location of NameLoc");
  }
  cursor.depth--;
}

/** Reads what follows `loc` in an attribute. */
export function parseInlineLocation(cursor: Cursor): void {
  cursor.expect('(', "expected '(' in inline location");
  parseInstance(cursor);
  cursor.expect(')', "expected ')' in inline location");
}

/** Reads the `loc(...)` that may follow an op or an argument. There alone, an alias may be defined further down. */
export function skipTrailingLocation(cursor: Cursor): void {
  if (!cursor.accept('loc')) return;
  cursor.expect('(', "expected '(' in location");
  if (cursor.kind === 'hash-id' && !cursor.text.includes('.')) {
    cursor.locationAliasUses.push(cursor.span);
    cursor.next();
  } else parseInstance(cursor);
  cursor.expect(')', "expected ')' in location");
}
