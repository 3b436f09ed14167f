// Reductions and scans. Each takes its terms in the order in which LLVM's lowering does.
import { arrayAttribute, boolAttribute, elementCount, integerAttribute } from '../../ir';
import type { Operation, Shape } from '../../ir';
import { anyType, boolKind, integerKind, sizesAttribute } from '../../opdef';
import type { Evaluation, OpDefinition } from '../../opdef';
import { stridedIndex, stridesOf, undefinedReason } from '../../tensor';
import type { Tensor } from '../../tensor';
import { fastmath } from '../arith/shared';
import { COMBINES_REALS, KIND, combining, kindFits } from './combining';
import type { Combiner } from './combining';
import {
  axesOf,
  defineVectorOp,
  hasShape,
  laneReader,
  printShape,
  sameElements,
  scalar,
  scalarOrVector,
  shapeNamed,
  vector,
} from './shared';

const without = (shape: Shape, axes: Shape): Shape => shape.filter((_, axis) => !axes.includes(axis));

/** The first of `axes` is the outermost loop. */
function reduce(evaluation: Evaluation, axes: Shape, mask: Tensor | undefined): Tensor {
  const [source, initial] = evaluation.operands;
  const { shape } = source!;
  const layout = evaluation.result(without(shape, axes));
  const [order, strides] = [[...without(axesOf(shape), axes), ...axes], stridesOf(shape)];
  const placeOf = stridedIndex(
    order.map((axis) => shape[axis]!),
    order.map((axis) => strides[axis]!),
  );
  const [count, isOn] = [elementCount(axes.map((axis) => shape[axis]!)), laneReader(evaluation.numerics, mask)];
  return combining(evaluation, layout, ({ read, fold, fill }) => {
    const [readSource, readInitial] = [read(source!), initial && read(initial)];
    return fill((index) =>
      fold(readInitial?.(index), (take) => {
        for (let k = 0; k < count; k++) {
          const place = placeOf(index * count + k);
          if (isOn(place)) take(readSource(place));
        }
      }),
    );
  });
}

const REDUCES = {
  maskShape: (op: Operation) => shapeNamed(op, 'source'),
  onReals: COMBINES_REALS,
  accuracy: 'exact-in-order',
} as const;

const reduction = defineVectorOp({
  ...REDUCES,
  name: 'reduction',
  summary:
    'Combines the elements of a vector into one number, in order, starting from the accumulator if there is one. A float is rounded at each step.',
  operands: [vector('source'), { name: 'acc', type: anyType, variadic: true, optional: true }],
  results: [{ name: 'result', type: scalar }],
  attributes: [KIND, fastmath],
  format: '$kind, $source{, $acc} {fastmath$fastmath} attr-dict : type($source) into type($result)',
  implied: { acc: 'result' },
  checks: [
    sameElements('source', 'result'),
    (op) =>
      shapeNamed(op, 'source').length > 1 ? 'takes one dimension; vector.multi_reduction takes more' : undefined,
    kindFits,
  ],
  evaluate: (evaluation, masking) => [reduce(evaluation, axesOf(evaluation.operand(0).shape), masking?.mask)],
  sample: () => ({ operands: ['vector<4xf32>'], attributes: 'kind = #vector.kind<add>', results: ['f32'] }),
});

const reducedAxes = (op: Operation): Shape => arrayAttribute(op, 'reduction_dims');

const multiReduction = defineVectorOp({
  ...REDUCES,
  name: 'multi_reduction',
  summary:
    'Combines the elements along some dimensions, starting from the accumulator. The dimension that is listed first is the outermost loop.',
  operands: [vector('source'), { name: 'acc', type: scalarOrVector }],
  results: [{ name: 'result', type: scalarOrVector }],
  attributes: [KIND, sizesAttribute('reduction_dims')],
  format: '$kind, $source, $acc attr-dict $reduction_dims : type($source) to type($result)',
  implied: { acc: 'result' },
  checks: [
    sameElements('source', 'result'),
    (op) => {
      const [axes, { length }] = [reducedAxes(op), shapeNamed(op, 'source')];
      return axes.every((axis, i) => axis >= 0 && axis < length && axes.indexOf(axis) === i)
        ? undefined
        : `needs different dimensions from 0 to ${length - 1}, but has ${printShape(axes)}`;
    },
    hasShape('result', (op) => without(shapeNamed(op, 'source'), reducedAxes(op))),
    kindFits,
  ],
  evaluate: (evaluation, masking) => [reduce(evaluation, reducedAxes(evaluation.op), masking?.mask)],
  sample: () => ({
    operands: ['vector<2x3xf32>', 'vector<2xf32>'],
    attributes: 'kind = #vector.kind<add>, reduction_dims = array<i64: 1>',
    results: ['vector<2xf32>'],
  }),
});

/** How far a scan has come along one line. */
interface Progress<Item> {
  position: number;
  total: Item;
  /** Reads an undefined term again, so that the totals after it are marked too. */
  readUndefined?: () => unknown;
}

/** The running total at a position of a line. It goes on from the position before, if that was the last one asked for. */
function scanner<Item>(
  { op, operand }: Evaluation,
  { read, combine }: Combiner<Item>,
): (line: number, position: number) => Item {
  const [source, initial, axis] = [operand(0), operand(1), integerAttribute(op, 'reduction_dim')];
  const [readSource, readInitial, isInclusive] = [read(source), read(initial), boolAttribute(op, 'inclusive')];
  const strides = stridesOf(source.shape);
  const startOf = stridedIndex(without(source.shape, [axis]), without(strides, [axis]));
  const lines = new Map<number, Progress<Item>>();
  const advance = (line: number, before: Progress<Item> | undefined): Progress<Item> => {
    const position = before ? before.position + 1 : 0;
    const [tensor, reader, index] =
      isInclusive || before
        ? [source, readSource, startOf(line) + (isInclusive ? position : position - 1) * strides[axis]!]
        : [initial, readInitial, line];
    const readUndefined = undefinedReason(tensor, index) === undefined ? before?.readUndefined : () => reader(index);
    return { position, total: before ? combine(before.total, reader(index)) : reader(index), readUndefined };
  };
  return (line, position) => {
    let progress = lines.get(line);
    if (progress?.position !== position - 1) progress = undefined;
    progress?.readUndefined?.();
    do progress = advance(line, progress);
    while (progress.position < position);
    lines.set(line, progress);
    return progress.total;
  };
}

const scan = defineVectorOp({
  name: 'scan',
  summary:
    'Gives the running totals along one dimension, and the last of them. An exclusive scan starts from the initial value; an inclusive one does not read it.',
  operands: [vector('source'), vector('initial_value')],
  results: [vector('dest'), vector('accumulated_value')],
  attributes: [KIND, { name: 'reduction_dim', kind: integerKind(64) }, { name: 'inclusive', kind: boolKind }],
  format: '$kind, $source, $initial_value attr-dict : type($source), type($initial_value)',
  implied: { dest: 'source', accumulated_value: 'initial_value' },
  checks: [
    sameElements('source', 'initial_value'),
    (op) => {
      const [axis, { length }] = [integerAttribute(op, 'reduction_dim'), shapeNamed(op, 'source')];
      return axis >= 0 && axis < length ? undefined : `cannot scan dimension ${axis} of a vector of rank ${length}`;
    },
    hasShape('initial_value', (op) => without(shapeNamed(op, 'source'), [integerAttribute(op, 'reduction_dim')])),
    kindFits,
  ],
  onReals: COMBINES_REALS,
  accuracy: 'exact-in-order',
  evaluate(evaluation) {
    const [{ shape }, axis] = [evaluation.operand(0), integerAttribute(evaluation.op, 'reduction_dim')];
    const [length, inner] = [shape[axis]!, stridesOf(shape)[axis]!];
    const totals = combining(evaluation, evaluation.result(shape), (combiner) => {
      const totalAt = scanner(evaluation, combiner);
      return combiner.fill((i) =>
        totalAt(Math.floor(i / inner / length) * inner + (i % inner), Math.floor(i / inner) % length),
      );
    });
    const last = combining(evaluation, evaluation.result(without(shape, [axis]), 1), (combiner) => {
      const totalAt = scanner(evaluation, combiner);
      return combiner.fill((line) => totalAt(line, length - 1));
    });
    return [totals, last];
  },
  sample: () => ({
    operands: ['vector<2x3xf32>', 'vector<2xf32>'],
    attributes: 'kind = #vector.kind<add>, reduction_dim = 1 : i64, inclusive = false',
    results: ['vector<2x3xf32>', 'vector<2xf32>'],
  }),
});

export const REDUCTION_OPS: readonly OpDefinition[] = [reduction, multiReduction, scan];
