// How an op's custom form is described. The parser and printer in ../syntax follow these descriptions.
import { quoted } from '../ir';
import type { Attribute, Operation, Region, Span, Type, Value } from '../ir';
import type { Rules } from './rules';

/** TOSA's form: `operands clauses {attributes} : (operand types) -> result types`, clauses in the order of the op's attributes. */
export interface FunctionalSyntax {
  readonly kind: 'functional';
  /** Upstream parses this op by hand, so that its enums may be bare in the braces: `{mode = BILINEAR}`. */
  readonly bareEnums?: boolean;
  /** Before the keyword spelling, this op had only the generic form. */
  readonly keywordOnly?: boolean;
}

export type SyntaxElement =
  /** Punctuation or a keyword. */
  | string
  /** All operands, separated by commas. */
  | { readonly element: 'operands' }
  /** An attribute in its short form, left out if optional and absent; with a `keyword`, as `keyword<short form>`. */
  | { readonly element: 'attribute'; readonly name: string; readonly keyword?: string }
  | { readonly element: 'attribute-dictionary' }
  /** The type of the named operand or result. Types that are not written come from `ValueSpec.typeFrom`. With a `kind`, the parser refuses any other. */
  | { readonly element: 'type'; readonly of: string; readonly kind?: Type['kind'] };

export interface SequenceSyntax {
  readonly kind: 'sequence';
  readonly elements: readonly SyntaxElement[];
}

/** For the few ops whose form no description fits: functions, control flow, variables. */
interface HookSyntax {
  readonly kind: 'hooks';
  readonly parse: (parser: OpParser) => void;
  readonly print: (printer: OpPrinter, op: Operation) => void;
  /** False for a valid op that the custom form cannot express, which then prints in generic form. */
  readonly isPrintable?: (op: Operation) => boolean;
  /** The dialect whose ops need no prefix directly inside this op's regions. */
  readonly defaultDialect?: string;
}

export type Syntax = FunctionalSyntax | SequenceSyntax | HookSyntax;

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
  /** Where the next token is. */
  here(): Span;
  /** Whether the punctuation or keyword comes next. */
  at(text: string): boolean;
  /** Consumes the punctuation or keyword if it comes next. */
  accept(text: string): boolean;
  expect(text: string, message?: string): void;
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

/** Upstream's words where a form asks for one of the builtin kinds of type. */
export const wrongKindOfType = (wanted: 'function' | 'tensor', found: Type): string =>
  `invalid kind of type specified: expected builtin.${wanted}, but found ${quoted(found)}`;

/** Writes what follows an op's name. */
export interface OpPrinter {
  readonly rules: Rules;
  write(text: string): void;
  nameOf(value: Value): string;
  attribute(attribute: Attribute): string;
  /** Writes ` {...}` or ` keyword {...}` with the op's other attributes, if there are any. */
  attributeDictionary(omitted?: readonly string[], keyword?: string): void;
  region(region: Region, options?: { readonly entryArguments?: boolean }): void;
}
