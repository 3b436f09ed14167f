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
  /** Validate as the text says, and not against the chosen target. */
  | { readonly kind: 'own-target'; readonly title: string }
  /** Respell one of the op's attributes; the editor finds the text. */
  | { readonly kind: 'enum-case'; readonly attribute: string; readonly enumCase: string }
  | { readonly kind: 'array-values'; readonly attribute: string; readonly values: readonly number[] };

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
