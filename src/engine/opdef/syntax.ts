// How an op's custom form is described. The parser and printer in ../syntax follow these descriptions.
import type { Operation, Type } from '../ir';
import type { OpParser, OpPrinter } from './hooks';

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
