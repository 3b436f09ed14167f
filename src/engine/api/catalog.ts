import { RELEASE_IDS } from '../opdef';
import type { ReleaseId, Target, ValidationOptions } from '../opdef';
import { RELEASES } from '../releases';
import { DEFAULT_TARGET, STRICT_VALIDATION, targetChoices } from '../target';

export interface ReleaseSummary {
  readonly id: ReleaseId;
  readonly title: string;
  readonly summary: string;
  readonly choices: ReturnType<typeof targetChoices>;
  /** Where choosing a target starts, if the text states none. */
  readonly start: { readonly target: Target; readonly options: ValidationOptions };
}

export function describeReleases(): ReleaseSummary[] {
  return RELEASE_IDS.map((id) => ({
    id,
    title: RELEASES[id].title,
    summary: RELEASES[id].summary,
    choices: targetChoices(RELEASES[id]),
    start: { target: DEFAULT_TARGET, options: STRICT_VALIDATION },
  }));
}
