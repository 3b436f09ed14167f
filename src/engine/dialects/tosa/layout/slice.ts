import { MX_BLOCK_SIZE } from '../../../formats';
import { DYNAMIC, compatibleShapes, elementOf, operandType, printInteger, quoted, resultType } from '../../../ir';
import type { Operation } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Check, Evaluation, Finding, TargetCheck } from '../../../opdef';
import { EvaluationError, indexOf, stridesOf, viewOf } from '../../../tensor';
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
  sampleSizes,
  sampleTensor,
  shapeLength,
  sizeAt,
  tensorAtLeast1D,
} from '../shared';
import { inferableSizeFailure, keepsElementType } from './movement';

/** The operands after the input. */
const WINDOW = ['start', 'size'] as const;

const constantWindow = (op: Operation): (number[] | undefined)[] => WINDOW.map((_, i) => constantSizes(op, i + 1));

const ranksAgree: Check = (op) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input) return undefined;
  if (output && output.length !== input.length) {
    return {
      message: `expect input1 and output to have the same ranks, got ${input.length} and ${output.length}`,
      help: 'A slice keeps every axis, even one of size 1; tosa.reshape drops it.',
    };
  }
  const misfit = WINDOW.find((_, i) => shapeLength(operandType(op, i + 1)) !== input.length);
  return misfit && `length of ${misfit} is not equal to rank of input shape`;
};

function windowInBounds(op: Operation): Finding {
  const [starts = [], sizes] = constantWindow(op);
  if (starts.some((start) => start < INFERABLE)) return `start values must be non-negative, got ${printSizes(starts)}`;
  if (!sizes) return undefined;
  if (sizes.some((size) => size <= 0 && size !== INFERABLE)) return `size values must be > 0, got ${printSizes(sizes)}`;
  if (!sizes.includes(INFERABLE) && !compatibleShapes(resultShape(op), sizes)) {
    return `expected output shape to match size values, got ${quoted(resultType(op))} vs ${printSizes(sizes)}`;
  }
  return firstFinding(starts, (start, axis) => {
    const [size = INFERABLE, available] = [sizes[axis], sizeAt(operandShape(op, 0), axis)];
    if (start === INFERABLE || size === INFERABLE || available === DYNAMIC || start + size <= available)
      return undefined;
    const got = `start=${printInteger(start)}, size=${printInteger(size)} vs input dim size=${printInteger(available)}`;
    return `start + size must be less than or equal to input dimension size, got ${got} at dimension ${axis}`;
  });
}

function startsOnBlock(op: Operation): Finding {
  const start = constantWindow(op)[0]?.at(-1) ?? 0;
  if (elementOf(operandType(op, 0)).kind !== 'block-scaled' || start % MX_BLOCK_SIZE === 0) return undefined;
  return {
    message: `expected start innermost block size to match data type for block scaled input, got start block=${printInteger(start)}, scale block=${MX_BLOCK_SIZE}`,
    help: `The last start must be a multiple of ${MX_BLOCK_SIZE}, so that every block keeps its own scale.`,
  };
}

const validateWindow: TargetCheck = (op, { rules }) => {
  const inferable = WINDOW[constantWindow(op).findIndex((values) => values?.includes(INFERABLE))];
  if (inferable && rules.inferableSizesRefused) return inferableSizeFailure(inferable);
  const outOfBounds = rules.sliceBoundsChecker === 'validation' ? windowInBounds(op) : undefined;
  return outOfBounds ?? (rules.layoutKeepsBlocks ? startsOnBlock(op) : undefined);
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const input = evaluation.operand(0);
  const starts = readSizes(evaluation, 1);
  const shape = readSizes(evaluation, 2).map((given, axis) => {
    const [start, available] = [starts[axis]!, input.shape[axis]!];
    const size = given === INFERABLE ? available - start : given;
    if (start >= 0 && size > 0 && start + size <= available) return size;
    throw new EvaluationError(`start ${start} and size ${given} do not fit axis ${axis}, whose size is ${available}`);
  });
  const view = { shape, strides: stridesOf(input.shape), offset: indexOf(input.shape, starts) };
  return [viewOf(evaluation.numerics, evaluation.result(shape), input, view)];
}

export const slice = defineTosaOp({
  name: 'slice',
  summary: 'Cuts a box out of a tensor, given its first corner and its size. A size of -1 runs to the end of the axis.',
  operands: [
    { name: 'input1', type: tensorAtLeast1D },
    { name: 'start', type: anyShape, fitting: (input) => input.map(() => 0) },
    { name: 'size', type: anyShape, fitting: (_, result) => result },
  ],
  results: [{ name: 'output', type: tensorAtLeast1D }],
  checks: [
    keepsElementType,
    ranksAgree,
    (op, rules) => (rules.sliceBoundsChecker === 'verifier' ? windowInBounds(op) : undefined),
  ],
  target: { typeKey: keyOfOperandsAndResults(0), errorIf: validateWindow },
  evaluate,
  passesOn: 'rearrangement',
  sampleFor: ({ shape }) => ({
    otherOperands: [
      sampleShape(...shape.map(() => 0)),
      sampleShape(...shape.map((size, axis) => ((axis === 0 && shape.length > 1) || size === DYNAMIC ? 1 : size))),
    ],
  }),
  sample: ([element = 'f32']) => ({
    operands: [
      sampleTensor([3, 4], element),
      sampleShape(...sampleSizes([1, 1], element)),
      sampleShape(...sampleSizes([2, 2], element)),
    ],
    results: [sampleTensor([2, 2], element)],
  }),
});
