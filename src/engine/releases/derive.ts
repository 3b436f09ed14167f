import { ALL_OPS } from '../dialects';
import type { Release, ReleaseChanges, Rules } from '../opdef';
import { supportTable } from './support-notation';
import type { SupportEntries } from './support-notation';

export interface ReleaseDifference extends Pick<Release, 'id' | 'title' | 'summary'> {
  readonly changes: readonly ReleaseChanges<Rules>[];
  /** The ops whose support differs. */
  readonly support: SupportEntries;
}

export const opsAddedBy = ({ changes }: ReleaseDifference): string[] =>
  changes.flatMap(({ addedOps = [] }) => addedOps);

export function deriveRelease(neighbour: Release, difference: ReleaseDifference): Release {
  const { changes, support, ...identity } = difference;
  const added = opsAddedBy(difference);
  return {
    ...identity,
    ops: new Map([...ALL_OPS].filter(([name]) => neighbour.ops.has(name) || added.includes(name))),
    rules: changes.reduce<Rules>((rules, change) => Object.assign(rules, change.rules), { ...neighbour.rules }),
    support: supportTable(support, neighbour.support),
  };
}
