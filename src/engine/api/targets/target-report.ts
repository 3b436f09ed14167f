// What a program asks of a target, and what each release says of it.
import { chooseFunction, compileDocument } from '../../compile';
import type { Piece } from '../../compile';
import { RELEASE_IDS } from '../../opdef';
import type { Release, ReleaseId, Target, ValidationOptions } from '../../opdef';
import { RELEASES } from '../../releases';
import { LineMap } from '../../syntax/lit';
import type { Range } from '../../syntax/lit';
import {
  STRICT_VALIDATION,
  contradictionIn,
  meets,
  mergeRequirements,
  printTargetFlags,
  requirementsOf,
  smallestFor,
  tosaOpsOf,
} from '../../target';
import type { Alternatives, Cause, Requirement } from '../../target';
import { activeTargets, inspect } from '../inspect';
import type { Program } from '../inspect';
import { locate } from '../problems';
import type { Problem } from '../problems';
import { soundPartOf } from '../validation';

export type { Alternatives, Feature } from '../../target';

export interface TargetQuestion extends Program {
  /** In a text that `// -----` splits, the function whose piece is meant. */
  readonly functionId: string | null;
  readonly wholeFile: boolean;
}

/** The ops of one name that ask for something for one reason. */
export interface CauseGroup {
  readonly op: string;
  readonly reason: string;
  readonly count: number;
  /** Of the first few. */
  readonly ranges: readonly Range[];
}

export interface ProgramRequirement {
  /** Empty if no target can meet it. */
  readonly alternatives: Alternatives;
  readonly summary: string;
  /** Undefined while there is no target. */
  readonly met: boolean | undefined;
  readonly causes: readonly CauseGroup[];
}

export interface TargetReport {
  readonly release: ReleaseId;
  /** Only for a split text. `range` is undefined where the report is about all pieces. */
  readonly split: { readonly pieces: number; readonly functionName?: string; readonly range?: Range } | undefined;
  readonly hasTosa: boolean;
  /** False where the text has ops, types or attributes that Narrowcast cannot judge. */
  readonly isJudged: boolean;
  /** The first error of parsing or verifying. Functions that have one are left out of the report. */
  readonly firstError: Problem | undefined;
  /** Why the target that the RUN line names cannot be read. */
  readonly runLineError: string | undefined;
  readonly present: { readonly target: Target; readonly strict: boolean; readonly contradiction?: string } | undefined;
  readonly requirements: readonly ProgramRequirement[];
  /** Only for TOSA that verifies as a whole, since no target accepts any other. */
  readonly smallest:
    { readonly target: Target; readonly options: ValidationOptions; readonly flags: string } | undefined;
}

const RANGES_PER_CAUSE = 12;

/** The position of the piece that a question is about, or undefined for all pieces. */
function focusOf(pieces: readonly Piece[], question: TargetQuestion): { index: number; name?: string } | undefined {
  if (question.wholeFile || pieces.length === 1) return undefined;
  const entry = chooseFunction(pieces, question.functionId, RELEASES[question.release].ops);
  return entry ? { index: pieces.indexOf(entry.piece), name: entry.name } : { index: 0 };
}

const within = <Item>(items: readonly Item[], focus: { index: number } | undefined): readonly Item[] =>
  focus ? items.slice(focus.index, focus.index + 1) : items;

const requirementsIn = (pieces: readonly Piece[], release: Release): Requirement[] =>
  mergeRequirements(pieces.flatMap((piece) => requirementsOf(soundPartOf(piece), release)));

function grouped(causes: readonly Cause[], lines: LineMap): CauseGroup[] {
  const groups = new Map<string, CauseGroup & { count: number; ranges: Range[] }>();
  for (const { op, reason, span } of causes) {
    const group = groups.get(op + reason) ?? { op, reason, count: 0, ranges: [] };
    groups.set(op + reason, group);
    if (group.count++ < RANGES_PER_CAUSE) group.ranges.push(lines.range(span));
  }
  return [...groups.values()];
}

export function reportOnTarget(question: TargetQuestion): TargetReport {
  const release = RELEASES[question.release];
  const lines = new LineMap(question.source);
  const all = compileDocument(question.source, release);
  const focus = focusOf(all, question);
  const pieces = within(all, focus);
  const { targets, error: runLineError } = activeTargets(question, pieces);
  const active = targets.find(Boolean);
  const hasOps = pieces.some((piece) => tosaOpsOf(soundPartOf(piece), release).length > 0);
  // A release may hold any function's signature to a target, which is no news to a text that has nothing of TOSA.
  const requirements = hasOps || active ? requirementsIn(pieces, release) : [];
  const hasTosa = hasOps || requirements.length > 0;
  const [fault] = pieces.flatMap(({ diagnostics }) => diagnostics);
  const smallest = hasTosa && !fault ? smallestFor(requirements, release) : undefined;
  return {
    release: question.release,
    split:
      all.length > 1
        ? { pieces: all.length, functionName: focus?.name, range: focus && lines.range(pieces[0]!.span) }
        : undefined,
    hasTosa,
    isJudged: pieces.every(({ unjudged }) => unjudged.size === 0),
    firstError: fault && locate(fault, lines),
    runLineError,
    present: active && {
      target: active.target,
      strict: active.options.strict,
      contradiction: contradictionIn(active.target, release),
    },
    requirements: requirements.map(({ alternatives, summary, causes }) => ({
      alternatives,
      summary,
      met: active && meets(active.target, alternatives),
      causes: grouped(causes, lines),
    })),
    smallest: smallest && {
      target: smallest,
      options: STRICT_VALIDATION,
      flags: printTargetFlags(smallest, STRICT_VALIDATION, release),
    },
  };
}

export interface ReleaseVerdict {
  readonly release: ReleaseId;
  /** The errors that its mlir-opt would print, less those that comments expect. */
  readonly failureCount: number;
  readonly firstFailure: Problem | undefined;
  readonly expectedCount: number;
  readonly verifies: boolean;
  /** Undefined if no target makes this release accept the program. */
  readonly smallest: Target | undefined;
}

export function compareReleases(question: TargetQuestion): ReleaseVerdict[] {
  const { source } = question;
  const lines = new LineMap(source);
  const focus = focusOf(compileDocument(source, RELEASES[question.release]), question);
  return RELEASE_IDS.map((id) => {
    const release = RELEASES[id];
    const pieces = within(compileDocument(source, release, { holes: false }), focus);
    const range = focus && lines.range(pieces[0]!.span);
    const runLineError = activeTargets({ ...question, release: id }, []).error;
    const concerns = ({ range: { start }, message }: Problem): boolean =>
      !range || message === runLineError || (start.line >= range.start.line && start.line <= range.end.line);
    const printed = inspect({ ...question, release: id }, { holes: false }).problems.filter(
      (problem) => !problem.beyondUpstream && concerns(problem),
    );
    const failures = printed.filter(({ expected }) => !expected);
    const verifies = pieces.every(({ diagnostics }) => diagnostics.length === 0);
    return {
      release: id,
      failureCount: failures.length,
      firstFailure: failures[0],
      expectedCount: printed.length - failures.length,
      verifies,
      smallest: verifies ? smallestFor(requirementsIn(pieces, release), release) : undefined,
    };
  });
}
