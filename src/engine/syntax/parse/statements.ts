// Ops, and the regions and blocks that hold them.
import { typesOf } from '../../ir';
import type { Block, Operation, Region, Span, Type, Value } from '../../ir';
import type { RegionArgument } from '../../opdef';
import { unquote } from '../strings';
import { ParseFailure, parseError } from './cursor';
import type { Cursor } from './cursor';
import { parseCustomForm } from './custom-form';
import {
  SYNONYMS,
  admitsHole,
  checkGenericOp,
  isBeyondValues,
  isOnValuesOnly,
  noteUnjudged,
  refuseCustomOp,
} from './foreign';
import { parseGenericForm } from './generic-form';
import { parseHole } from './hole';
import { Labels } from './labels';
import { parseTrailingLocation } from './locations';
import { OpReader, parseValueName } from './op-reader';
import { skipStatement } from './recovery';
import { Scopes, UNKNOWN_TYPE } from './scope';
import { parseType } from './types';

/** `%name`, or `%name:count`. */
interface ResultGroup {
  readonly name: string;
  readonly span: Span;
  readonly count: number;
}

const MAX_ERRORS = 1000;
const MAX_RESULTS_OF_DAMAGED_GROUP = 1000;

/** An array that was pushed to has room to spare, which over many ops costs more than a copy. */
const compact = <Item>(items: Item[]): Item[] => items.slice();

/** Most ops have none, and an empty map would be the larger part of each. */
const NO_ATTRIBUTES: Operation['attributes'] = new Map();

export function newOperation(name: string, span: Span, nameSpan: Span): Operation {
  return { name, operands: [], results: [], attributes: NO_ATTRIBUTES, regions: [], parent: undefined, span, nameSpan };
}

export class Statements {
  readonly scopes: Scopes;
  /** The ops whose regions are being read, outermost first. */
  readonly around: Operation[] = [];
  private labels = new Labels();

  constructor(readonly cursor: Cursor) {
    this.scopes = new Scopes(cursor);
  }

  /** Reports a failure in the statement that begins at `start`, and moves on to the next one. */
  recover(failure: unknown, start: number): void {
    if (!(failure instanceof ParseFailure)) throw failure;
    const { cursor } = this;
    cursor.report(failure.diagnostics);
    const isHopeless = cursor.diagnostics.length >= MAX_ERRORS && failure.diagnostics.length > 0;
    if (isHopeless) cursor.report([parseError(`reading stopped at the limit of ${MAX_ERRORS} errors`, cursor.span)]);
    if (failure.fatal || isHopeless) cursor.seek(cursor.limit);
    else if (failure.diagnostics.length > 0 || cursor.kind !== 'end-of-input') skipStatement(cursor, start);
  }

  private resultGroup(): ResultGroup {
    const cursor: Cursor = this.cursor;
    const { span, text: name } = cursor;
    cursor.expect('percent-id', 'expected valid ssa identifier');
    if (!cursor.accept(':')) return { name, span, count: 1 };
    if (!cursor.at('integer-literal')) cursor.failMissing('expected integer number of results');
    if (Number(cursor.text) < 1) cursor.fail('expected named operation to have at least 1 result');
    return { name, span, count: Number(cursor.take()) };
  }

  private defineResults(op: Operation, groups: readonly ResultGroup[], types: readonly Type[]): void {
    const isUnread = types.length === 0;
    const results: Value[] = [];
    for (const { name, span, count } of groups) {
      for (let k = 0; k < (isUnread ? Math.min(count, MAX_RESULTS_OF_DAMAGED_GROUP) : count); k++) {
        const position = results.length;
        const type = types[position] ?? UNKNOWN_TYPE;
        const value = { name: count > 1 ? `${name}#${k}` : name, type, span, definingOp: op, position };
        results.push(value);
        if (isUnread) this.scopes.defineUnread(value);
        else this.scopes.define(value);
      }
    }
    op.results = compact(results);
  }

  private readOperation(reader: OpReader, written: string, groups: readonly ResultGroup[], dialect: string): void {
    const { op, definition } = reader;
    const cursor: Cursor = this.cursor;
    const named = groups.reduce((sum, { count }) => sum + count, 0);
    const isGeneric = cursor.kind === 'string-literal';
    if (!definition && admitsHole(cursor, op.name, op.nameSpan, isGeneric)) op.hole = true;
    if (isGeneric) {
      if (op.name === '') cursor.fail('empty operation name is invalid');
      cursor.next();
      if (!definition && !op.hole) checkGenericOp(cursor, op.name, op.nameSpan);
      parseGenericForm(reader, dialect);
    } else {
      if (cursor.atIntegerType() || !cursor.accept('bare-id')) cursor.failMissing('expected operation name in quotes');
      if (op.hole) parseHole(reader, Math.min(named, MAX_RESULTS_OF_DAMAGED_GROUP));
      else this.readCustomForm(reader, written, named);
    }
    parseTrailingLocation(cursor, op);
    const isGuessed = op.hole && !isGeneric;
    const mayBeHole = definition && !definition.terminator && cursor.options.holes && isOnValuesOnly(op.name);
    if (mayBeHole && [...typesOf(op.operands), ...reader.results].some(isBeyondValues)) op.hole = true;
    if (definition && (op.hole || definition.downstream)) noteUnjudged(cursor, op.name, op.nameSpan);
    const { length } = reader.results;
    if (named === 0) {
      op.results = reader.results.map((type, position) => ({
        name: '',
        type,
        span: op.nameSpan,
        definingOp: op,
        position,
      }));
    } else if (length === 0) cursor.fail('cannot name an operation with no results', groups[0]!.span);
    else if (named !== length) {
      cursor.fail(`operation defines ${length} results but was provided ${named} to bind`, groups[0]!.span);
    }
    if (named > 0) this.defineResults(op, groups, reader.results);
    if (isGuessed) for (const result of op.results) this.scopes.guess(result);
  }

  private readCustomForm(reader: OpReader, written: string, resultCount: number): void {
    const { op, definition } = reader;
    const cursor: Cursor = this.cursor;
    if (!definition) refuseCustomOp(cursor, written, op.name, op.nameSpan);
    const { depth, diagnostics } = cursor;
    const errorCount = diagnostics.length;
    cursor.prefix = `custom op '${op.name}' `;
    try {
      parseCustomForm(reader, definition);
    } catch (failure) {
      // The form that the op has on memory may not be ours.
      const mayBeHole = failure instanceof ParseFailure && cursor.options.holes && isOnValuesOnly(op.name);
      if (!mayBeHole || !cursor.source.slice(op.nameSpan.end, cursor.end + 1).includes('memref<')) throw failure;
      [op.hole, op.regions.length, diagnostics.length, cursor.depth] = [true, 0, errorCount, depth];
      cursor.seek(op.nameSpan.end);
      parseHole(reader, Math.min(resultCount, MAX_RESULTS_OF_DAMAGED_GROUP));
    }
  }

  /** Reads one op into the block; one that cannot be read goes in as damaged. */
  operation(block: Block, defaultDialect: string): void {
    const { cursor } = this;
    const { start, depth, prefix, op: outer } = cursor;
    const groups: ResultGroup[] = [];
    let op: Operation | undefined;
    cursor.prefix = '';
    cursor.expansion = 0;
    try {
      if (cursor.kind === 'percent-id') {
        do groups.push(this.resultGroup());
        while (cursor.accept(','));
        cursor.expect('=', "expected '=' after SSA name");
      }
      const { text, span, kind } = cursor;
      let name = kind === 'string-literal' ? unquote(text) : text;
      if (kind === 'bare-id' && !text.includes('.')) name = `${defaultDialect}.${text}`;
      const synonym = cursor.options.holes ? SYNONYMS.get(name) : undefined;
      if (synonym) noteUnjudged(cursor, name, span);
      const definition = cursor.options.ops.get(synonym ?? name);
      cursor.op = op = newOperation(definition?.name ?? name, span, span);
      const reader = new OpReader(this, op, definition);
      this.readOperation(reader, text, groups, defaultDialect);
      const { writtenTypes, operandTypes, attributes } = reader;
      if (writtenTypes)
        cursor.index.addOp({ op, types: compact(writtenTypes), operandTypes, attributes: compact(attributes) });
    } catch (failure) {
      this.recover(failure, start);
      op ??= newOperation('', cursor.spanFrom(start), { start, end: start });
      op.damaged = true;
      this.defineResults(op, groups, []);
    }
    op.span = cursor.spanFrom(start);
    op.parent = block;
    block.operations.push(op);
    cursor.depth = depth;
    cursor.prefix = prefix;
    cursor.op = outer;
  }

  successor(): Block {
    const { span, text } = this.cursor;
    this.cursor.expect('caret-id', 'expected block name');
    return this.labels.refer(text, span);
  }

  private addArgument(block: Block, { name, span, type }: RegionArgument): void {
    const value = { name, type, span, definingOp: undefined, position: block.arguments.length };
    block.arguments.push(value);
    this.scopes.define(value);
  }

  private addEntryArgument(block: Block, argument: RegionArgument): void {
    const { name, span } = argument;
    const earlier = this.scopes.placeOf(name);
    if (earlier) {
      const message = `region entry argument '${name}' is already in use`;
      const advice = { notes: [{ span: earlier, message: 'previously referenced here' }] };
      if (this.scopes.isDefined(name)) {
        const help = `${name} is already defined around here. Choose another name, or look for a missing '}' above.`;
        this.cursor.fail(message, span, { ...advice, help });
      }
      this.cursor.report([
        parseError(message, span, { ...advice, help: `${name} is used further up, where it is not defined.` }),
      ]);
      this.cursor.report(this.scopes.abandon(name));
    }
    this.addArgument(block, argument);
  }

  private labelledBlock(): Block {
    const cursor: Cursor = this.cursor;
    const { span } = cursor;
    const label = cursor.take();
    const block = this.labels.define(label) ?? cursor.fail(`redefinition of block '${label}'`, span);
    const parseArgument = (): void => {
      const name = parseValueName(cursor, true);
      cursor.expect(':', "expected ':' and type for SSA operand");
      const { start } = cursor;
      const [type, typeSpan] = [parseType(cursor), cursor.spanFrom(start)];
      parseTrailingLocation(cursor);
      this.addArgument(block, { ...name, type });
      cursor.index.argumentTypes.set(block.arguments.at(-1)!, typeSpan);
    };
    if (cursor.at('(')) cursor.list('(', parseArgument);
    cursor.expect(':', "expected ':' after block name");
    return block;
  }

  private blocks(region: Region, entryArguments: readonly RegionArgument[], defaultDialect: string): void {
    const { cursor } = this;
    const begin = (block: Block): Block => {
      block.parent = region;
      region.blocks.push(block);
      return block;
    };
    if (cursor.at('}') && entryArguments.length === 0) return;
    if (cursor.at('caret-id') && entryArguments.length > 0)
      cursor.fail('invalid block name in region with named arguments');
    let block = begin(
      cursor.at('caret-id') ? this.labelledBlock() : { arguments: [], operations: [], parent: undefined },
    );
    for (const argument of entryArguments) this.addEntryArgument(block, argument);
    while (cursor.kind !== '}') {
      if (cursor.kind === 'end-of-input') {
        if (cursor.diagnostics.length > 0) throw new ParseFailure([]);
        cursor.failMissing('expected operation name in quotes', {
          help: "The text ends inside a region: a '}' is missing.",
        });
      }
      if (cursor.kind === 'caret-id') block = begin(this.labelledBlock());
      else this.operation(block, defaultDialect);
    }
  }

  /** Reads `{...}` as the op's next region. */
  region(op: Operation, entryArguments: readonly RegionArgument[], defaultDialect: string): Region {
    const { cursor, labels: outerLabels } = this;
    cursor.expect('{', "expected '{' to begin a region");
    cursor.descend();
    const region: Region = { blocks: [], parent: op };
    op.regions.push(region);
    const mark = this.scopes.open();
    this.labels = new Labels();
    this.around.push(op);
    try {
      this.blocks(region, entryArguments, defaultDialect);
      this.labels.finish();
    } finally {
      this.scopes.close(mark);
      this.labels = outerLabels;
      this.around.pop();
    }
    cursor.depth--;
    cursor.next();
    return region;
  }
}
