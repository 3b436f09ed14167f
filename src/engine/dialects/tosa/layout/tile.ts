import { DYNAMIC, operandType } from '../../../ir';
import type { Operation } from '../../../ir';
import type { Check, Evaluation, TargetCheck } from '../../../opdef';
import { EvaluationError, stridesOf, viewOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  INFERABLE,
  anyShape,
  constantSizes,
  defineTosaOp,
  keyOfOperandsAndResults,
  operandShape,
  printSizes,
  readSizes,
  resultShape,
  sampleShape,
  sampleTensor,
  shapeLength,
  sizeAt,
  tensorAtLeast1D,
} from '../shared';
import { keepsElementType, keepsRank } from './movement';

const oneMultiplePerAxis: Check = (op) => {
  const [input, length] = [operandShape(op, 0), shapeLength(operandType(op, 1))];
  const rank = (input ?? resultShape(op))?.length ?? length;
  if (rank === length) return undefined;
  return {
    message: `expect 'multiples' ${input ? 'to have rank' : 'array to have length'} ${rank} but got ${length}.`,
    help: 'Give one multiple for each axis; 1 leaves an axis as it is.',
  };
};

function faultyMultiples(op: Operation): number[] | undefined {
  const multiples = constantSizes(op, 1);
  return multiples?.some((multiple) => multiple <= 0 && multiple !== INFERABLE) ? multiples : undefined;
}

const verifyMultiples: Check = (op, rules) =>
  rules.tileMultiplesChecker === 'verifier' && faultyMultiples(op)
    ? "expect element of 'multiples' to be positive integer or -1."
    : undefined;

const validateMultiples: TargetCheck = (op) => {
  const multiples = faultyMultiples(op);
  return multiples && `multiples values must be > 0 or -1, got ${printSizes(multiples)}`;
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, operand, numerics, result } = evaluation;
  const input = operand(0);
  const multiples = readSizes(evaluation, 1).map((given, axis) => {
    const declared = sizeAt(resultShape(op), axis);
    const multiple = given === INFERABLE && declared !== DYNAMIC ? declared / input.shape[axis]! : given;
    if (Number.isInteger(multiple) && multiple > 0) return multiple;
    throw new EvaluationError(
      given === INFERABLE
        ? `the multiple for axis ${axis} is -1, and the result type does not settle it`
        : `the multiple for axis ${axis} is ${given}, but it must be positive`,
    );
  });
  // Each axis splits in two: which copy, where the input stands still, and the place within that copy.
  const view = {
    shape: input.shape.flatMap((size, axis) => [multiples[axis]!, size]),
    strides: stridesOf(input.shape).flatMap((stride) => [0, stride]),
  };
  return [viewOf(numerics, result(input.shape.map((size, axis) => size * multiples[axis]!)), input, view)];
}

export const tile = defineTosaOp({
  name: 'tile',
  summary: 'Repeats a whole tensor along each axis, as many times as multiples says.',
  operands: [
    { name: 'input1', type: tensorAtLeast1D },
    { name: 'multiples', type: anyShape, fitting: (input, result) => result.map((size, i) => size / input[i]!) },
  ],
  results: [{ name: 'output', type: tensorAtLeast1D }],
  checks: [
    keepsElementType,
    oneMultiplePerAxis,
    keepsRank(() => 'expect same input and output tensor rank.'),
    verifyMultiples,
  ],
  target: { typeKey: keyOfOperandsAndResults(0), errorIf: validateMultiples },
  evaluate,
  passesOn: 'rearrangement',
  sampleFor: ({ shape }) => ({ otherOperands: [sampleShape(...shape.map((_, axis) => (axis === 0 ? 2 : 1)))] }),
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([2, 1], element), sampleShape(2, 3)],
    results: [sampleTensor([4, 3], element)],
  }),
});
