// Diagnostics as plain data with lines and columns, matched against `expected-error` comments.
import type { Diagnostic, Remedy } from '../ir';
import { readExpectations } from '../syntax/lit';
import type { Expectation, LineMap, Range } from '../syntax/lit';

export interface ProblemNote {
  readonly range: Range;
  readonly message: string;
}

export interface Problem {
  /** `expectation` is an `expected-error` that nothing met. */
  readonly stage: Diagnostic['stage'] | 'expectation';
  readonly range: Range;
  /** Upstream's words. */
  readonly message: string;
  readonly help?: string;
  readonly notes: readonly ProblemNote[];
  readonly remedies: readonly Remedy[];
  /** An `expected-error` comment asks for it, so it is no failure. */
  readonly expected: boolean;
  /** MLIR stops before it would report this one. */
  readonly beyondUpstream: boolean;
}

export function locate(
  { stage, span, message, help, notes = [], remedies = [], beyondUpstream = false }: Diagnostic,
  lines: LineMap,
): Problem {
  return {
    stage,
    range: lines.range(span),
    message,
    help,
    notes: notes.map((note) => ({ range: lines.range(note.span), message: note.message })),
    remedies,
    expected: false,
    beyondUpstream,
  };
}

export interface ProblemReport {
  readonly problems: readonly Problem[];
  /** Where `-verify-diagnostics` may fail over a note, a warning or a remark. We give too few of those to judge. */
  readonly unchecked: readonly ProblemNote[];
}

const UNMET_HELP = 'This comment expects an error that the line it points at does not give.';

/** For an unmet expectation in a text that was not validated. */
export const NO_TARGET_HELP = `${UNMET_HELP} No target is set, so the errors of -tosa-validate are not given.`;

export const usesTosa = (text: string): boolean => text.includes('tosa.');

/** Gives a test of whether a message meets any comment, by its words or its help. Those that it meets leave `unmet`. */
function matcherOf(
  unmet: Set<Expectation>,
): (kind: Expectation['kind'], given: ProblemNote & { help?: string }) => boolean {
  const byLine = new Map<number | undefined, Expectation[]>();
  for (const expectation of unmet) {
    if (!byLine.get(expectation.line)?.push(expectation)) byLine.set(expectation.line, [expectation]);
  }
  return (wanted, { range, message, help }) => {
    const met = [...(byLine.get(range.start.line) ?? []), ...(byLine.get(undefined) ?? [])].filter(
      ({ kind, matches }) => kind === wanted && (matches(message) || (help !== undefined && matches(help))),
    );
    for (const expectation of met) unmet.delete(expectation);
    return met.length > 0;
  };
}

/** Marks the problems that comments expect, and adds one for each `expected-error` that is not met. */
export function matchExpectations(found: readonly Problem[], source: string, lines: LineMap): ProblemReport {
  const unmet = new Set(readExpectations(source, lines));
  const isExpected = matcherOf(unmet);
  const problems = found.map((problem) => ({ ...problem, expected: isExpected('error', problem) }));
  const unchecked = problems
    .flatMap(({ notes, expected }) => notes.filter((note) => !isExpected('note', note) && expected))
    .map(({ range, message }) => ({ range, message: `mlir-opt would also want an expected-note for "${message}"` }));
  for (const { kind, span, words } of unmet) {
    if (kind === 'error') {
      const message = `expected error "${words}" was not produced`;
      problems.push({ ...locate({ stage: 'verify', span, message, help: UNMET_HELP }, lines), stage: 'expectation' });
    } else {
      const message = `expected ${kind} "${words}" is not checked: Narrowcast gives no such ${kind}, though mlir-opt may`;
      unchecked.push({ range: lines.range(span), message });
    }
  }
  return { problems, unchecked };
}

/** The errors that MLIR would print, or with `verifyDiagnostics` the ways in which they differ from the comments. */
export function upstreamProblems(
  diagnostics: readonly Diagnostic[],
  source: string,
  lines: LineMap,
  verifyDiagnostics = false,
): ProblemReport {
  const found = diagnostics
    .filter(({ beyondUpstream }) => !beyondUpstream)
    .map((diagnostic) => locate(diagnostic, lines));
  if (!verifyDiagnostics) return { problems: found, unchecked: [] };
  const { problems, unchecked } = matchExpectations(found, source, lines);
  return { problems: problems.filter(({ expected }) => !expected), unchecked };
}
