// From text to verified modules.
import { LIMITS } from '../ir';
import type { Diagnostic, Operation, Span } from '../ir';
import type { Release } from '../opdef';
import { parseModule, printOperation } from '../syntax';
import { splitPieces } from '../syntax/lit';
import { verifyModule } from '../verify';

/** The whole text, or what lies between two `// -----` lines. */
export interface Piece {
  readonly span: Span;
  readonly module: Operation;
  readonly diagnostics: readonly Diagnostic[];
}

export interface CompileOptions {
  readonly split: boolean;
  readonly allowUnregistered?: boolean;
  readonly anySpelling?: boolean;
}

export const markBeyondUpstream = (diagnostic: Diagnostic): Diagnostic => ({ ...diagnostic, beyondUpstream: true });

function compilePiece(
  source: string,
  span: Span,
  { ops, rules }: Release,
  { allowUnregistered, anySpelling }: CompileOptions,
): Piece {
  const parsed = parseModule(source, span, { ops, rules, allowUnregistered, anySpelling, skipSpans: true });
  const describe = (op: Operation): string => printOperation(op, { ops, rules, generic: true });
  const verified = verifyModule(parsed.module, { ops, rules, describe });
  // MLIR does not verify what it could not parse.
  const diagnostics = [
    ...parsed.diagnostics,
    ...(parsed.diagnostics.length > 0 ? verified.map(markBeyondUpstream) : verified),
  ];
  return { ...parsed, span, diagnostics };
}

export function compile(source: string, release: Release, options: CompileOptions): Piece[] {
  if (source.length > LIMITS.sourceLength) {
    const empty = compilePiece('', { start: 0, end: 0 }, release, options);
    const message = `the text is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`;
    return [{ ...empty, diagnostics: [{ stage: 'parse', span: empty.span, message }] }];
  }
  const spans = options.split ? splitPieces(source) : [{ start: 0, end: source.length }];
  return spans.map((span) => compilePiece(source, span, release, options));
}

export const contains = (outer: Span, offset: number): boolean => offset >= outer.start && offset <= outer.end;

/** The first parse or verify error within an op. */
export function errorIn({ diagnostics }: Piece, op: Operation): Diagnostic | undefined {
  return diagnostics.find(({ span }) => contains(op.span, span.start));
}
