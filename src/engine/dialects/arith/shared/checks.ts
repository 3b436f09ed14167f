import {
  compatibleShapes,
  elementOf,
  isShaped,
  operandType,
  quoted,
  resultType,
  sameType,
  shapeOf,
  typesOf,
} from '../../../ir';
import type { Type } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Check, Finding } from '../../../opdef';

export const encodingOf = (type: Type): string | undefined => (type.kind === 'tensor' ? type.suffix : undefined);

/** Whether both are scalars, or both are shaped and could have one shape at run time. */
export const couldShareShape = (a: Type, b: Type): boolean =>
  isShaped(a) === isShaped(b) && compatibleShapes(shapeOf(a), shapeOf(b));

export const sameOperandsAndResultType: Check = (op) => {
  const result = resultType(op);
  return firstFinding(typesOf(op.operands), (type) => {
    if (!sameType(elementOf(type), elementOf(result)) || !couldShareShape(type, result)) {
      return {
        message: 'requires the same type for all operands and results',
        help: `An operand is ${quoted(type)} and the result is ${quoted(result)}. arith neither converts nor broadcasts.`,
      };
    }
    const keepsEncoding = encodingOf(result) === undefined || encodingOf(type) === encodingOf(result);
    return keepsEncoding ? undefined : 'requires the same encoding for all operands and results';
  });
};

/** Upstream's error for a group of named values that must have one type. */
export function typesMatch(names: readonly string[], types: readonly Type[]): Finding {
  if (types.every((type) => sameType(type, types[0]!))) return undefined;
  return {
    message: `failed to verify that all of {${names.join(', ')}} have same type`,
    help: `Their types are ${types.map(quoted).join(', ')}.`,
  };
}

const tensorDimensions = (type: Type): string | undefined => (type.kind === 'tensor' ? type.shape?.join('x') : '');

/** On an unranked tensor upstream reads a shape that is not there, and then either refuses the op or crashes. */
export const sameTensorDimensions: Check = (op) => {
  const [input, output] = [tensorDimensions(operandType(op, 0)), tensorDimensions(resultType(op))];
  const ranked = input !== undefined && output !== undefined;
  if (ranked && input === output) return undefined;
  return {
    message: 'failed to verify that input and output have the same tensor dimensions',
    help: ranked
      ? 'A cast changes the element type alone: both sides need the same sizes, with each ? in the same place.'
      : "arith's casts take no unranked tensor. Give it a rank with tensor.cast first.",
  };
};
