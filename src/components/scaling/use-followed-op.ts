import type { ScalingTypeNames, ValueSummary } from '../../engine/api';
import { useQuery, useSelection } from '../../state/run-hooks';

export interface FollowedOp {
  /** Changes when the cursor reaches another op, or the op's types are edited. */
  readonly key: string;
  readonly types: ScalingTypeNames;
  readonly value: ValueSummary;
}

/** The scaling op under the cursor; between ops, the one above it, so that the chart holds still. */
export function useFollowedOp(): FollowedOp | undefined {
  const { run, value: selected } = useSelection();
  const uses = useQuery(run, 'scalingOps', null).data ?? [];
  const ops = uses.flatMap(({ valueId, types }) => {
    const value = run?.report.values.find(({ id }) => id === valueId);
    return value ? [{ key: [valueId, ...Object.values(types)].join(' '), types, value }] : [];
  });
  return ops.findLast(({ value }) => value.range.start.line <= (selected?.range.start.line ?? 0)) ?? ops[0];
}
