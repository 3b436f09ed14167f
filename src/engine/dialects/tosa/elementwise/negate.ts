import { compatibleShapes, operandType, resultType } from '../../../ir';
import type { Check, Evaluation } from '../../../opdef';
import { Formula } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  anyTensor,
  defineTosaOp,
  keyOfOperandsAndResults,
  operandShape,
  resultShape,
  sameElementTypes,
  sampleScalar,
  smallTensor,
  zeroPointAllowed,
  zeroPointOperand,
  zeroPointReader,
  zeroPointTypeFault,
} from '../shared';
import { mapElements } from './kernel';

/** The specification negates narrow integers in i32 and then clips, so only wider ones can overflow. */
const ACCUMULATOR_BITS = 32;

const keepsShape: Check = (op) => {
  const shape = operandShape(op, 0);
  if (compatibleShapes(shape, resultShape(op))) return undefined;
  return 'requires the same shape for input1 and output';
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const [inputZero, outputZero] = [zeroPointReader(evaluation, 1), zeroPointReader(evaluation, 2)];
  return mapElements(evaluation, [evaluation.operand(0)], {
    real: (_, x) => -x,
    integer: ({ format: { bits, minCode, maxCode }, inRange }, x) => {
      const negated = BigInt(inputZero() + outputZero()) - x;
      if (bits >= ACCUMULATOR_BITS) inRange(negated);
      return negated < minCode ? minCode : negated > maxCode ? maxCode : negated;
    },
    realFormula: (_, x) => Formula.negate(x),
    integerFormula: ({ format }, x) => {
      const negated = Formula.subtract(inputZero() + outputZero(), x);
      return format.bits >= ACCUMULATOR_BITS
        ? Formula.fitting(negated, format)
        : Formula.clamp(negated, Number(format.minCode), format.max);
    },
  });
}

export const negate = defineTosaOp({
  name: 'negate',
  summary:
    'Changes the sign of each element. 8-bit integers are mirrored about their zero points, and integers saturate.',
  operands: [{ name: 'input1', type: anyTensor }, zeroPointOperand('input1_zp'), zeroPointOperand('output_zp')],
  results: [{ name: 'output', type: anyTensor }],
  checks: [
    (op) => sameElementTypes(operandType(op, 0), resultType(op)),
    keepsShape,
    (op) => zeroPointTypeFault('input1', operandType(op, 0), operandType(op, 1)),
    (op) => zeroPointTypeFault('output', resultType(op), operandType(op, 2)),
    (op) => zeroPointAllowed(op.operands[1]!, 'input1'),
    (op) => zeroPointAllowed(op.operands[2]!, 'output'),
  ],
  target: { typeKey: keyOfOperandsAndResults(0, 1, 2), constantOperands: ['input1_zp', 'output_zp'] },
  evaluate,
  lanewise: { parameters: [1, 2] },
  sample: ([element = 'f32']) => ({
    operands: [smallTensor(element), sampleScalar(element), sampleScalar(element)],
    results: [smallTensor(element)],
  }),
});
