// The checks against a level from which an op chooses its own.
import type { Operation, Type } from '../ir';
import { firstFinding } from './check';
import type { Finding } from './check';
import type { LevelLimit, TargetCheck, TargetContext } from './target';

function checkEachType(op: Operation, check: (subject: string, type: Type) => Finding): Finding {
  return (
    firstFinding(op.operands, ({ type }) => check('operand', type)) ??
    firstFinding(op.results, ({ type }) => check('result', type))
  );
}

/** The level check of most ops. */
export const ranksThenSizes: TargetCheck = (op, { limits, rankAtMost, sizeFits }) =>
  checkEachType(op, (subject, type) => rankAtMost(subject, type, limits.MAX_RANK)) ?? checkEachType(op, sizeFits);

/** The level check of ops whose ranks are fixed, or free. */
export const sizesOnly: TargetCheck = (op, context) => checkEachType(op, context.sizeFits);

/** The level check of shape ops. Where shapes count against MAX_RANK, so do the ranks of their tensor operands. */
export const shapeLengthsFit: TargetCheck = (op, { rules, limits, rankAtMost, shapeLengthFits }) =>
  checkEachType(op, (subject, type) =>
    rules.shapeLengthLimit === 'MAX_RANK' ? rankAtMost(subject, type, limits.MAX_RANK) : shapeLengthFits(type),
  );

/** What the message calls some values, the values if they are known, and their limit. */
export type Bound = readonly [subject: string, values: readonly number[] | undefined, limit: LevelLimit];

export function withinLevel({ atMost }: TargetContext, bounds: readonly Bound[]): Finding {
  return firstFinding(bounds, ([subject, values = [], limit]) =>
    firstFinding(values, (value) => atMost(subject, value, limit)),
  );
}
