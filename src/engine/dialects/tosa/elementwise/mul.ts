import { constantIntegers, elementOf, operandType, quoted, resultType, sameType, shapeOf } from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { BROADCAST_HELP, broadcastShapes, signless, suggestZero } from '../../../opdef';
import type { Check, Evaluation, Finding } from '../../../opdef';
import { Formula } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  anyTensor,
  defineTosaOp,
  keyOfOperandsAndResults,
  resultShapeFault,
  sampleScalar,
  scalarTensorOf,
  smallTensor,
} from '../shared';
import { mapElements } from './kernel';

const HIGHEST_SHIFT = 63;
const ONLY_INT32_SHIFTS = 'Only a product of i32 values can be shifted; pass a constant 0.';

const constantShift = (op: Operation): number => constantIntegers(op.operands[2]!)?.[0] ?? 0;
const takesShift = (element: Type): boolean => element.kind === 'integer' && element.width === 32;

const elementsFit: Check = (op, rules) => {
  const [a, b, result] = [elementOf(operandType(op, 0)), elementOf(operandType(op, 1)), elementOf(resultType(op))];
  if (result.kind === 'integer') {
    if (a.kind !== 'integer' || !sameType(a, b)) {
      return {
        message: 'requires the same element type for all operands',
        help: 'An integer result needs two inputs of one integer type.',
      };
    }
    if (a.width <= result.width) return undefined;
    return {
      message: 'invalid data type size for operands or result',
      help: `The result must be at least as wide as the ${a.text} inputs.`,
    };
  }
  if (!sameType(a, result) || !sameType(b, result))
    return 'requires the same element type for all operands and results';
  if (!rules.verifiesScalingConstants || constantShift(op) === 0) return undefined;
  return { message: 'require shift to be 0 for float type', help: ONLY_INT32_SHIFTS };
};

const shapesFit: Check = (op, rules) => {
  const [aType, bType] = [operandType(op, 0), operandType(op, 1)];
  const [a, b, result] = [aType, bType, resultType(op)].map(shapeOf);
  const joint = a && b && broadcastShapes(a, b);
  if (a && b && a.length !== b.length) {
    return {
      message: `a and b operands don't have matching ranks, got ${a.length} and ${b.length}`,
      help: 'TOSA broadcasts only between equal ranks. Reshape the lower one, adding axes of size 1.',
    };
  }
  if (a && b && !joint) {
    return {
      message: `a and b operands don't have broadcast-compatible shapes, got ${quoted(aType)} and ${quoted(bType)}`,
      help: BROADCAST_HELP,
    };
  }
  const rank = (a ?? b)?.length;
  if (result && rank !== undefined && result.length !== rank) {
    return `result type has different rank than ${a ? 'a' : 'b'}, got ${result.length} vs ${rank}`;
  }
  return rules.verifiesScaledShapes ? resultShapeFault(op, joint) : undefined;
};

function shiftAllowed(op: Operation): Finding {
  const shift = constantShift(op);
  if (takesShift(elementOf(operandType(op, 0)))) {
    const fits = shift >= 0 && shift <= HIGHEST_SHIFT;
    return fits ? undefined : `requires 0 <= shift && shift <= ${HIGHEST_SHIFT}, but got: ${shift}`;
  }
  if (shift === 0) return undefined;
  return {
    message: `requires shift = 0 for all input data types that are not int32_t, but got: ${shift}`,
    help: ONLY_INT32_SHIFTS,
  };
}

function evaluate(evaluation: Evaluation): Tensor[] {
  const { operand, numerics } = evaluation;
  const readShift = numerics.reals(operand(2));
  const highest = takesShift(operand(0).element) ? HIGHEST_SHIFT : 0;
  const allowedShift = (): number => {
    const shift = readShift(0);
    if (shift >= 0 && shift <= highest) return shift;
    numerics.markUndefined(highest > 0 ? `the shift is outside 0 to ${highest}` : 'only i32 products can be shifted');
    return 0;
  };
  return mapElements(evaluation, [operand(0), operand(1)], {
    real: ({ arithmetic }, a, b) => {
      allowedShift();
      return arithmetic.multiply(a, b);
    },
    integer: ({ inRange }, a, b) => {
      const shift = BigInt(allowedShift());
      return shift === 0n ? a * b : inRange((a * b + (1n << (shift - 1n))) >> shift);
    },
    realFormula: ({ type }, a, b) => (readShift(0) === 0 ? Formula.multiply(a, b, type) : undefined),
    integerFormula: ({ format }, a, b) => {
      const shift = readShift(0);
      if (shift === 0) return Formula.multiplyLow(a, b);
      if (shift < 0 || shift > highest) return undefined;
      // Each half of `a` times `b` is exact in f64, and so is their sum once the low one has lost the bits that round away.
      const [dropped, high] = [Math.min(shift - 1, 16), Formula.shiftRight(a, 16)];
      const low = Formula.floor(Formula.divide(Formula.multiply(Formula.and(a, 0xffff), b), 2 ** dropped));
      const product = Formula.add(Formula.multiply(Formula.multiply(high, b), 2 ** (16 - dropped)), low);
      const halves = Formula.floor(Formula.divide(product, 2 ** (shift - 1 - dropped)));
      return format.signed
        ? Formula.fitting(Formula.floor(Formula.divide(Formula.add(halves, 1), 2)), format)
        : undefined;
    },
  });
}

const shiftOf = ({ numerics, operand }: Evaluation): number => numerics.reals(operand(2))(0);

function evaluateOnReals(evaluation: Evaluation): Tensor[] {
  const divisor = 2 ** shiftOf(evaluation);
  return mapElements(evaluation, evaluation.operands.slice(0, 2), { real: (_, a, b) => (a * b) / divisor });
}

export const mul = defineTosaOp({
  name: 'mul',
  summary:
    'Multiplies two tensors element by element, stretching axes of size 1. An i32 product may be shifted right with rounding; an unshifted one keeps its low bits.',
  operands: [
    { name: 'input1', type: anyTensor, fanIn: () => 1 },
    { name: 'input2', type: anyTensor, fanIn: () => 1 },
    { name: 'shift', type: scalarTensorOf(signless(8)), suggest: suggestZero },
  ],
  results: [{ name: 'output', type: anyTensor }],
  checks: [elementsFit, shapesFit],
  target: { typeKey: keyOfOperandsAndResults(0, 1), constantOperands: ['shift'], errorIf: shiftAllowed },
  evaluate,
  lanewise: { parameters: [2] },
  onReals: {
    evaluate: evaluateOnReals,
    rounds: (evaluation) => shiftOf(evaluation) !== 0,
  },
  sample: ([input = 'f32', , output = input]) => ({
    operands: [smallTensor(input), smallTensor(input), sampleScalar('i8')],
    results: [smallTensor(output)],
  }),
});
