// Level limits that the layout, shape and control-flow ops share.
import { typesOf } from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Finding, TargetCheck } from '../../../opdef';

function checkEachType(op: Operation, check: (subject: string, type: Type) => Finding): Finding {
  return (
    firstFinding(typesOf(op.operands), (type) => check('operand', type)) ??
    firstFinding(typesOf(op.results), (type) => check('result', type))
  );
}

/** For ops whose ranks are fixed, or free. */
export const sizesOnly: TargetCheck = (op, context) => checkEachType(op, context.sizeFits);

/** Where shapes count against MAX_RANK, so do the ranks of slice_shape's tensor operands. */
export const shapeLengthsFit: TargetCheck = (op, { rules, limits, rankAtMost, shapeLengthFits }) =>
  checkEachType(op, (subject, type) =>
    rules.shapeLengthLimit === 'MAX_RANK' ? rankAtMost(subject, type, limits.MAX_RANK) : shapeLengthFits(type),
  );
