import { compile, readOptFlags } from '../compile';
import type { OptFlags } from '../compile';
import { liftText } from '../data/lift';
import type { ProgramText } from '../data/lift';
import type { ReleaseId } from '../opdef';
import { OptionError, releaseOf } from '../run';
import { FileLineMap, readRunLine } from '../syntax/lit';
import { NO_TARGET_HELP, locate, upstreamProblems, usesTosa } from './problems';
import type { ProblemReport } from './problems';
import { diagnose, validationOfFlags } from './validation';

export interface CheckOptions {
  readonly release?: ReleaseId;
  /** Without them, the text's first RUN line gives them. */
  readonly flags?: OptFlags;
}

/** It has no problems if mlir-opt would exit with 0. */
export interface CheckResult extends ProblemReport {
  /** The passes on the RUN line that Narrowcast does not run. */
  readonly skippedPasses: readonly string[];
}

/** What `mlir-opt` of a release says of the text. */
export function check(text: ProgramText, { release: id, flags: given }: CheckOptions = {}): CheckResult {
  const { source, constants } = liftText(text);
  const release = releaseOf(id);
  const lines = new FileLineMap(source);
  const runLine = given ? undefined : readRunLine(source);
  const { flags, otherPasses } = given ? { flags: given, otherPasses: [] } : readOptFlags(runLine?.words ?? []);
  const { validation, error = runLine?.error } = validationOfFlags(flags, release);
  if (error !== undefined) {
    if (!runLine) throw new OptionError(error);
    return {
      problems: [locate({ stage: 'validate', span: runLine.span, message: error }, lines)],
      unchecked: [],
      skippedPasses: otherPasses,
    };
  }
  const pieces = compile(source, release, {
    split: flags.splitInputFile ?? false,
    allowUnregistered: flags.allowUnregisteredDialect,
    constants,
  });
  const diagnostics = pieces.flatMap((piece) =>
    diagnose(piece, release, piece.diagnostics.length > 0 ? undefined : validation),
  );
  const { problems, unchecked } = upstreamProblems(diagnostics, source, lines, flags.verifyDiagnostics);
  const lacksTarget = !validation && usesTosa(source);
  return {
    problems: problems.map((found) =>
      lacksTarget && found.stage === 'expectation' ? { ...found, help: NO_TARGET_HELP } : found,
    ),
    unchecked,
    skippedPasses: otherPasses,
  };
}
