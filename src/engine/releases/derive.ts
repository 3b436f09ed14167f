import { ALL_OPS } from '../dialects';
import type { Release, Rules } from '../opdef';
import { supportTable } from './support-notation';
import type { SupportEntries } from './support-notation';

export interface ReleaseDifference extends Pick<Release, 'id' | 'title' | 'summary'> {
  readonly addedOps: readonly string[];
  readonly rules: Partial<Rules>;
  /** The ops whose support differs. */
  readonly support: SupportEntries;
}

export function deriveRelease(neighbour: Release, difference: ReleaseDifference): Release {
  const { addedOps, rules, support, ...identity } = difference;
  return {
    ...identity,
    ops: new Map([...ALL_OPS].filter(([name]) => neighbour.ops.has(name) || addedOps.includes(name))),
    rules: { ...neighbour.rules, ...rules },
    support: supportTable(support, neighbour.support),
  };
}
