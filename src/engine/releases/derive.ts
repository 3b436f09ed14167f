import { ALL_OPS } from '../dialects';
import type { Release, ReleaseChanges, Rules } from '../opdef';

export interface ReleaseDifference extends Pick<Release, 'id' | 'title' | 'summary'> {
  readonly changes: readonly ReleaseChanges<Rules>[];
}

export const opsAddedBy = ({ changes }: ReleaseDifference): string[] =>
  changes.flatMap(({ addedOps = [] }) => addedOps);

export function deriveRelease(neighbour: Release, difference: ReleaseDifference): Release {
  const { changes, ...identity } = difference;
  const added = opsAddedBy(difference);
  return {
    ...identity,
    ops: new Map([...ALL_OPS].filter(([name]) => neighbour.ops.has(name) || added.includes(name))),
    rules: changes.reduce<Rules>((rules, change) => Object.assign(rules, change.rules), { ...neighbour.rules }),
  };
}
