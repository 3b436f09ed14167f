// What an op that reads and writes its own custom form is given, and the steps that such ops share.
import { createOp, quoted } from '../ir';
import type { Attribute, FunctionType, Operation, Region, Span, Type, Value } from '../ir';
import type { AttributeSpec } from './definition';
import type { Rules } from './rules';

/** An SSA name that has been read but not yet looked up or defined. */
export interface ValueName {
  readonly name: string;
  readonly span: Span;
}

export interface RegionArgument extends ValueName {
  readonly type: Type;
}

/** Reads what follows an op's name. A method that fails throws, and the parser recovers at the next op. */
export interface OpParser {
  readonly rules: Rules;
  /** The op as far as it has been read. */
  readonly op: Operation;
  /** Where the next token is. */
  here(): Span;
  /** Whether the punctuation or keyword comes next. */
  at(text: string): boolean;
  /** Consumes the punctuation or keyword if it comes next. */
  accept(text: string): boolean;
  expect(text: string, message?: string): void;
  /** Reads any bare word, such as an op's name. */
  keyword(): string;
  atValueName(): boolean;
  valueName(): ValueName;
  /** Zero or more names, separated by commas. */
  valueNames(): ValueName[];
  /** The name of a region's argument, which takes no result number. */
  argumentName(): ValueName;
  /** Reads `@name`, if it comes next. */
  symbolName(role: 'definition' | 'use'): string | undefined;
  type(): Type;
  /** One or more types, separated by commas. */
  types(): Type[];
  attribute(): Attribute;
  /** Reads an attribute whose kind is known, such as `[1, 0]` or `<add>`. */
  shortForm(spec: AttributeSpec): Attribute;
  atShortForm(spec: AttributeSpec): boolean;
  /** Reads a whole number, with its sign. */
  integer(): number;
  /** Reads `loc(...)`, if it comes next. */
  skipLocation(): void;
  /** Reads `{...}`, if it comes next, into the op's attributes. */
  attributeDictionary(): void;
  setAttribute(name: string, attribute: Attribute): void;
  /** Unequal counts are reported at `span`, or else at the next token. */
  addOperands(names: readonly ValueName[], types: readonly Type[], span?: Span): void;
  addResults(types: readonly Type[]): void;
  /** Reads `{...}` as the op's next region. */
  region(entryArguments?: readonly RegionArgument[]): Region;
  /** Gives the op a region without blocks. */
  emptyRegion(): void;
  /** Reports `custom op 'name' message`, at the next token unless told where. */
  fail(message: string, span?: Span): never;
  /** Runs `read`; if that fails, `custom op 'name' message` follows its error. */
  failingAlso<Result>(message: string, read: () => Result): Result;
}

/** Writes what follows an op's name. */
export interface OpPrinter {
  readonly rules: Rules;
  write(text: string): void;
  nameOf(value: Value): string;
  attribute(attribute: Attribute): string;
  shortForm(attribute: Attribute, spec: AttributeSpec): string;
  /** Writes ` {...}` or ` keyword {...}` with the op's other attributes, if there are any. */
  attributeDictionary(omitted?: readonly string[], keyword?: string): void;
  region(region: Region, options?: { readonly entryArguments?: boolean; readonly implicitTerminator?: string }): void;
}

/** Upstream's words where a form asks for one of the builtin kinds of type. */
export const wrongKindOfType = (wanted: 'function' | 'tensor', found: Type): string =>
  `invalid kind of type specified: expected builtin.${wanted}, but found ${quoted(found)}`;

/** Any other type is reported at `span`. */
export function parseFunctionType(parser: OpParser, span = parser.here()): FunctionType {
  const type = parser.type();
  return type.kind === 'function' ? type : parser.fail(wrongKindOfType('function', type), span);
}

export const parseSymbolName = (parser: OpParser, role: 'definition' | 'use'): string =>
  parser.symbolName(role) ?? parser.fail("expected valid '@'-identifier for symbol name");

/** Consumes the keyword `attributes` if it comes next; a dictionary must then follow. */
export function acceptAttributesKeyword(parser: OpParser): boolean {
  if (!parser.accept('attributes')) return false;
  if (!parser.at('{')) parser.expect('{', "expected '{' in attribute dictionary");
  return true;
}

export const printNames = (printer: OpPrinter, values: readonly Value[]): string =>
  values.map((value) => printer.nameOf(value)).join(', ');

export const printSymbol = (printer: OpPrinter, name: string): string =>
  printer.attribute({ kind: 'symbol', path: [name] });

/** Ends a region that has just been read with the terminator that its text left out. */
export function ensureTerminator(parser: OpParser, region: Region, name: string, body?: Operation[]): Operation {
  if (region.blocks.length === 0) region.blocks.push({ arguments: [], operations: [], parent: region });
  const block = region.blocks.at(-1)!;
  const last = block.operations.at(-1);
  if (last?.name === name) return last;
  const terminator = createOp(name, { body }, parser.op);
  terminator.parent = block;
  block.operations.push(terminator);
  return terminator;
}
