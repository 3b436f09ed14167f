import {
  DYNAMIC,
  LIMITS,
  elementCount,
  elementOf,
  isStatic,
  operandType,
  printInteger,
  sameType,
  shapeOf,
  tensorType,
} from '../../../ir';
import type { Operation, Shape, Type } from '../../../ir';
import { firstFinding, resultsMatchInference } from '../../../opdef';
import type { Check, Evaluation, Finding, TargetCheck } from '../../../opdef';
import { EvaluationError, reshaped } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  INFERABLE,
  anyShape,
  anyTensor,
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
  sizesClash,
} from '../shared';
import { exactCount, inferableSizeFailure, keepsElementType } from './movement';

/** The sizes with each -1 worked out from the input's shape, or left dynamic where that does not settle it. */
function resolveSizes(sizes: readonly number[], input: Shape | undefined): Shape {
  const given = exactCount(sizes.filter((size) => size !== INFERABLE && size !== DYNAMIC));
  const rest = isStatic(input) && given !== 0n ? Number(exactCount(input) / given) : DYNAMIC;
  return sizes.map((size) => (size === INFERABLE ? rest : size));
}

/** Compares the first operand's element count with the first result's, and with what the new sizes need. */
export function keepsElementCount(op: Operation, sizes: readonly number[]): Finding {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!isStatic(input)) return undefined;
  const count = exactCount(input);
  const refusal = (target: bigint): string => `cannot reshape ${count} elements into ${target}`;
  if (isStatic(output) && exactCount(output) !== count) return refusal(exactCount(output));
  const settled = sizes.filter((size) => size > 0);
  const needed = exactCount(settled);
  return (settled.length === sizes.length ? needed === count : needed <= count) ? undefined : refusal(needed);
}

const newShapeFits: Check = (op) => {
  const sizes = constantSizes(op, 1);
  if (!sizes) return undefined;
  if (sizes.indexOf(INFERABLE) !== sizes.lastIndexOf(INFERABLE))
    return 'expected at most one target dimension to be -1';
  const output = resultShape(op);
  if (!output) return undefined;
  const mismatch = (message: string): Finding => ({
    message,
    help: `The shape operand holds ${printSizes(sizes)}.`,
  });
  if (sizes.length !== output.length) return mismatch('new shape does not match result rank');
  const badSize = firstFinding(sizes, (size, axis) => {
    if (size === INFERABLE || size === DYNAMIC) return undefined;
    if (sizesClash(size, output[axis]!)) return mismatch('new shape is inconsistent with result shape');
    return size < 0 ? `new shape has invalid tensor dimension size ${printInteger(size)}` : undefined;
  });
  return badSize ?? keepsElementCount(op, sizes);
};

/** What upstream infers from a shape operand that is not a constant. */
export const unknownSizes = (shapeType: Type): Shape =>
  Array.from({ length: Math.min(shapeLength(shapeType), LIMITS.shapeLength) }, () => DYNAMIC);

/** A reshape's written result type need only have the inferred element type. */
export const sameElement = (inferred: Type, written: Type): boolean =>
  sameType(elementOf(inferred), elementOf(written));

const resultHasInferredElement = resultsMatchInference((op) => {
  const [input, sizes] = [operandType(op, 0), constantSizes(op, 1)];
  const shape = sizes ? resolveSizes(sizes, shapeOf(input)) : unknownSizes(operandType(op, 1));
  return { types: [tensorType(shape, elementOf(input))] };
}, sameElement);

const noInferableSize: TargetCheck = (op, { rules }) =>
  rules.inferableSizesRefused && constantSizes(op, 1)?.includes(INFERABLE) ? inferableSizeFailure('shape') : undefined;

/** The operand at a position, as the result at that position, in new sizes of which one may be -1. */
export function reshapeOperand(
  { operand, numerics, result }: Evaluation,
  position: number,
  sizes: readonly number[],
): Tensor {
  const input = operand(position);
  const [shape, count] = [resolveSizes(sizes, input.shape), elementCount(input.shape)];
  if (shape.some((size) => size < 0) || elementCount(shape) !== count) {
    throw new EvaluationError(
      `the ${count} elements of a ${input.shape.join('x')} tensor do not fill the shape ${printSizes(sizes)}`,
    );
  }
  return reshaped(numerics, result(shape, position), input);
}

export const reshape = defineTosaOp({
  name: 'reshape',
  summary:
    'Gives the same elements, in the same row-major order, a new shape. One size may be -1, for whatever is left.',
  operands: [
    { name: 'input1', type: anyTensor },
    { name: 'shape', type: anyShape, fitting: (_, result) => result.map((size) => (size === DYNAMIC ? -1 : size)) },
  ],
  results: [{ name: 'output', type: anyTensor }],
  checks: [keepsElementType, newShapeFits],
  checksAfterRegions: [resultHasInferredElement],
  target: { typeKey: keyOfOperandsAndResults(0), errorIf: noInferableSize },
  evaluate: (evaluation) => [reshapeOperand(evaluation, 0, readSizes(evaluation, 1))],
  passesOn: 'rearrangement',
  sampleFor: ({ shape }) => ({ otherOperands: [sampleShape(isStatic(shape) ? elementCount(shape) : INFERABLE)] }),
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([2, 3], element), sampleShape(...sampleSizes([3, 2], element))],
    results: [sampleTensor([3, 2], element)],
  }),
});
