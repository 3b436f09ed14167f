// Level limits that the layout, shape and control-flow ops share.
import { quoted, typesOf } from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Finding, TargetCheck } from '../../../opdef';
import { shapeLength } from './shape-values';

function checkEachType(op: Operation, check: (subject: string, type: Type) => Finding): Finding {
  return (
    firstFinding(typesOf(op.operands), (type) => check('operand', type)) ??
    firstFinding(typesOf(op.results), (type) => check('result', type))
  );
}

/** For ops whose ranks are fixed, or free. */
export const sizesOnly: TargetCheck = (op, context) => checkEachType(op, context.sizeFits);

export const shapeLengthsFit: TargetCheck = (op, { rules: { shapeLengthLimit }, limits, rankAtMost }) =>
  checkEachType(op, (subject, type) => {
    const longest = limits[shapeLengthLimit];
    if (shapeLengthLimit === 'MAX_RANK') return rankAtMost(subject, type, longest);
    if (shapeLength(type) <= longest) return undefined;
    return {
      message: `failed shape type level check: ${quoted(type)} exceeds ${shapeLengthLimit}`,
      help: `At this level a shape holds at most ${longest} sizes.`,
    };
  });
