import type { Diagnostic, Note, Operation, Remedy, Span } from '../ir';
import type { Rules } from './rules';

export interface Failure {
  /** Upstream's words. `'dialect.name' op ` is put before them unless `bare` is set. */
  readonly message: string;
  readonly bare?: boolean;
  /** Our own explanation: what is wrong in plain words, and how to mend it. */
  readonly help?: string;
  /** Where upstream reports it, if not at the op's name. */
  readonly span?: Span;
  readonly notes?: readonly Note[];
  readonly remedies?: readonly Remedy[];
  /** Upstream fails here without a message, so only the editor shows ours. */
  readonly beyondUpstream?: boolean;
}

/** What a check found: nothing, one error (a string is its message), or the several that upstream emits together. */
export type Finding = string | Failure | readonly Failure[] | undefined;

export type Check = (op: Operation, rules: Rules) => Finding;

export function failuresOf(finding: Finding): readonly Failure[] {
  if (finding === undefined) return [];
  if (typeof finding === 'string') return [{ message: finding }];
  return 'message' in finding ? [finding] : finding;
}

/** What the first item with a finding gives. */
export function firstFinding<Item>(items: readonly Item[], check: (item: Item, index: number) => Finding): Finding {
  for (let index = 0; index < items.length; index++) {
    const finding = check(items[index]!, index);
    if (finding !== undefined) return finding;
  }
  return undefined;
}

export function diagnosticsOf(op: Operation, finding: Finding, stage: Diagnostic['stage']): Diagnostic[] {
  return failuresOf(finding).map(({ message, bare, span = op.nameSpan, ...rest }) => ({
    ...rest,
    stage,
    span,
    message: bare ? message : `'${op.name}' op ${message}`,
  }));
}
