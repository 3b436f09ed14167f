/** Offsets into the whole source text, in UTF-16 code units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A cursor just after the span counts as in it. */
export const touches = ({ start, end }: Span, offset: number): boolean => offset >= start && offset <= end;

export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

/** A change that would remove an error. */
export type Remedy =
  | { readonly kind: 'edit'; readonly title: string; readonly edits: readonly TextEdit[] }
  /** Respell one of the op's enum attributes; the editor finds the text. */
  | { readonly kind: 'enum-case'; readonly attribute: string; readonly enumCase: string };

export interface Note {
  readonly span: Span;
  readonly message: string;
}

export interface Diagnostic {
  readonly stage: 'parse' | 'verify' | 'validate' | 'expand' | 'run';
  readonly span: Span;
  /** Upstream's words. */
  readonly message: string;
  /** Our own explanation. */
  readonly help?: string;
  /** Upstream's attached notes. */
  readonly notes?: readonly Note[];
  readonly remedies?: readonly Remedy[];
  /** Found by carrying on past the point where MLIR stops, so only the editor shows it. */
  readonly beyondUpstream?: boolean;
}
