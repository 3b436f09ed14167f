import { MX_BLOCK_SIZE } from '../../../formats';
import { compatibleShapes, elementOf, operandType, printInteger, shapeOf, tensorType } from '../../../ir';
import type { Operation, Shape, Value } from '../../../ir';
import { resultsMatchInference } from '../../../opdef';
import type { Check, Evaluation, Finding, Inference } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  BLOCK_SIZE,
  anyShape,
  anyTensor,
  blockSizeFault,
  constantSizes,
  defineTosaOp,
  operandShape,
  printSizes,
  readSizes,
  resultShape,
  sampleBlockSize,
  sampleShape,
  scaleShapeOf,
  sizesClash,
  wholeBlocks,
} from '../shared';
import { elementKept, keepsElementType } from './movement';
import { keepsElementCount, reshapeOperand, sameElement, unknownSizes } from './reshape';

const newShapePosition = (op: Operation): number => op.operands.length - 1;
const inputsOf = (op: Operation): Value[] => op.operands.slice(0, -1);
const hasScale = (op: Operation): boolean => inputsOf(op).length === 2;
const isRankZero = ({ type }: Value): boolean => shapeOf(type)?.length === 0;

const listLengthsFit: Check = (op) => {
  const { length } = inputsOf(op);
  const help = 'The op takes data, or data and its scales, and gives as many results.';
  if (length === 0) return { message: 'requires at least one input', help };
  if (length > 2) return { message: 'requires at most two inputs', help };
  return length === op.results.length ? undefined : { message: 'requires number of results to match inputs', help };
};

function scaleFitsData(data: Shape, scale: Shape | undefined): Finding {
  if (!scale) return undefined;
  if (data.length !== scale.length) return 'input shapes do not have same rank';
  const axis = scaleShapeOf(data).findIndex((size, i) => sizesClash(size, scale[i]!));
  if (axis >= 0 && axis < data.length - 1) return `input shapes for data and scale do not match on dimension ${axis}`;
  const partBlock = wholeBlocks('input_data', data);
  if (partBlock !== undefined || axis < 0) return partBlock;
  return `expect last dimension of scale_data (${printInteger(scale[axis]!)}) to be ${printInteger(data[axis]!)}/${MX_BLOCK_SIZE}`;
}

function pairIsWellFormed(op: Operation, data: Shape): Finding {
  if (inputsOf(op).some(isRankZero)) return 'requires all input shapes have a rank greater than 0';
  if (op.results.some(isRankZero)) return 'requires all result shapes have a rank greater than 0';
  return elementKept(op, 1, 1) ?? scaleFitsData(data, operandShape(op, 1));
}

const RESULT_WORDING = [
  { rank: 'result does not match new shape rank', sizes: 'result shape is inconsistent with new shape' },
  { rank: 'result scale does not match new shape rank', sizes: 'result scale shape is inconsistent with new shape' },
] as const;

function resultHasShape(op: Operation, position: 0 | 1, wanted: Shape): Finding {
  const written = op.results[position] && resultShape(op, position);
  if (!written || compatibleShapes(written, wanted)) return undefined;
  return {
    message: RESULT_WORDING[position][written.length === wanted.length ? 'sizes' : 'rank'],
  };
}

function newShapeFits(op: Operation): Finding {
  const sizes = constantSizes(op, newShapePosition(op));
  if (!sizes) return undefined;
  if (hasScale(op) && sizes.length === 0) return 'requires new shape to have a rank greater than 0';
  const partBlock = hasScale(op) ? wholeBlocks('new shape', sizes) : undefined;
  if (partBlock !== undefined || !resultShape(op)) return partBlock;
  return resultHasShape(op, 0, sizes) ?? resultHasShape(op, 1, scaleShapeOf(sizes)) ?? keepsElementCount(op, sizes);
}

/** Upstream checks nothing more, not even the block size, once it finds the data unranked. */
const rankedDataFits: Check = (op) => {
  const data = operandShape(op, 0);
  if (!data) return undefined;
  const inputsFault = hasScale(op) ? (blockSizeFault(op) ?? pairIsWellFormed(op, data)) : blockSizeFault(op, 1);
  return inputsFault ?? newShapeFits(op);
};

function inferResults(op: Operation): Inference {
  const position = newShapePosition(op);
  const shape = constantSizes(op, position) ?? unknownSizes(operandType(op, position));
  return {
    types: inputsOf(op).map(({ type }, i) => tensorType(i === 0 ? shape : scaleShapeOf(shape), elementOf(type))),
  };
}

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op } = evaluation;
  const data = reshapeOperand(evaluation, 0, readSizes(evaluation, newShapePosition(op)));
  if (!hasScale(op)) return [data];
  if ((data.shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) {
    throw new EvaluationError(`the new shape ${printSizes(data.shape)} must end in a multiple of ${MX_BLOCK_SIZE}`);
  }
  return [data, reshapeOperand(evaluation, 1, scaleShapeOf(data.shape))];
}

export const reshapeBlockScaled = defineTosaOp({
  name: 'reshape_block_scaled',
  summary:
    'Reshapes MX data together with its separate tensor of scales, keeping blocks whole. Deprecated: tosa.reshape takes !tosa.block_scaled tensors.',
  operands: [
    { name: 'input', type: anyTensor, variadic: true },
    { name: 'new_value_shape', type: anyShape },
  ],
  attributes: [BLOCK_SIZE],
  results: [{ name: 'output', type: anyTensor, variadic: true }],
  checks: [listLengthsFit, keepsElementType, rankedDataFits],
  checksAfterRegions: [resultsMatchInference(inferResults, sameElement)],
  evaluate,
  sample: ([element = 'f8E4M3FN']) => ({
    operands: [`tensor<2x32x${element}>`, 'tensor<2x1xf8E8M0FNU>', sampleShape(1, 64)],
    attributes: sampleBlockSize(),
    results: [`tensor<1x64x${element}>`, 'tensor<1x2xf8E8M0FNU>'],
  }),
});
