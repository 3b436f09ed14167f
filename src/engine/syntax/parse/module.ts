// The top level of a file: ops, aliases and resources.
import type { Attribute, Block, Diagnostic, Operation, Span } from '../../ir';
import { printAttribute } from '../print/attributes';
import type { SourceIndex } from '../source-index';
import { parseAttribute } from './attributes';
import { Cursor, parseError } from './cursor';
import type { ParseOptions } from './cursor';
import { locationIn, setLocation } from './locations';
import type { HexData } from './raw-data';
import { attachResources, parseFileMetadata } from './resources';
import { Statements, newOperation } from './statements';
import { parseType } from './types';

export interface ParseResult {
  readonly module: Operation;
  readonly diagnostics: Diagnostic[];
  readonly index: SourceIndex;
  /** The ops, types and attributes that `check` would refuse, by name, with where each first stands. */
  readonly unjudged: ReadonlyMap<string, Span>;
}

const MODULE = 'builtin.module';

function parseAliasDefinition(cursor: Cursor): void {
  const { span, text: name } = cursor;
  const noun = name.startsWith('#') ? 'attribute' : 'type';
  if (cursor.index.aliases.has(name)) cursor.fail(`redefinition of ${noun} alias id '${name.slice(1)}'`);
  if (name.includes('.')) cursor.fail(`${noun} names with a '.' are reserved for dialect-defined names`);
  cursor.next();
  cursor.expansion = cursor.deepest = 0;
  try {
    cursor.expect('=', `expected '=' in ${noun} alias definition`);
    const value = noun === 'type' ? parseType(cursor) : parseAttribute(cursor);
    cursor.index.aliases.set(name, { name, span, value, uses: [] });
    cursor.aliasSizes.set(name, {
      length: cursor.previousEnd - span.end + cursor.expansion,
      depth: cursor.deepest - 1,
    });
  } catch (failure) {
    cursor.damagedAliases.add(name);
    throw failure;
  }
}

function resolveLocationAliases(cursor: Cursor): void {
  for (const { span, op } of cursor.locationAliasUses) {
    const name = cursor.source.slice(span.start, span.end);
    const alias = cursor.index.aliases.get(name);
    alias?.uses.push(span);
    const value = alias?.value as Attribute | undefined;
    setLocation(op, locationIn(value));
    if (cursor.damagedAliases.has(name) || (value?.kind === 'opaque' && value.text.startsWith('loc'))) continue;
    const message = value
      ? `expected location, but found '${printAttribute(value)}'`
      : 'operation location alias was never defined';
    const help = `Define ${name} = loc(...) at the top level, or remove the loc(${name}).`;
    return cursor.report([parseError(message, span, { help })]);
  }
}

function asModule(block: Block, span: Span): Operation {
  const [only] = block.operations;
  if (block.operations.length === 1 && only?.name === MODULE && only.regions[0]?.blocks.length) {
    only.parent = undefined;
    return only;
  }
  const module = newOperation(MODULE, span, { start: span.start, end: span.start });
  block.parent = { blocks: [block], parent: module };
  module.regions.push(block.parent);
  return module;
}

/** Parses one slice of the text. It never throws: what cannot be read is reported, and marked as damaged. */
export function parseModule(source: string, span: Span, options: ParseOptions): ParseResult {
  const cursor = new Cursor(source, span, options);
  const statements = new Statements(cursor);
  const block: Block = { arguments: [], operations: [], parent: undefined };
  const blobs = new Map<string, HexData>();
  while (cursor.kind !== 'end-of-input') {
    const { start, kind } = cursor;
    try {
      if (kind === 'hash-id' || kind === 'bang-id') parseAliasDefinition(cursor);
      else if (kind === '{-#') parseFileMetadata(cursor, blobs);
      else if (kind === '}' && cursor.diagnostics.length > 0) cursor.next();
      else statements.operation(block, 'builtin');
    } catch (failure) {
      cursor.depth = 0;
      statements.recover(failure, start);
    }
  }
  const module = asModule(block, span);
  statements.scopes.finish(module);
  resolveLocationAliases(cursor);
  attachResources(cursor, blobs);
  return { module, diagnostics: cursor.diagnostics, index: cursor.index, unjudged: cursor.unjudged };
}
