// The ops that read or write a strided box of a tensor.
import { DYNAMIC, arrayAttribute, printDimension } from '../../ir';
import type { Operation, Shape } from '../../ir';
import {
  AS_FOR_FLOATS,
  anyRankedTensor,
  defineRunOp,
  indexOperands,
  readMixedList,
  sizesAttribute,
  standsIn,
  suggestValue,
} from '../../opdef';
import type { Check, Evaluation, RunOpDescription } from '../../opdef';
import { EvaluationError, indexOf, overwrite, stridesOf, viewOf } from '../../tensor';
import type { View } from '../../tensor';
import { printShape, sameElementType, shapeNamed } from './shared';

const LISTS = ['offsets', 'sizes', 'strides'] as const;
type Slice = readonly [offsets: readonly number[], sizes: readonly number[], strides: readonly number[]];

const sliceBy = (read: (list: string) => readonly number[]): Slice => [read('offsets'), read('sizes'), read('strides')];
const staticSlice = (op: Operation): Slice => sliceBy((list) => arrayAttribute(op, `static_${list}`));

/** Why the slice leaves a tensor of this shape, as far as the numbers that are known tell. */
function boundsFault([offsets, sizes, strides]: Slice, shape: Shape): string | undefined {
  for (let axis = 0; axis < shape.length; axis++) {
    const [first, size, stride, length] = [offsets[axis]!, sizes[axis]!, strides[axis]!, shape[axis]!];
    if (size < 0 && size !== DYNAMIC) return `has the size ${size} on axis ${axis}`;
    if (size <= 0 || first === DYNAMIC || length === DYNAMIC) continue;
    const last = stride === DYNAMIC ? first : first + (size - 1) * stride;
    if (Math.min(first, last) < 0 || Math.max(first, last) >= length)
      return `goes from ${first} to ${last} on axis ${axis}, which has ${length} elements`;
  }
  return undefined;
}

/** The axes of the slice that its tensor has, if that only leaves out sizes of 1. */
function keptAxes(sizes: readonly number[], shape: Shape): number[] | undefined {
  const kept: number[] = [];
  for (const [axis, size] of sizes.entries()) {
    if (size === shape[kept.length]) kept.push(axis);
    else if (size !== 1) return undefined;
  }
  return kept.length === shape.length ? kept : undefined;
}

const sliceFits =
  (whole: string, part: string): Check =>
  (op) => {
    const [slice, shape] = [staticSlice(op), shapeNamed(op, whole)];
    if (slice.some(({ length }) => length !== shape.length))
      return `needs ${shape.length} offsets, sizes and strides: one for each axis of its ${whole}`;
    if (!keptAxes(slice[1], shapeNamed(op, part))) {
      return {
        message: `has the sizes [${slice[1].map(printDimension).join(', ')}], but its ${part} has the shape ${printShape(shapeNamed(op, part))}`,
        help: 'The two must be the same, with a ? for each size that is an operand. Sizes of 1 may be left out of the type.',
      };
    }
    const fault = boundsFault(slice, shape);
    return fault && `is out of bounds: the slice ${fault}`;
  };

function viewOfSlice(evaluation: Evaluation, shape: Shape): View {
  const slice = sliceBy((list) => readMixedList(evaluation, list, `static_${list}`));
  // The lowest index would pass for a number that is not known.
  const fault = slice.some((list) => list.includes(DYNAMIC)) ? 'has a number of -2^63' : boundsFault(slice, shape);
  if (fault) throw new EvaluationError(`the slice ${fault}`);
  const [offsets, sizes, strides] = slice;
  return {
    shape: sizes,
    strides: stridesOf(shape).map((step, axis) => step * strides[axis]!),
    offset: indexOf(shape, offsets),
  };
}

function shapeOfPart(op: Operation, part: string, sizes: Shape): Shape {
  return keptAxes(arrayAttribute(op, 'static_sizes'), shapeNamed(op, part))?.map((axis) => sizes[axis]!) ?? sizes;
}

const LIST_OPERANDS = LISTS.map((list) => ({
  ...indexOperands(list),
  suggest: suggestValue(list === 'offsets' ? 0 : 1),
}));
const LIST_ATTRIBUTES = LISTS.map((list) => sizesAttribute(`static_${list}`));
const LIST_FORMAT = LISTS.map((list) => `[mixed($${list}, $static_${list})]`).join(' ');
const sampleAttributes = (tensors: string): string =>
  `operandSegmentSizes = array<i32: ${tensors}, 0, 0, 0>, static_offsets = array<i64: 1, 0>, static_sizes = array<i64: 2, 2>, static_strides = array<i64: 1, 2>`;

export const extractSliceOp = defineRunOp({
  name: 'tensor.extract_slice',
  summary:
    'Takes a box out of a tensor, by an offset, a size and a stride for each axis. The result may leave out sizes of 1.',
  operands: [{ name: 'source', type: anyRankedTensor }, ...LIST_OPERANDS],
  results: [{ name: 'result', type: anyRankedTensor }],
  attributes: LIST_ATTRIBUTES,
  format: `$source${LIST_FORMAT} attr-dict : type($source) to type($result)`,
  checks: [sameElementType('source', 'result'), sliceFits('source', 'result')],
  evaluate(evaluation) {
    const { op, numerics, operand, result } = evaluation;
    const view = viewOfSlice(evaluation, operand(0).shape);
    return [viewOf(numerics, result(shapeOfPart(op, 'result', view.shape)), operand(0), view)];
  },
  passesOn: 'rearrangement',
  sample: ([element = 'f32']) => ({
    operands: [`tensor<3x4x${element}>`],
    attributes: sampleAttributes('1'),
    results: [`tensor<2x2x${element}>`],
  }),
});

const INSERTION: Omit<RunOpDescription, 'name' | 'summary'> = {
  operands: [{ name: 'source', type: anyRankedTensor }, { name: 'dest', type: anyRankedTensor }, ...LIST_OPERANDS],
  attributes: LIST_ATTRIBUTES,
  format: `$source into $dest${LIST_FORMAT} attr-dict : type($source) into type($dest)`,
  checks: [sameElementType('source', 'dest'), sliceFits('dest', 'source')],
  evaluate(evaluation) {
    const [source, dest] = [evaluation.operand(0), evaluation.operand(1)];
    const { shape, ...target } = viewOfSlice(evaluation, dest.shape);
    if (shapeOfPart(evaluation.op, 'source', shape).some((size, axis) => size !== source.shape[axis]))
      throw new EvaluationError(
        `the slice has the sizes ${printShape(shape)}, but the source ${printShape(source.shape)}`,
      );
    return [overwrite(evaluation, dest, source, { shape, strides: stridesOf(shape), target })];
  },
  updates: 1,
  onReals: AS_FOR_FLOATS,
};

export const insertSliceOp = defineRunOp({
  ...INSERTION,
  name: 'tensor.insert_slice',
  summary:
    'A copy of dest with source written into a box of it, given by an offset, a size and a stride for each axis.',
  results: [{ name: 'result', type: anyRankedTensor }],
  implied: { result: 'dest' },
  sample: ([element = 'f32']) => ({
    operands: [`tensor<2x2x${element}>`, `tensor<3x4x${element}>`],
    attributes: sampleAttributes('1, 1'),
    results: [`tensor<3x4x${element}>`],
  }),
});

export const parallelInsertSliceOp = defineRunOp({
  ...INSERTION,
  name: 'tensor.parallel_insert_slice',
  summary: "Writes one turn's slice into a shared output of scf.forall.",
  checks: [standsIn('scf.forall.in_parallel'), ...INSERTION.checks!],
});
