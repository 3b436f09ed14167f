import { DYNAMIC, elementCount, operandType, printInteger, resultType } from '../../../ir';
import type { Shape } from '../../../ir';
import { AS_FOR_FLOATS, firstFinding, suggestZero } from '../../../opdef';
import type { Check, Evaluation, TargetCheck } from '../../../opdef';
import { EvaluationError, indexOf, stridesOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  INFERABLE,
  anyShape,
  constantSizes,
  defineTosaOp,
  integerOrFloat,
  keyOfOperandsAndResults,
  operandShape,
  printSizes,
  readSizes,
  resultShape,
  sameElementTypes,
  sampleScalar,
  sampleShape,
  sampleTensor,
  scalarTensorOf,
  sizesClash,
  tensorAtLeast1D,
  tosaNumber,
} from '../shared';
import { keepsElementType, keepsRank } from './movement';

const paddedShape = (shape: Shape, padding: readonly number[]): Shape =>
  shape.map((size, axis) => (size === DYNAMIC ? size : padding[2 * axis]! + size + padding[2 * axis + 1]!));

const fillHasResultType: Check = (op) => {
  const message = sameElementTypes(operandType(op, 2), resultType(op));
  return typeof message === 'string'
    ? { message, help: 'The input meant here is pad_const, the third operand.' }
    : message;
};

const paddingFits: Check = (op, rules) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input || !output) return undefined;
  const padding = constantSizes(op, 1);
  if (!padding) {
    if (rules.computedPadding) return undefined;
    return {
      message: 'requires its padding to be a tosa.const_shape',
      help: 'The mlir-opt of this release refuses computed padding without printing a message. Later releases accept it.',
    };
  }
  if (padding.length !== 2 * input.length) {
    return {
      message: `padding tensor must have ${input.length} * 2 = ${2 * input.length} elements, but got ${padding.length}`,
      help: 'Each axis takes two values: the padding before it, then the padding after it.',
    };
  }
  const padded = paddedShape(input, padding);
  return firstFinding(input, (size, axis) => {
    const sides = padding.slice(2 * axis, 2 * axis + 2);
    if (sides.some((side) => side < INFERABLE)) {
      return `invalid padding values at dimension ${axis}: values must be non-negative or -1 for dynamic padding, got ${printSizes(sides)}`;
    }
    if (!sizesClash(padded[axis]!, output[axis]!)) return undefined;
    const sum = `${[size, ...sides].map(printInteger).join(' + ')} = ${printInteger(padded[axis]!)}`;
    return `mismatch in output shape at dimension ${axis}: expected ${sum}, but got ${printInteger(output[axis]!)}`;
  });
};

const paddingNotNegative: TargetCheck = (op) => {
  const negative = constantSizes(op, 1)?.find((side) => side < 0);
  return negative === undefined ? undefined : `padding value must all be non-negative, got ${printInteger(negative)}`;
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const { operand, numerics, result } = evaluation;
  const input = operand(0);
  const padding = readSizes(evaluation, 1);
  if (padding.length !== 2 * input.shape.length || padding.some((side) => side < 0)) {
    throw new EvaluationError(
      `the padding is ${printSizes(padding)}, but it must be ${2 * input.shape.length} values of 0 or more`,
    );
  }
  const shape = paddedShape(input.shape, padding);
  const [strides, inputStrides] = [stridesOf(shape), stridesOf(input.shape)];
  const fillPlace = elementCount(input.shape);
  const corner = indexOf(
    shape,
    shape.map((_, axis) => padding[2 * axis]!),
  );
  const boxes = [
    { source: 1, shape, strides: shape.map(() => 0) },
    { shape: input.shape, strides: inputStrides, target: { strides, offset: corner } },
  ];
  return [
    numerics.move(
      result(shape),
      [input, operand(2)],
      (index) => {
        let place = 0;
        for (let axis = 0; axis < shape.length; axis++) {
          const coordinate = (Math.floor(index / strides[axis]!) % shape[axis]!) - padding[2 * axis]!;
          if (coordinate < 0 || coordinate >= input.shape[axis]!) return fillPlace;
          place += coordinate * inputStrides[axis]!;
        }
        return place;
      },
      { kind: 'boxes', boxes },
    ),
  ];
}

export const pad = defineTosaOp({
  name: 'pad',
  summary: 'Surrounds a tensor with copies of pad_const. The padding lists the amounts before and after each axis.',
  operands: [
    { name: 'input1', type: tensorAtLeast1D },
    { name: 'padding', type: anyShape, fitting: (input, result) => result.flatMap((size, i) => [0, size - input[i]!]) },
    { name: 'pad_const', type: scalarTensorOf(tosaNumber, integerOrFloat), suggest: suggestZero },
  ],
  results: [{ name: 'output', type: tensorAtLeast1D }],
  checks: [
    keepsElementType,
    fillHasResultType,
    keepsRank(
      (input, output) => `expect same input and output tensor rank, but got inputRank: ${input}, outputRank: ${output}`,
    ),
    paddingFits,
  ],
  target: { typeKey: keyOfOperandsAndResults(0, 2), constantOperands: ['pad_const'], errorIf: paddingNotNegative },
  evaluate,
  onReals: AS_FOR_FLOATS,
  sampleFor: ({ shape, element }) => ({
    otherOperands: [sampleShape(...shape.flatMap(() => [1, 1])), sampleScalar(element.text)],
  }),
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([2, 3], element), sampleShape(1, 0, 0, 2), sampleScalar(element)],
    results: [sampleTensor([3, 5], element)],
  }),
});
