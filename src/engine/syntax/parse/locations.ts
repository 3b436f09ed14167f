// Locations are checked, and only a name is kept of each: errors point at the text itself.
import type { Attribute, Location, Operation } from '../../ir';
import { unquote } from '../strings';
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

export const locationIn = (attribute: Attribute | undefined): Location =>
  (attribute?.kind === 'opaque' && attribute.location) || {};

const firstOf = (locations: readonly Location[]): Location => ({
  name: locations.find(({ name }) => name)?.name,
  position: locations.find(({ position }) => position)?.position,
});

function parseCallSite(cursor: Cursor): Location {
  cursor.expect('(', "expected '(' in callsite location");
  const callee = parseInstance(cursor);
  cursor.expect('at', "expected 'at' in callsite location");
  const caller = parseInstance(cursor);
  cursor.expect(')', "expected ')' in callsite location");
  return firstOf([callee, caller]);
}

function parseFused(cursor: Cursor): Location {
  if (cursor.accept('<')) {
    parseAttribute(cursor);
    cursor.expect('>', "expected '>' after fused location metadata");
  }
  const parts: Location[] = [];
  cursor.list('[', () => parts.push(parseInstance(cursor)), ' in fused location');
  return firstOf(parts);
}

function parseNameOrPosition(cursor: Cursor): Location {
  const name = unquote(cursor.take());
  if (cursor.accept(':')) {
    const { start } = cursor;
    parseLineAndColumn(cursor);
    const [line, column = 0] = cursor.source.slice(start, cursor.previousEnd).match(/\d+/g) ?? [];
    return { position: `${name.split(/[/\\]/).at(-1)}:${line}:${column}` };
  }
  if (cursor.accept('(')) {
    parseInstance(cursor);
    cursor.expect(')', "expected ')' after child location of NameLoc");
  }
  return { name };
}

function parseInstance(cursor: Cursor): Location {
  let location: Location = {};
  cursor.descend();
  if (cursor.kind === 'hash-id') location = locationIn(parseAttribute(cursor));
  else if (cursor.accept('callsite')) location = parseCallSite(cursor);
  else if (cursor.accept('fused')) location = parseFused(cursor);
  else if (cursor.at('string-literal')) location = parseNameOrPosition(cursor);
  else cursor.expect('unknown', 'expected location instance');
  cursor.depth--;
  return location;
}

/** Reads what follows `loc` in an attribute. */
export function parseInlineLocation(cursor: Cursor): Location {
  cursor.expect('(', "expected '(' in inline location");
  const location = parseInstance(cursor);
  cursor.expect(')', "expected ')' in inline location");
  return location;
}

export function setLocation(op: Operation | undefined, { name, position }: Location): void {
  if (op && (name || position)) op.location = name || position;
}

/** Reads the `loc(...)` that may follow an op or an argument. There alone, an alias may be defined further down. */
export function parseTrailingLocation(cursor: Cursor, op?: Operation): void {
  if (!cursor.accept('loc')) return;
  cursor.expect('(', "expected '(' in location");
  if (cursor.kind === 'hash-id' && !cursor.text.includes('.')) {
    cursor.locationAliasUses.push({ span: cursor.span, op });
    cursor.next();
  } else setLocation(op, parseInstance(cursor));
  cursor.expect(')', "expected ')' in location");
}
