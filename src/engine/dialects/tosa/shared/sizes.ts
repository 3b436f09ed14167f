import { MX_BLOCK_SIZE } from '../../../formats';
import { DYNAMIC, elementOf, resultType, tensorType, typesOf } from '../../../ir';
import type { Operation, Remedy, Shape, Type } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Finding, TargetCheck } from '../../../opdef';

/** Whether two sizes are both known, and differ. */
export const sizesClash = (a: number, b: number): boolean => a !== DYNAMIC && b !== DYNAMIC && a !== b;

/** Offers to give a result this shape, if it is one that a type can have. */
export function reshapeResult(op: Operation, shape: Shape | undefined, position = 0): Remedy[] {
  if (!shape?.every((size) => size === DYNAMIC || (size > 0 && Number.isSafeInteger(size)))) return [];
  return [{ kind: 'result-type', position, type: tensorType(shape, elementOf(resultType(op, position))).text }];
}

function checkEachType(op: Operation, check: (subject: string, type: Type) => Finding): Finding {
  return (
    firstFinding(typesOf(op.operands), (type) => check('operand', type)) ??
    firstFinding(typesOf(op.results), (type) => check('result', type))
  );
}

/** The level check of ops whose ranks are fixed, or free. */
export const sizesOnly: TargetCheck = (op, context) => checkEachType(op, context.sizeFits);

/** The level check of shape ops. Where shapes count against MAX_RANK, so do the ranks of their tensor operands. */
export const shapeLengthsFit: TargetCheck = (op, { rules, limits, rankAtMost, shapeLengthFits }) =>
  checkEachType(op, (subject, type) =>
    rules.shapeLengthLimit === 'MAX_RANK' ? rankAtMost(subject, type, limits.MAX_RANK) : shapeLengthFits(type),
  );

/** The shape of the scales that go with data of this shape. */
export const scaleShapeOf = (data: Shape): Shape =>
  data.map((size, axis) => (axis < data.length - 1 || size === DYNAMIC ? size : Math.trunc(size / MX_BLOCK_SIZE)));
