// Quick fixes, for the problems list and for the editor's light bulb alike.
import type { Fix, Problem, ReleaseId, Verdict } from '../../engine/api';
import { RELEASE_IDS, applyEdits } from '../../engine/api/constants';
import { programOf } from '../../state/pipeline';
import { updateDocument, useStore } from '../../state/store';
import { checkWorker } from '../../workers/check-client';

export interface OfferedFix extends Fix {
  /** The text that it was worked out for. */
  readonly source: string;
}

/** The fixes of each of these problems, which are from the present inspection. */
export async function askFixes(problems: readonly Problem[]): Promise<OfferedFix[][]> {
  const { document, inspection, inspectedSource: source } = useStore.getState();
  const program = { ...programOf(document), source };
  const fixes = await checkWorker.call((remote) => remote.quickFixes(program, inspection?.target, problems));
  return fixes.map((own) => own.map((fix) => ({ ...fix, source })));
}

export function applyFix({ source, edits = [], target, release }: OfferedFix): void {
  const { document } = useStore.getState();
  if (document.source !== source) return;
  updateDocument({
    source: applyEdits(source, edits),
    target: target ?? document.target,
    release: release ?? document.release,
  });
}

/** The other releases that accept a text which the chosen one refuses, the nearest first. */
export function acceptingReleases(verdicts: readonly Verdict[] | undefined, chosen: ReleaseId): ReleaseId[] {
  const distance = (id: ReleaseId): number => Math.abs(RELEASE_IDS.indexOf(id) - RELEASE_IDS.indexOf(chosen));
  return (verdicts ?? [])
    .filter(({ release, failures }) => release !== chosen && failures.length === 0)
    .map(({ release }) => release)
    .sort((a, b) => distance(a) - distance(b));
}
