// A text as the editor's services read it: in every release's spelling, and with where things are written.
import { childOps, touches, walk } from '../ir';
import type { Operation, Span } from '../ir';
import type { Release } from '../opdef';
import { Lexer, parseModule } from '../syntax';
import type { ParseResult, TokenKind } from '../syntax';
import { splitPieces } from '../syntax/lit';

export interface ParsedPiece extends ParseResult {
  readonly span: Span;
}

export interface ParsedText {
  readonly source: string;
  readonly release: Release;
  readonly pieces: readonly ParsedPiece[];
}

export function parseText(source: string, release: Release): ParsedText {
  const options = {
    ops: release.ops,
    rules: release.rules,
    anySpelling: true,
    allowUnregistered: true,
    holes: true,
    keepMistypedOps: true,
  };
  const pieces = (splitPieces(source) ?? [{ start: 0, end: 0 }]).map((span) => ({
    ...parseModule(source, span, options),
    span,
  }));
  return { source, release, pieces };
}

export const textOf = (source: string, { start, end }: Span): string => source.slice(start, end);

export const pieceAt = ({ pieces }: ParsedText, offset: number): ParsedPiece =>
  pieces.findLast(({ span }) => span.start <= offset) ?? pieces[0]!;

/** The ops written at the top level: the module, or what the parser wrapped in one. */
export const topOps = ({ module }: ParsedPiece): Operation[] =>
  module.nameSpan.end > module.nameSpan.start ? [module] : childOps(module);

/** Outermost first, in source order. */
export function writtenOps(piece: ParsedPiece): Operation[] {
  const ops: Operation[] = [];
  for (const top of topOps(piece)) walk(top, (op) => ops.push(op));
  return ops;
}

export const opAt = (piece: ParsedPiece, offset: number): Operation | undefined =>
  writtenOps(piece).findLast(({ span }) => touches(span, offset));

export const isGeneric = (source: string, op: Operation): boolean => source[op.nameSpan.start] === '"';

export interface Token extends Span {
  readonly kind: TokenKind;
  readonly text: string;
}

export function tokensIn(source: string, span: Span): Token[] {
  const tokens: Token[] = [];
  for (const lexer = new Lexer(source, span.start, span.end); lexer.kind !== 'end-of-input'; lexer.next())
    tokens.push({ kind: lexer.kind, text: lexer.text, start: lexer.start, end: lexer.end });
  return tokens;
}

const NESTING: Partial<Record<TokenKind, number>> = {
  '(': 1,
  '[': 1,
  '{': 1,
  '<': 1,
  ')': -1,
  ']': -1,
  '}': -1,
  '>': -1,
};

/** By how much a token changes the depth of brackets. */
export const nestingOf = ({ kind }: Token): number => NESTING[kind] ?? 0;

export const LINE_BREAK = /\r\n?|\n/;

export function lineStart(source: string, offset: number): number {
  while (offset > 0 && source[offset - 1] !== '\n' && source[offset - 1] !== '\r') offset--;
  return offset;
}
