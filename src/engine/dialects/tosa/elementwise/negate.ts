import { compatibleShapes, operandType, quoted, resultType, sameType, shapeOf } from '../../../ir';
import type { Type } from '../../../ir';
import type { Check, Evaluation, Finding } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  anyTensor,
  defineTosaOp,
  keyOfOperandsAndResults,
  reshapeResult,
  sameElementTypes,
  storageElementOf,
  suggestZero,
  zeroPointAllowed,
  zeroPointTensor,
} from '../shared';
import { integerFormatOf, mapElements } from './kernel';
import { sampleTensors } from './samples';

/** The specification negates narrow integers in i32 and then clips, so only wider ones can overflow. */
const ACCUMULATOR_BITS = 32;

const keepsShape: Check = (op) => {
  const shape = shapeOf(operandType(op, 0));
  if (compatibleShapes(shape, shapeOf(resultType(op)))) return undefined;
  return { message: 'requires the same shape for input1 and output', remedies: reshapeResult(op, shape) };
};

function storedLikeZeroPoint(name: string, type: Type, zeroPoint: Type): Finding {
  const [a, b] = [storageElementOf(type), storageElementOf(zeroPoint)];
  if (sameType(a, b)) return undefined;
  return `expect both ${name} and its zero point are the same element type, got ${quoted(a)} and ${quoted(b)}`;
}

function evaluate(evaluation: Evaluation): Tensor[] {
  const { operand, numerics } = evaluation;
  const zeroPoints = [operand(1), operand(2)];
  if (zeroPoints.some((zero) => integerFormatOf(zero.element)?.bits !== 8 && numerics.reals(zero)(0) !== 0)) {
    throw new EvaluationError('only 8-bit integers may have a zero point other than 0');
  }
  const [inputZero, outputZero] = zeroPoints.map((zero) => numerics.integers(zero));
  return mapElements(evaluation, [operand(0)], {
    real: (_, x) => -x,
    integer: ({ format: { bits, minCode, maxCode }, inRange }, x) => {
      const negated = inputZero!(0) - x + outputZero!(0);
      if (bits >= ACCUMULATOR_BITS) inRange(negated);
      return negated < minCode ? minCode : negated > maxCode ? maxCode : negated;
    },
  });
}

export const negate = defineTosaOp({
  name: 'negate',
  summary:
    'Changes the sign of each element. 8-bit integers are mirrored about their zero points, and integers saturate.',
  operands: [
    { name: 'input1', type: anyTensor },
    { name: 'input1_zp', type: zeroPointTensor, suggest: suggestZero },
    { name: 'output_zp', type: zeroPointTensor, suggest: suggestZero },
  ],
  results: [{ name: 'output', type: anyTensor }],
  checks: [
    (op) => sameElementTypes(operandType(op, 0), resultType(op)),
    keepsShape,
    (op) => storedLikeZeroPoint('input1', operandType(op, 0), operandType(op, 1)),
    (op) => storedLikeZeroPoint('output', resultType(op), operandType(op, 2)),
    (op) => zeroPointAllowed(op.operands[1]!, 'input1'),
    (op) => zeroPointAllowed(op.operands[2]!, 'output'),
  ],
  target: { typeKey: keyOfOperandsAndResults(0, 1, 2), constantOperands: ['input1_zp', 'output_zp'] },
  evaluate,
  sample: ([element = 'f32']) => {
    const tensor = sampleTensors(element)(element);
    const zero = { type: `tensor<1x${element}>`, constant: 0 };
    return { operands: [tensor, zero, zero], results: [tensor] };
  },
});
