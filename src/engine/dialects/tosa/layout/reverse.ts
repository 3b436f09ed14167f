import { operandType, resultType, shapeOf } from '../../../ir';
import type { Type } from '../../../ir';
import {
  firstFinding,
  sameOperandsAndResultElementType,
  sameOperandsAndResultRank,
  sameOperandsAndResultShape,
} from '../../../opdef';
import type { Check, Evaluation, Finding } from '../../../opdef';
import { stridesOf, viewOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  AXIS,
  alongLastAxis,
  axisOf,
  defineTosaOp,
  keyOfOperandsAndResults,
  operandShape,
  resultShape,
  sampleTensor,
  tensorAtLeast1D,
} from '../shared';
import { keepsElementType } from './movement';

const SAME_TYPE_TRAITS = [sameOperandsAndResultRank, sameOperandsAndResultShape, sameOperandsAndResultElementType];

const keepsType: Check = (op, rules) =>
  rules.reverseKeepsType ? firstFinding(SAME_TYPE_TRAITS, (trait) => trait(op, rules)) : undefined;

function hasAxis(subject: string, type: Type, axis: number): Finding {
  const rank = shapeOf(type)?.length;
  if (rank === undefined || axis < rank) return undefined;
  return `expect ${subject} tensor rank (${rank}) to be larger than reverse axis (${axis})`;
}

const inputHasAxis: Check = (op) => {
  const axis = axisOf(op);
  if (axis >= 0) return hasAxis('input', operandType(op, 0), axis);
  return { message: 'expected non-negative reverse axis', help: 'TOSA does not count axes from the end.' };
};

const resultHasAxis: Check = (op, rules) => {
  if (rules.reverseKeepsType) return undefined;
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input || !output || input.length === output.length) {
    return hasAxis('output', resultType(op), axisOf(op));
  }
  return 'expect output tensor rank to be equal to input tensor rank';
};

function evaluate({ op, operand, numerics, result }: Evaluation): Tensor[] {
  const [input, axis] = [operand(0), axisOf(op)];
  const strides = stridesOf(input.shape);
  const backwards = strides.map((stride, i) => (i === axis ? -stride : stride));
  const lastOnAxis = (input.shape[axis]! - 1) * strides[axis]!;
  return [viewOf(numerics, result(input.shape), input, { shape: input.shape, strides: backwards, offset: lastOnAxis })];
}

export const reverse = defineTosaOp({
  name: 'reverse',
  summary: 'Flips the order of the elements along one axis.',
  operands: [{ name: 'input1', type: tensorAtLeast1D }],
  attributes: [AXIS],
  results: [{ name: 'output', type: tensorAtLeast1D }],
  traits: [keepsType],
  checks: [keepsElementType, inputHasAxis, resultHasAxis],
  target: { typeKey: keyOfOperandsAndResults(0) },
  evaluate,
  passesOn: 'rearrangement',
  sampleFor: alongLastAxis,
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([3, 2], element)],
    attributes: 'axis = 0 : i32',
    results: [sampleTensor([3, 2], element)],
  }),
});
