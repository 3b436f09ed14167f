import { RELEASE_IDS } from '../opdef';
import type { ReleaseId } from '../opdef';
import { RELEASES } from '../releases';
import { targetChoices } from '../target';

export interface ReleaseSummary {
  readonly id: ReleaseId;
  readonly title: string;
  readonly summary: string;
  readonly choices: ReturnType<typeof targetChoices>;
}

export function describeReleases(): ReleaseSummary[] {
  return RELEASE_IDS.map((id) => ({
    id,
    title: RELEASES[id].title,
    summary: RELEASES[id].summary,
    choices: targetChoices(RELEASES[id]),
  }));
}
