// What `#` attributes and `!` types have in common: aliases, `dialect.name<...>` and `dialect<name...>`.
import { LIMITS } from '../../ir';
import type { Attribute, Span, Type } from '../../ir';
import { ParseFailure } from './cursor';
import type { Cursor } from './cursor';

const CLOSER_OF: Readonly<Record<string, string>> = { '<': '>', '(': ')', '[': ']', '{': '}' };
const OPENER_OF: Readonly<Record<string, string>> = { '>': '<', ')': '(', ']': '[', '}': '{' };

/** The offset past the bracket that matches the one at `start`. */
export function endOfBrackets(cursor: Cursor, start: number): number {
  const open: string[] = [];
  let offset = start;
  cursor.seek(start);
  do {
    const character = offset < cursor.limit ? cursor.source[offset]! : undefined;
    const innermost = open.at(-1);
    if (character === undefined || (OPENER_OF[character] && OPENER_OF[character] !== innermost)) {
      cursor.fail(`unbalanced '${innermost}' character in pretty dialect name`);
    }
    if (character === '"') {
      cursor.seek(offset);
      if (cursor.kind === 'bad-token') cursor.fail('');
      offset = cursor.end - 1;
    } else if (character === '-' && cursor.source[offset + 1] === '>') offset++;
    else if (CLOSER_OF[character]) open.push(character);
    else if (OPENER_OF[character]) open.pop();
    offset++;
  } while (open.length > 0);
  return offset;
}

export interface DialectSymbol {
  readonly dialect: string;
  /** As written, with its `#` or `!`. */
  readonly text: string;
  readonly span: Span;
}

function resolveAlias(cursor: Cursor): Attribute | Type {
  const { span } = cursor;
  const name = cursor.take();
  const alias = cursor.index.aliases.get(name);
  if (cursor.damagedAliases.has(name)) throw new ParseFailure([]);
  if (!alias) {
    cursor.failMissing(`undefined symbol alias id '${name.slice(1)}'`, {
      help: `An alias must be defined at the top level before its first use: ${name} = ...`,
    });
  }
  alias.uses.push(span);
  const { length, depth } = cursor.aliasSizes.get(name)!;
  cursor.descend(depth);
  cursor.depth -= depth;
  cursor.expansion += length;
  if (cursor.expansion > LIMITS.sourceLength) {
    cursor.failLimit('the text that these aliases stand for', `${LIMITS.sourceLength / 2 ** 20} MB`);
  }
  return alias.value;
}

/** Reads an alias, or hands `read` the cursor at the name that follows the dialect. */
export function parseDialectSymbol<Result extends Attribute | Type>(
  cursor: Cursor,
  read: (cursor: Cursor, symbol: DialectSymbol) => Result,
): Result {
  const { start, end: nameEnd, text: name, prefix } = cursor;
  const dot = name.indexOf('.');
  const hasBody = nameEnd < cursor.limit && cursor.source[nameEnd] === '<';
  if (dot < 0 && !hasBody) return resolveAlias(cursor) as Result;
  const end = hasBody ? endOfBrackets(cursor, nameEnd) : nameEnd;
  cursor.seek(dot < 0 ? nameEnd + 1 : start + dot + 1);
  cursor.prefix = '';
  const dialect = name.slice(1, dot < 0 ? undefined : dot);
  const result = read(cursor, { dialect, text: cursor.source.slice(start, end), span: { start, end } });
  cursor.prefix = prefix;
  cursor.seek(end);
  return result;
}
