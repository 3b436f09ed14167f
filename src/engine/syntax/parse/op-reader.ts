import { printTypes } from '../../ir';
import type { Attribute, Operation, Region, Span, Type } from '../../ir';
import type { AttributeSpec, OpDefinition, OpParser, RegionArgument, Rules, ValueName } from '../../opdef';
import type { WrittenAttribute, WrittenType } from '../source-index';
import { parseAttribute, parseDictionary } from './attributes';
import type { Cursor } from './cursor';
import { parseTrailingLocation } from './locations';
import { parseInteger } from './numbers';
import { atShortForm, parseShortForm } from './short-forms';
import type { Statements } from './statements';
import { parseSignature, parseType } from './types';
import type { Signature } from './types';

/** Gathers the parts of one op as its form is read. */
export class OpReader implements OpParser {
  readonly cursor: Cursor;
  readonly attributes: WrittenAttribute[] = [];
  /** Absent where no index is wanted. */
  readonly writtenTypes: WrittenType[] | undefined;
  operandTypes: readonly Type[] = [];
  results: readonly Type[] = [];
  private ownAttributes: Map<string, Attribute> | undefined;

  constructor(
    readonly statements: Statements,
    readonly op: Operation,
    readonly definition: OpDefinition | undefined,
  ) {
    this.cursor = statements.cursor;
    this.writtenTypes = this.cursor.options.skipSpans ? undefined : [];
  }

  get rules(): Rules {
    return this.cursor.rules;
  }

  /** The op's attributes, to change them. */
  get attributeMap(): Map<string, Attribute> {
    return (this.op.attributes = this.ownAttributes ??= new Map());
  }

  here(): Span {
    return this.cursor.span;
  }

  at(text: string): boolean {
    return this.cursor.at(text);
  }

  accept(text: string): boolean {
    return this.cursor.accept(text);
  }

  expect(text: string, message?: string): void {
    this.cursor.expect(text, message);
  }

  fail(message: string, span?: Span): never {
    this.cursor.refuse(message, span);
  }

  failingAlso<Result>(message: string, read: () => Result): Result {
    return this.cursor.failingAlso(this.cursor.prefix + message, read);
  }

  keyword(): string {
    return this.cursor.kind === 'bare-id' ? this.cursor.take() : this.fail('expected a name');
  }

  atValueName(): boolean {
    return this.cursor.kind === 'percent-id';
  }

  valueName(): ValueName {
    return parseValueName(this.cursor, true);
  }

  valueNames(): ValueName[] {
    return this.atValueName() ? this.cursor.separated(() => this.valueName()) : [];
  }

  argumentName(): ValueName {
    return parseValueName(this.cursor, false);
  }

  symbolName(role: 'definition' | 'use'): string | undefined {
    return this.cursor.kind === 'at-id' ? this.cursor.symbol(role === 'definition') : undefined;
  }

  type(): Type {
    return parseType(this.cursor, this.writtenTypes);
  }

  types(): Type[] {
    return this.cursor.separated(() => this.type());
  }

  /** Reads `(operand types) -> result types`, and takes the results. */
  signature(refuse: (found: Type) => never): Signature {
    const { cursor } = this;
    const signature = cursor.kind === '(' ? parseSignature(cursor, this.writtenTypes) : parseType(cursor);
    if (!('inputs' in signature)) refuse(signature);
    this.results = signature.results;
    return signature;
  }

  attribute(): Attribute {
    return parseAttribute(this.cursor);
  }

  shortForm(spec: AttributeSpec): Attribute {
    return parseShortForm(this.cursor, spec);
  }

  atShortForm(spec: AttributeSpec): boolean {
    return atShortForm(this.cursor, spec.kind.short);
  }

  integer(): number {
    return Number(parseInteger(this.cursor));
  }

  skipLocation(): void {
    parseTrailingLocation(this.cursor);
  }

  attributeDictionary(): string[] {
    if (this.cursor.kind !== '{') return [];
    const entries = parseDictionary(this.cursor, this.attributes);
    for (const [name, attribute] of entries) this.attributeMap.set(name, attribute);
    return [...entries.keys()];
  }

  /** As upstream, an entry in the braces wins over the same attribute in another place. */
  setAttribute(name: string, attribute: Attribute): void {
    if (!this.op.attributes.has(name)) this.attributeMap.set(name, attribute);
  }

  addOperands(names: readonly ValueName[], types: readonly Type[], span?: Span): void {
    if (names.length !== types.length) {
      this.cursor.refuse(
        `number of operands and types do not match: got ${names.length} operands and ${types.length} types`,
        span,
        { help: `Each operand needs one type, in order; the types given are (${printTypes(types)}).` },
      );
    }
    const { op, statements } = this;
    const added = names.map((name, i) => statements.scopes.use(op, name, types[i]!));
    op.operands = op.operands.length === 0 ? added : op.operands.concat(added);
    if (this.writtenTypes) this.operandTypes = [...this.operandTypes, ...types];
  }

  addResults(types: readonly Type[]): void {
    this.results = [...this.results, ...types];
  }

  region(entryArguments: readonly RegionArgument[] = []): Region {
    const syntax = this.definition?.syntax;
    const defaultDialect = syntax?.kind === 'hooks' ? syntax.defaultDialect : undefined;
    return this.statements.region(this.op, entryArguments, defaultDialect ?? '');
  }

  emptyRegion(): void {
    this.op.regions.push({ blocks: [], parent: this.op });
  }
}

export function parseValueName(cursor: Cursor, mayHaveNumber: boolean): ValueName {
  const { start } = cursor;
  if (!cursor.at('percent-id')) cursor.failMissing('expected SSA operand');
  let name = cursor.take();
  if (cursor.kind === 'hash-id') {
    if (!mayHaveNumber) cursor.fail('result number not allowed in argument list');
    if (!/^#\d{1,9}$/.test(cursor.text)) cursor.fail('invalid SSA value result number');
    name += `#${Number(cursor.take().slice(1))}`;
  }
  return { name, span: cursor.spanFrom(start) };
}
