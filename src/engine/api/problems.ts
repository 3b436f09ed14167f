// Diagnostics as plain data with lines and columns, weighed against `expected-error` comments.
import type { Diagnostic, Remedy } from '../ir';
import { readExpectations } from '../syntax/lit';
import type { Expectation, LineMap, Range } from '../syntax/lit';

export interface Problem {
  /** `expectation` is an `expected-error` that nothing met. */
  readonly stage: Diagnostic['stage'] | 'expectation';
  readonly range: Range;
  /** Upstream's words. */
  readonly message: string;
  readonly help?: string;
  readonly notes: readonly { readonly range: Range; readonly message: string }[];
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

/** Marks the problems that comments expect, by their message or their help, and adds one for each comment that is not met. */
export function weighExpectations(problems: readonly Problem[], source: string, lines: LineMap): Problem[] {
  const expectations = readExpectations(source, lines);
  const byLine = new Map<number | undefined, Expectation[]>();
  for (const expectation of expectations) {
    if (!byLine.get(expectation.line)?.push(expectation)) byLine.set(expectation.line, [expectation]);
  }
  const met = new Set<Expectation>();
  const weighed = problems.map((problem) => {
    const { range, message, help } = problem;
    const candidates = [...(byLine.get(range.start.line) ?? []), ...(byLine.get(undefined) ?? [])];
    const meeting = candidates.filter(({ matches }) => matches(message) || (help !== undefined && matches(help)));
    for (const expectation of meeting) met.add(expectation);
    return { ...problem, expected: meeting.length > 0 };
  });
  const unmet = expectations
    .filter((expectation) => !met.has(expectation))
    .map(({ span, words }): Problem => ({
      ...locate({ stage: 'verify', span, message: `expected error "${words}" was not produced` }, lines),
      stage: 'expectation',
    }));
  return [...weighed, ...unmet];
}

/** The errors that MLIR would print, or with `verifyDiagnostics` the ways in which they differ from the comments. */
export function upstreamProblems(
  diagnostics: readonly Diagnostic[],
  source: string,
  lines: LineMap,
  verifyDiagnostics = false,
): Problem[] {
  const problems = diagnostics
    .filter(({ beyondUpstream }) => !beyondUpstream)
    .map((diagnostic) => locate(diagnostic, lines));
  return verifyDiagnostics ? weighExpectations(problems, source, lines).filter(({ expected }) => !expected) : problems;
}
