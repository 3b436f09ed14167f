// What the editor shows of a text: more than MLIR would print, and nothing that needs a run.
import {
  compileDocument,
  faultOf,
  markBeyondUpstream,
  noticesOf,
  outline,
  readOptFlags,
  runLineFlags,
} from '../compile';
import type { Piece } from '../compile';
import type { Diagnostic } from '../ir';
import { RELEASE_IDS } from '../opdef';
import type { Release, ReleaseId, Target, ValidationOptions } from '../opdef';
import { RELEASES } from '../releases';
import { LineMap, readRunLine } from '../syntax/lit';
import type { Range } from '../syntax/lit';
import { DEFAULT_TARGET, STRICT_VALIDATION, targetOfModule, withinRelease } from '../target';
import { NO_TARGET_HELP, locate, matchExpectations, usesTosa } from './problems';
import type { Problem, ProblemNote, ProblemReport } from './problems';
import { diagnose, validationOfFlags } from './validation';
import type { Validation } from './validation';

export type TargetSetting =
  /** Validate as the RUN line or a `tosa.target_env` attribute says; with neither, only verify. */
  | { readonly kind: 'from-text' }
  | { readonly kind: 'none' }
  | { readonly kind: 'chosen'; readonly target: Target; readonly options: ValidationOptions };

export interface Program {
  readonly source: string;
  readonly release: ReleaseId;
  readonly target: TargetSetting;
}

export interface FunctionSummary {
  readonly id: string;
  readonly name: string;
  /** What it is called on screen. */
  readonly label: string;
  readonly range: Range;
  /** It parses and verifies. Failing validation does not stop a run. */
  readonly sound: boolean;
}

export interface ActiveTarget {
  readonly origin: 'chosen' | 'run-line' | 'attribute';
  readonly target: Target;
  readonly options: ValidationOptions;
}

/** What is no error, but is not run or not judged. */
export interface Notice extends ProblemNote {
  readonly help?: string;
}

/** Its problems are in source order. */
export interface Inspection extends ProblemReport {
  readonly functions: readonly FunctionSummary[];
  /** What the text was validated against, if anything. */
  readonly target: ActiveTarget | undefined;
  readonly skippedPasses: readonly string[];
  readonly notices: readonly Notice[];
  /** The ops, types and attributes that keep the text from being judged as mlir-opt would judge it. */
  readonly unjudged: readonly string[];
  /** The spellings of LLVM 15 to 21 that the text has, if any. */
  readonly older: readonly string[] | undefined;
}

function validationFor(
  setting: TargetSetting,
  fromRunLine: Validation | undefined,
  { module }: Piece,
  release: Release,
): ActiveTarget | undefined {
  if (setting.kind === 'none') return undefined;
  if (setting.kind === 'chosen')
    return { origin: 'chosen', target: withinRelease(setting.target, release), options: setting.options };
  const own = targetOfModule(module);
  if (fromRunLine)
    return { origin: 'run-line', target: fromRunLine.target ?? own ?? DEFAULT_TARGET, options: fromRunLine.options };
  return own && { origin: 'attribute', target: own, options: STRICT_VALIDATION };
}

/** What each piece is validated against, and what is wrong with a RUN line that is followed. */
export function activeTargets(
  { source, release: id, target: setting }: Program,
  pieces: readonly Piece[],
): { targets: (ActiveTarget | undefined)[]; error: string | undefined } {
  const flags = runLineFlags(source);
  const { validation, error } = setting.kind === 'from-text' ? validationOfFlags(flags, RELEASES[id]) : {};
  return { targets: pieces.map((piece) => validationFor(setting, validation, piece, RELEASES[id])), error };
}

/** Says of each unmet expectation whether the target is why. */
function explainUnmet(program: Program, problems: readonly Problem[], isValidated: boolean): readonly Problem[] {
  const isUnmet = ({ stage }: Problem): boolean => stage === 'expectation';
  if (!problems.some(isUnmet) || !usesTosa(program.source)) return problems;
  const { kind } = program.target;
  const own = kind === 'from-text' ? undefined : inspect({ ...program, target: { kind: 'from-text' } });
  const unmetAnyway = new Set(own?.problems.filter(isUnmet).map(({ range }) => range.start.line));
  return problems.map((problem) => {
    if (!isUnmet(problem)) return problem;
    if (!own?.target) return isValidated ? problem : { ...problem, help: NO_TARGET_HELP };
    if (unmetAnyway.has(problem.range.start.line)) return problem;
    const place = own.target.origin === 'run-line' ? 'the RUN line' : "the module's tosa.target_env";
    const help = `${kind === 'none' ? 'No target is set: choosing None' : 'The chosen target'} overrides ${place}, whose target gives this error.`;
    return { ...problem, help, remedies: [{ kind: 'own-target', title: `Use the target of ${place}` }] };
  });
}

/** Text that is plainly older gets MLIR's first error, and then only those that an upgrade would leave. */
const withoutOlderErrors = (piece: Piece): Piece =>
  piece.older && !piece.older.isAmbiguous ? piece.older.upgraded() : piece;

/** Without `holes`, an unknown op is an error, as it is to `check`. */
export function inspect(program: Program, { holes = true } = {}): Inspection {
  const { source } = program;
  const release = RELEASES[program.release];
  const lines = new LineMap(source);
  const runLine = readRunLine(source);
  const { otherPasses } = readOptFlags(runLine?.words ?? []);
  const written = compileDocument(source, release, { holes });
  const pieces = written.map(withoutOlderErrors);
  const older = [...new Set(written.flatMap((piece) => piece.older?.spellings ?? []))];
  const { targets, error = runLine?.error } = activeTargets(program, pieces);

  const diagnostics: Diagnostic[] = pieces.flatMap((piece, i) => {
    const own = diagnose(piece, release, targets[i]);
    const refusal = piece === written[i] ? undefined : written[i]!.diagnostics[0];
    const found = refusal ? [refusal, ...own.map(markBeyondUpstream)] : own;
    // A test that expects an error says nothing of what lies behind it.
    const isTest = found.length > 0 && source.slice(piece.span.start, piece.span.end).includes('expected-error');
    return isTest ? found.filter(({ beyondUpstream }) => !beyondUpstream) : found;
  });
  if (runLine && error !== undefined) diagnostics.push({ stage: 'validate', span: runLine.span, message: error });
  const { problems, unchecked } = matchExpectations(
    diagnostics.map((diagnostic) => locate(diagnostic, lines)),
    source,
    lines,
  );
  const target = targets.find((active) => active !== undefined);

  return {
    problems: explainUnmet(program, problems, target !== undefined).toSorted(
      (a, b) => a.range.start.line - b.range.start.line,
    ),
    unchecked,
    functions: outline(written).map(({ id: functionId, name, label, func, piece }) => ({
      id: functionId,
      name,
      label,
      range: lines.range(func.span),
      sound: !faultOf(piece, func),
    })),
    target,
    skippedPasses: otherPasses,
    older: older.length > 0 ? older : undefined,
    notices: pieces
      .flatMap((piece) => noticesOf(piece, release))
      .map(({ span, ...notice }) => ({ ...notice, range: lines.range(span) })),
    unjudged: [...new Set(pieces.flatMap((piece) => [...piece.unjudged.keys()]))],
  };
}

export interface Verdict {
  readonly release: ReleaseId;
  /** The failures that mlir-opt of that release would report; none if it accepts the text. */
  readonly failures: readonly Problem[];
}

export function verdicts(program: Program): Verdict[] {
  return RELEASE_IDS.map((release) => ({
    release,
    failures: inspect({ ...program, release }).problems.filter(
      ({ expected, beyondUpstream }) => !expected && !beyondUpstream,
    ),
  }));
}
