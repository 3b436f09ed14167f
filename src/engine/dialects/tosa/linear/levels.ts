import { firstFinding } from '../../../opdef';
import type { Finding, LevelLimit, TargetContext } from '../../../opdef';

/** What the message calls some values, the values if they are known, and their limit. */
export type Bound = readonly [subject: string, values: readonly number[] | undefined, limit: LevelLimit];

export function withinLevel({ atMost }: TargetContext, bounds: readonly Bound[]): Finding {
  return firstFinding(bounds, ([subject, values = [], limit]) =>
    firstFinding(values, (value) => atMost(subject, value, limit)),
  );
}
