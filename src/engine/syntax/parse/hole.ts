// An unknown op in custom form. Its syntax is not known, so it is read by its brackets: where it ends, which values it
// names, and what its last types suggest.
import type { Operation, Type } from '../../ir';
import type { ValueName } from '../../opdef';
import { ParseFailure, parseError } from './cursor';
import type { Cursor } from './cursor';
import { isScript } from './foreign';
import { parseTrailingLocation } from './locations';
import { parseValueName } from './op-reader';
import type { OpReader } from './op-reader';
import { atStatement, indentation } from './recovery';
import { UNKNOWN_TYPE } from './scope';
import { parseType } from './types';

const CLOSER_OF: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const DEFINITION = /%[\w$.-]+(?::\d+)?\s*=\s*"?[a-zA-Z_]\w*\.[a-zA-Z_]/y;
const TERMINATOR = /^(?:(?:\w+\.)?return|\w+\.yield)$/;
const FUNCTION = /^(?:func|util)\.func$/;

function atDefinition({ source, start }: Cursor): boolean {
  DEFINITION.lastIndex = start;
  return DEFINITION.test(source);
}

function atNextStatement(cursor: Cursor): boolean {
  if (cursor.kind === 'end-of-input' || cursor.kind === '}') return true;
  if (indentation(cursor) === undefined) return atDefinition(cursor) || TERMINATOR.test(cursor.text);
  return cursor.source[cursor.previousEnd - 1] === ',' ? atDefinition(cursor) : atStatement(cursor);
}

interface Group {
  readonly holdsOps: boolean;
  readonly holdsFunction: boolean;
}

/** Moves past the bracket that matches the current one. */
function skipGroup(cursor: Cursor, names: ValueName[]): Group {
  const { span, kind } = cursor;
  const closers: string[] = [];
  let [holdsOps, holdsFunction] = [false, false];
  do {
    const closer = CLOSER_OF[cursor.kind];
    const isLost = closers.at(-1) !== '}' && closers.length > 0 && atDefinition(cursor);
    const isCloser = cursor.kind === ')' || cursor.kind === ']' || cursor.kind === '}';
    if (cursor.kind === 'end-of-input' || isLost || (isCloser && closers.pop() !== cursor.kind))
      throw new ParseFailure([parseError(`this '${kind}' is never closed`, span)], cursor.kind === 'end-of-input');
    if (closer) closers.push(closer);
    holdsFunction ||= cursor.kind === 'bare-id' && FUNCTION.test(cursor.text);
    if (cursor.kind === 'percent-id') names.push(parseValueName(cursor, true));
    else cursor.next();
    holdsOps ||= closer === '}' && atStatement(cursor);
  } while (closers.length > 0);
  return { holdsOps, holdsFunction };
}

/** The types from an offset on, with what parts them: `(A, B) -> C` gives [[A, B], [C]]. Undefined if they cannot be read. */
function typesBetween(cursor: Cursor, start: number, end: number): Type[][] | undefined {
  const { depth } = cursor;
  const lists: Type[][] = [];
  try {
    cursor.seek(start);
    do lists.push(cursor.separated(() => parseType(cursor)));
    while (cursor.start < end && (cursor.accept('->') || cursor.accept('to')));
    parseTrailingLocation(cursor);
    const only = lists.flat().length === 1 ? lists[0]![0] : undefined;
    if (cursor.start < end) return undefined;
    return only?.kind === 'function' ? [[...only.inputs], [...only.results]] : lists;
  } catch (failure) {
    if (failure instanceof ParseFailure) return undefined;
    throw failure;
  } finally {
    cursor.depth = depth;
  }
}

const isInFunction = (around: readonly Operation[]): boolean => around.some(({ name }) => name === 'func.func');

/** Takes the op's operands, and guesses the types of its results. A use of a result overrules the guess. */
export function parseHole(reader: OpReader, resultCount: number): void {
  const { cursor, op, statements } = reader;
  const names: ValueName[] = [];
  let [colon, arrow]: (number | undefined)[] = [];
  let hasRegions = false;
  while (!atNextStatement(cursor)) {
    const { kind, start, end } = cursor;
    if (kind === 'percent-id') names.push(parseValueName(cursor, true));
    else if (CLOSER_OF[kind]) {
      const count = names.length;
      const { holdsOps, holdsFunction } = skipGroup(cursor, names);
      hasRegions ||= holdsOps;
      // Functions that it merely holds, as an executable does, can be run.
      if (kind !== '{' || !holdsFunction || count > 0 || isScript(op) || isInFunction(statements.around)) continue;
      names.length = 0;
      cursor.seek(start);
      statements.region(op, [], 'builtin');
    } else {
      if (kind === ':') colon = end;
      if (kind === '->') arrow = end;
      cursor.next();
    }
  }
  const { start: next, previousEnd } = cursor;
  const written = colon === undefined ? undefined : typesBetween(cursor, colon, next);
  const lists = written ?? (arrow === undefined ? undefined : [[], ...(typesBetween(cursor, arrow, next) ?? [[]])]);
  cursor.seek(next);
  cursor.previousEnd = previousEnd;

  const [first = [], last = []] = [lists?.[0], lists?.at(-1)];
  const isUniform = lists?.length === 1 && first.length === 1 && first[0]!.kind !== 'memref';
  const { scopes } = statements;
  op.operands = names.flatMap((name, i) => {
    const guess = first.length === names.length || isUniform ? (first[i] ?? first[0]!) : UNKNOWN_TYPE;
    // A region has names of its own.
    return hasRegions && !scopes.isDefined(name.name) ? [] : scopes.useUntyped(op, name, guess);
  });
  const givesResults = lists?.length === 1 ? op.operands.every(({ type }) => type.text === last[0]!.text) : true;
  reader.results = Array.from(
    { length: resultCount },
    (_, i) => (givesResults && last.length === resultCount ? last[i] : undefined) ?? UNKNOWN_TYPE,
  );
}
