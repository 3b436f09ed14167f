// Where things are written, for the editor. The IR itself knows only where ops and values are defined.
import type { Attribute, Operation, Span, Type, Value } from '../ir';

interface ValueUse {
  readonly value: Value;
  readonly span: Span;
}

export interface WrittenAttribute {
  readonly name: string;
  /** The whole entry or clause. */
  readonly span: Span;
  readonly valueSpan: Span;
}

export interface WrittenType {
  readonly type: Type;
  readonly span: Span;
}

export interface OpSpans {
  readonly op: Operation;
  /** The types in its signature, in order. A short form writes fewer than it has operands and results. */
  readonly types: readonly WrittenType[];
  /** What it takes its operands to be, which differs from their own types only in a text with an error. */
  readonly operandTypes: readonly Type[];
  readonly attributes: readonly WrittenAttribute[];
}

export interface Alias {
  /** With its `#` or `!`. */
  readonly name: string;
  /** The name in its definition. */
  readonly span: Span;
  readonly value: Attribute | Type;
  readonly uses: Span[];
}

interface SymbolMention {
  /** Without its `@`. */
  readonly name: string;
  readonly span: Span;
  /** The op that it is written in: the one that defines it, if `defines` is set. */
  readonly op: Operation | undefined;
  readonly defines: boolean;
}

export class SourceIndex {
  readonly uses: ValueUse[] = [];
  readonly aliases = new Map<string, Alias>();
  readonly symbols: SymbolMention[] = [];
  /** For the arguments that a block's label lists. */
  readonly argumentTypes = new Map<Value, Span>();
  private readonly listed: OpSpans[] = [];
  private byOp: ReadonlyMap<Operation, OpSpans> | undefined;

  addOp(spans: OpSpans): void {
    this.listed.push(spans);
  }

  /** Every op that was read without an error. Built on first use, as most parses never need it. */
  get ops(): ReadonlyMap<Operation, OpSpans> {
    return (this.byOp ??= new Map(this.listed.map((spans) => [spans.op, spans])));
  }
}
