import { firstFinding } from '../../../opdef';
import type { Finding, LevelLimit, TargetCheck, TargetContext } from '../../../opdef';

/** Ops of fixed rank have only their tensors' sizes checked. */
export const sizesOnly: TargetCheck = (op, { sizeFits }) =>
  firstFinding(op.operands, ({ type }) => sizeFits('operand', type)) ??
  firstFinding(op.results, ({ type }) => sizeFits('result', type));

/** What the message calls some values, the values if they are known, and their limit. */
export type Bound = readonly [subject: string, values: readonly number[] | undefined, limit: LevelLimit];

export function withinLevel({ atMost }: TargetContext, bounds: readonly Bound[]): Finding {
  return firstFinding(bounds, ([subject, values = [], limit]) =>
    firstFinding(values, (value) => atMost(subject, value, limit)),
  );
}
