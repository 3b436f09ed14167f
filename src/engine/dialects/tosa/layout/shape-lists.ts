// The shape ops that read a size off a tensor, join shapes and cut them.
import { elementCount, elementOf, operandType, quoted, resultType } from '../../../ir';
import type { Operation } from '../../../ir';
import { shapeLengthsFit, suggestZero } from '../../../opdef';
import type { Check, Evaluation, Finding } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  AXIS,
  anyShape,
  axisOf,
  constantScalar,
  defineTosaOp,
  operandShape,
  readScalar,
  sampleScalar,
  sampleShape,
  sampleTensor,
  shapeLayout,
  shapeLength,
  tensorAtLeast1D,
} from '../shared';
import { scalarInt32Tensor } from './movement';

const SHAPE_RESULT = [{ name: 'output', type: anyShape }];

const resultLength = (op: Operation): number => shapeLength(resultType(op));

function resultHasLength(op: Operation, length: number, message: string): Finding {
  return resultLength(op) === length ? undefined : message;
}

const axisInRange: Check = (op) => {
  const [axis, rank] = [axisOf(op), operandShape(op, 0)?.length];
  if (rank === undefined || (axis >= 0 && axis < rank)) return undefined;
  return `expect axis to be in the range [0, ${rank}), got ${axis}`;
};

export const dim = defineTosaOp({
  name: 'dim',
  summary: 'The size of one axis of a tensor, as a shape of one value.',
  operands: [{ name: 'input1', type: tensorAtLeast1D }],
  attributes: [AXIS],
  results: SHAPE_RESULT,
  shapeOperator: true,
  checks: [
    (op) => resultHasLength(op, 1, `expect output shape type to contain one element, got ${quoted(resultType(op))}`),
    axisInRange,
  ],
  target: { typeKey: (op) => [elementOf(operandType(op, 0))] },
  readsShape: true,
  evaluate: ({ op, operand, numerics }) => [numerics.fillIntegers(shapeLayout(1), () => operand(0).shape[axisOf(op)]!)],
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([3, 2], element)],
    attributes: 'axis = 0 : i32',
    results: ['!tosa.shape<1>'],
  }),
});

const nothingEmpty: Check = ({ operands }, rules) => {
  if (!rules.concatShapeRefusesEmpty) return undefined;
  if (operands.length === 0) return 'requires at least one input shape';
  const hasEmptyShape = operands.some(({ type }) => shapeLength(type) === 0);
  return hasEmptyShape ? 'requires all inputs shapes have a rank greater than 0' : undefined;
};

const joinedLength = (op: Operation): number => op.operands.reduce((sum, { type }) => sum + shapeLength(type), 0);

const resultHoldsAll: Check = (op) => {
  const total = joinedLength(op);
  const message = `requires output shape rank to be equal to the sum of the input shape ranks (${total}), got ${resultLength(op)}`;
  return resultHasLength(op, total, message);
};

export const concatShape = defineTosaOp({
  name: 'concat_shape',
  summary: 'Joins shapes end to end into one longer shape.',
  operands: [{ name: 'input', type: anyShape, variadic: true }],
  results: SHAPE_RESULT,
  shapeOperator: true,
  checks: [nothingEmpty, resultHoldsAll],
  target: {
    ranksAndSizes: shapeLengthsFit,
    level: (op, { atMost }) => atMost('input', op.operands.length, 'MAX_TENSOR_LIST_SIZE'),
  },
  evaluate: ({ op, operands, numerics }) => [numerics.move(shapeLayout(joinedLength(op)), operands, (index) => index)],
  sample: () => ({ operands: [sampleShape(2), sampleShape(3, 4)], results: ['!tosa.shape<3>'] }),
});

const runInBounds: Check = (op) => {
  const [start, size] = op.operands.slice(1).map(constantScalar);
  if (start !== undefined && start < 0) return `expected non-negative start index, got ${start}`;
  if (size === undefined) return undefined;
  if (size <= 0) return `expected positive size, got ${size}`;
  const available = shapeLength(operandType(op, 0));
  const overrun =
    start !== undefined && start + size > available
      ? `expected start + size to be less than or equal to input shape rank (${available}), got ${start + size}`
      : undefined;
  const message = `expected output type size to be equal to size attribute, got ${resultLength(op)} vs ${size}`;
  return resultHasLength(op, size, message) ?? overrun;
};

function cutShape(evaluation: Evaluation): Tensor[] {
  const [input, start, size] = [evaluation.operand(0), readScalar(evaluation, 1), readScalar(evaluation, 2)];
  const available = elementCount(input.shape);
  if (start < 0 || size <= 0 || start + size > available) {
    throw new EvaluationError(`start ${start} and size ${size} do not fit a shape of ${available} values`);
  }
  return [evaluation.numerics.move(shapeLayout(size), [input], (index) => start + index)];
}

export const sliceShape = defineTosaOp({
  name: 'slice_shape',
  summary: 'Takes size consecutive values out of a shape, beginning at start.',
  operands: [
    { name: 'input', type: anyShape },
    { name: 'start', type: scalarInt32Tensor, suggest: suggestZero },
    { name: 'size', type: scalarInt32Tensor, suggest: (op) => ({ kind: 'values', values: [resultLength(op)] }) },
  ],
  results: SHAPE_RESULT,
  shapeOperator: true,
  checks: [runInBounds],
  target: { constantOperands: ['start', 'size'], ranksAndSizes: shapeLengthsFit },
  evaluate: cutShape,
  sample: () => ({
    operands: [sampleShape(2, 3, 4), sampleScalar('i32', 1), sampleScalar('i32', 2)],
    results: ['!tosa.shape<2>'],
  }),
});
