import { DYNAMIC, elementCount, elementOf, operandType, printInteger, shapeOf, tensorType, typesOf } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { AS_FOR_FLOATS, firstFinding, rankedShapes, resultsMatchInference } from '../../../opdef';
import type { Check, Evaluation, Finding, Inference } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import {
  AXIS,
  axisOf,
  compatibleResult,
  defineTosaOp,
  keyOfOperandsAndResults,
  resultShape,
  sampleTensor,
  sizeAt,
  sizesClash,
  tensorAtLeast1D,
} from '../shared';
import { elementKept } from './movement';

const rankedInputs = (op: Operation): Shape[] => rankedShapes(typesOf(op.operands));

function joinedSize(op: Operation, axis: number): number {
  const sizes = op.operands.map(({ type }) => sizeAt(shapeOf(type), axis));
  return sizes.includes(DYNAMIC) ? DYNAMIC : sizes.reduce((sum, size) => sum + size, 0);
}

/** The result's shape as far as the operands tell it, and the first other axis on which they disagree. */
function joinedShape(op: Operation): { shape: Shape | undefined; clashAt?: number } {
  const axis = axisOf(op);
  const [first, ...others] = rankedInputs(op);
  if (!first) return { shape: undefined };
  let shape = first;
  for (const other of others) {
    const clashAt = shape.findIndex((size, i) => i !== axis && sizesClash(size, other[i] ?? DYNAMIC));
    if (clashAt >= 0) return { shape: undefined, clashAt };
    shape = shape.map((size, i) => (size === DYNAMIC ? (other[i] ?? size) : size));
  }
  return { shape: shape.map((size, i) => (i === axis ? joinedSize(op, axis) : size)) };
}

const hasAlikeInputs: Check = (op) =>
  op.operands.length === 0 ? 'expect at least one input' : firstFinding(op.operands, (_, i) => elementKept(op, i));

const axisInRange: Check = (op) => {
  const [axis, rank] = [axisOf(op), rankedInputs(op)[0]?.length];
  if (rank === undefined || (axis >= 0 && axis < rank)) return undefined;
  return {
    message: `expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got ${axis}`,
    help: `The axes of these inputs are numbered 0 to ${rank - 1}.`,
  };
};

function linesUpWith(first: Shape, shape: Shape, position: number, axis: number): Finding {
  const pair = `on operands 0 and ${position}`;
  if (shape.length !== first.length) {
    return `expect all operands to have the same rank, but got ${first.length} vs ${shape.length} ${pair}`;
  }
  const at = shape.findIndex((size, i) => i !== axis && sizesClash(size, first[i]!));
  if (at < 0) return undefined;
  const sizes = `${printInteger(shape[at]!)} vs ${printInteger(first[at]!)}`;
  return `expect all operand shapes to have the same sizes on non-axis dimensions, but got ${sizes} at index ${at} ${pair}`;
}

function resultHoldsInputs(op: Operation, rank: number, axis: number): Finding {
  const written = resultShape(op);
  if (!written) return undefined;
  if (written.length !== rank) {
    return `expect output rank to match inputs rank, got ${written.length} vs ${rank}`;
  }
  const sizes = [joinedSize(op, axis), written[axis]!] as const;
  if (!sizesClash(...sizes)) return undefined;
  return `requires sum of axis dimensions of input1 equal to output axis dimension, got ${sizes.map(printInteger).join(' and ')}`;
}

const shapesJoin: Check = (op) => {
  const [axis, shapes] = [axisOf(op), rankedInputs(op)];
  if (shapes.length < op.operands.length) return undefined;
  const first = shapes[0]!;
  return (
    firstFinding(shapes, (shape, position) => linesUpWith(first, shape, position, axis)) ??
    resultHoldsInputs(op, first.length, axis)
  );
};

function inferResult(op: Operation): Inference {
  const { shape, clashAt } = joinedShape(op);
  if (clashAt === undefined) return { types: [tensorType(shape, elementOf(operandType(op, 0)))] };
  return {
    failure: { message: `Cannot concat tensors with different sizes on the non-axis dimension ${clashAt}`, bare: true },
  };
}

function evaluate({ op, operands, operand, numerics, result }: Evaluation): Tensor[] {
  const axis = axisOf(op);
  const first = operand(0).shape;
  // Each turn of the outer axes takes one run of consecutive elements from every operand.
  const runs = operands.map(({ shape }) => elementCount(shape.slice(axis)));
  const turnLength = runs.reduce((sum, run) => sum + run, 0);
  const turns = elementCount(first.slice(0, axis));
  const shape = first.map((size, i) =>
    i === axis ? operands.reduce((sum, part) => sum + part.shape[axis]!, 0) : size,
  );
  let offset = 0;
  const boxes = runs.map((run, source) => {
    const target = { strides: [turnLength, 1], offset };
    offset += run;
    return { source, shape: [turns, run], strides: [run, 1], target };
  });
  return [
    numerics.move(
      result(shape),
      operands,
      (index) => {
        const place = index % turnLength;
        let [source, before] = [0, 0];
        while (place >= before + runs[source]!) before += runs[source++]!;
        return before * turns + Math.floor(index / turnLength) * runs[source]! + place - before;
      },
      { kind: 'boxes', boxes },
    ),
  ];
}

export const concat = defineTosaOp({
  name: 'concat',
  summary: 'Joins tensors end to end along one axis. On every other axis their sizes must agree.',
  operands: [{ name: 'input1', type: tensorAtLeast1D, variadic: true }],
  attributes: [AXIS],
  results: [{ name: 'output', type: tensorAtLeast1D }],
  checks: [hasAlikeInputs, axisInRange, shapesJoin],
  checksAfterRegions: [resultsMatchInference(inferResult, compatibleResult)],
  target: {
    typeKey: keyOfOperandsAndResults(0),
    level: (op, { atMost }) => atMost('input1', op.operands.length, 'MAX_TENSOR_LIST_SIZE'),
  },
  evaluate,
  onReals: AS_FOR_FLOATS,
  sampleFor: ({ text }) => ({ otherOperands: [text] }),
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([1, 2], element), sampleTensor([2, 2], element)],
    attributes: 'axis = 0 : i32',
    results: [sampleTensor([3, 2], element)],
  }),
});
