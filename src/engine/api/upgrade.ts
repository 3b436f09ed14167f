import { compileUpgraded, refusalOf, runLineFlags, upgradeText } from '../compile';
import { LIMITS } from '../ir';
import type { Diagnostic, TextEdit } from '../ir';
import { applyEdits, parseText, respell } from '../language';
import type { ReleaseId } from '../opdef';
import { releaseOf } from '../run';
import { FileLineMap, splitPieces } from '../syntax/lit';
import { locate, matchExpectations } from './problems';
import type { Problem } from './problems';

export interface UpgradeOptions {
  readonly release?: ReleaseId;
}

export interface Upgraded {
  /** References to lifted constants stay as they are. */
  readonly text: string;
  /** How many ops were in an older spelling and are not now. */
  readonly upgradedOps: number;
  /** What is still wrong, at its places in the text that was given. */
  readonly problems: readonly Problem[];
}

/** Rewrites the spellings of LLVM 15 to 21 as a release spells them. All else stays as it is written. */
export function upgrade(source: string, options: UpgradeOptions = {}): Upgraded {
  const [release, lines] = [releaseOf(options.release), new FileLineMap(source)];
  const spans = refusalOf(source) === undefined ? splitPieces(source) : undefined;
  if (!spans) {
    const message = refusalOf(source) ?? `the text is past the limit of ${LIMITS.pieces} pieces between // ----- lines`;
    return {
      text: source,
      upgradedOps: 0,
      problems: [locate({ stage: 'parse', span: { start: 0, end: 0 }, message }, lines)],
    };
  }
  const reading = { split: false, holes: true, allowUnregistered: runLineFlags(source).allowUnregisteredDialect };
  const [edits, diagnostics]: [TextEdit[], Diagnostic[]] = [[], []];
  let upgradedOps = 0;
  for (const span of spans) {
    const found = upgradeText(source, span, release);
    edits.push({ span, text: found.text });
    upgradedOps += found.places.size - found.refusals.length;
    if (diagnostics.length < LIMITS.errors)
      diagnostics.push(...compileUpgraded(found, span, release, reading).diagnostics);
  }
  const inBraces = applyEdits(source, edits);
  const spelling = release.rules.keywordSpelling ? 'keyword' : 'dictionary';
  const located = diagnostics.map((diagnostic) => locate(diagnostic, lines));
  return {
    text: applyEdits(inBraces, respell(parseText(inBraces, release), spelling).edits),
    upgradedOps,
    problems: matchExpectations(located, source, lines).problems.filter(
      ({ expected, stage }) => !expected && stage !== 'expectation',
    ),
  };
}
