import { MX_BLOCK_SIZE } from '../../../formats';
import {
  DYNAMIC,
  compatibleShapes,
  elementOf,
  operandType,
  printInteger,
  resultType,
  shapeOf,
  tensorType,
} from '../../../ir';
import type { Operation, Shape, Value } from '../../../ir';
import { resultsMatchInference, sampleShape } from '../../../opdef';
import type { Check, Evaluation, Finding, Inference } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  BLOCK_SIZE,
  anyShape,
  anyTensor,
  blockSizeOf,
  defineTosaOp,
  reshapeResult,
  scaleShapeOf,
  sizesClash,
} from '../shared';
import { elementKept, keepsElementType } from './common';
import { keepsElementCount, reshapeOperand, sameElement, unknownSizes } from './reshape';
import { constantSizes, printSizes, readSizes } from './shape-values';

const inputsOf = (op: Operation): Value[] => op.operands.slice(0, -1);
const hasScale = (op: Operation): boolean => inputsOf(op).length === 2;
const isRankZero = ({ type }: Value): boolean => shapeOf(type)?.length === 0;

function endsInWholeBlocks(subject: string, shape: Shape): Finding {
  const last = shape.at(-1) ?? DYNAMIC;
  if (last === DYNAMIC || last % MX_BLOCK_SIZE === 0) return undefined;
  return `expect last dimension of ${subject} (${printInteger(last)}) to be divisible by block_size (${MX_BLOCK_SIZE})`;
}

const listLengthsFit: Check = (op) => {
  const { length } = inputsOf(op);
  const help = 'The op takes data, or data and its scales, and gives as many results.';
  if (length === 0) return { message: 'requires at least one input', help };
  if (length > 2) return { message: 'requires at most two inputs', help };
  return length === op.results.length ? undefined : { message: 'requires number of results to match inputs', help };
};

function blockSizeSuitsInputs(op: Operation): Finding {
  const wanted = hasScale(op) ? MX_BLOCK_SIZE : 1;
  if (blockSizeOf(op) === wanted) return undefined;
  return {
    message: `expect block size to be ${wanted}, got ${blockSizeOf(op)}`,
    help: `Data on its own takes BLOCK_SIZE_1, and data with scales takes BLOCK_SIZE_${MX_BLOCK_SIZE}.`,
    remedies: [{ kind: 'enum-case', attribute: BLOCK_SIZE.name, enumCase: `BLOCK_SIZE_${wanted}` }],
  };
}

function scaleFitsData(data: Shape, scale: Shape | undefined): Finding {
  if (!scale) return undefined;
  if (data.length !== scale.length) return 'input shapes do not have same rank';
  const axis = scaleShapeOf(data).findIndex((size, i) => sizesClash(size, scale[i]!));
  if (axis >= 0 && axis < data.length - 1) return `input shapes for data and scale do not match on dimension ${axis}`;
  const partBlock = endsInWholeBlocks('input_data', data);
  if (partBlock !== undefined || axis < 0) return partBlock;
  return `expect last dimension of scale_data (${printInteger(scale[axis]!)}) to be ${printInteger(data[axis]!)}/${MX_BLOCK_SIZE}`;
}

function pairIsWellFormed(op: Operation, data: Shape): Finding {
  if (inputsOf(op).some(isRankZero)) return 'requires all input shapes have a rank greater than 0';
  if (op.results.some(isRankZero)) return 'requires all result shapes have a rank greater than 0';
  return elementKept(op, 1, 1) ?? scaleFitsData(data, shapeOf(operandType(op, 1)));
}

const RESULT_WORDING = [
  { rank: 'result does not match new shape rank', sizes: 'result shape is inconsistent with new shape' },
  { rank: 'result scale does not match new shape rank', sizes: 'result scale shape is inconsistent with new shape' },
] as const;

function resultHasShape(op: Operation, position: 0 | 1, wanted: Shape): Finding {
  const written = op.results[position] && shapeOf(resultType(op, position));
  if (!written || compatibleShapes(written, wanted)) return undefined;
  return {
    message: RESULT_WORDING[position][written.length === wanted.length ? 'sizes' : 'rank'],
    remedies: reshapeResult(op, wanted, position),
  };
}

function newShapeFits(op: Operation): Finding {
  const sizes = constantSizes(op.operands.at(-1)!);
  if (!sizes) return undefined;
  if (hasScale(op) && sizes.length === 0) return 'requires new shape to have a rank greater than 0';
  const partBlock = hasScale(op) ? endsInWholeBlocks('new shape', sizes) : undefined;
  if (partBlock !== undefined || !shapeOf(resultType(op))) return partBlock;
  return resultHasShape(op, 0, sizes) ?? resultHasShape(op, 1, scaleShapeOf(sizes)) ?? keepsElementCount(op, sizes);
}

/** Upstream checks nothing more, not even the block size, once it finds the data unranked. */
const rankedDataFits: Check = (op) => {
  const data = shapeOf(operandType(op, 0));
  if (!data) return undefined;
  return blockSizeSuitsInputs(op) ?? (hasScale(op) ? pairIsWellFormed(op, data) : undefined) ?? newShapeFits(op);
};

function inferResults(op: Operation): Inference {
  const newShape = op.operands.at(-1)!;
  const shape = constantSizes(newShape) ?? unknownSizes(newShape.type);
  return {
    types: inputsOf(op).map(({ type }, i) => tensorType(i === 0 ? shape : scaleShapeOf(shape), elementOf(type))),
  };
}

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op } = evaluation;
  const data = reshapeOperand(evaluation, 0, readSizes(evaluation, op.operands.length - 1));
  if (!hasScale(op)) return [data];
  if ((data.shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) {
    throw new EvaluationError(`the new shape ${printSizes(data.shape)} must end in a multiple of ${MX_BLOCK_SIZE}`);
  }
  return [data, reshapeOperand(evaluation, 1, scaleShapeOf(data.shape))];
}

export const RESHAPE_BLOCK_SCALED = defineTosaOp({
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
    attributes: 'block_size = #tosa.block_size<BLOCK_SIZE_32>',
    results: [`tensor<1x64x${element}>`, 'tensor<1x2xf8E8M0FNU>'],
  }),
});
