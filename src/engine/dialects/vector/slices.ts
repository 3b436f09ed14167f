// Ops that take a part out of a vector, or put one in.
import { DYNAMIC, arrayAttribute, elementCount, requireAttribute } from '../../ir';
import type { Operation, Shape } from '../../ir';
import {
  arrayKind,
  fillDynamic,
  firstFinding,
  indexOperands,
  integerKind,
  sizesAttribute,
  tensorsNamed,
} from '../../opdef';
import type { AttributeSpec, Check, Evaluation, Finding, OpDefinition } from '../../opdef';
import { coordinatesOf, indexOf, stridesOf, viewOf } from '../../tensor';
import {
  defineVectorOp,
  hasShape,
  moveOrMark,
  printShape,
  sameElements,
  scalarOrVector,
  shapeNamed,
  vector,
} from './shared';

const POISON = -1;
const POSITION = 'mixed($dynamic_position, $static_position)';

const positionOf = (op: Operation): Shape => arrayAttribute(op, 'static_position');

const positionFits =
  (whole: string): Check =>
  (op) => {
    const [position, shape] = [positionOf(op), shapeNamed(op, whole)];
    if (position.length > shape.length) return `has ${position.length} indices for a vector of rank ${shape.length}`;
    return firstFinding(position, (at, axis) =>
      at === DYNAMIC || (at >= POISON && at < shape[axis]!)
        ? undefined
        : `has the index ${at} for dimension ${axis}, whose size is ${shape[axis]}`,
    );
  };

/** Gives the flat index at which the part starts, or why there is none. It reads the indices on each call. */
function startReader(evaluation: Evaluation, shape: Shape): () => number | string {
  const readers = tensorsNamed(evaluation, 'dynamic_position').map((index) => evaluation.numerics.reals(index));
  const written = positionOf(evaluation.op);
  const length = elementCount(shape.slice(written.length));
  return () => {
    const position = fillDynamic(
      written,
      readers.map((read) => read(0)),
    );
    return position.every((at, axis) => at >= 0 && at < shape[axis]!)
      ? indexOf(shape, position) * length
      : `the position ${printShape(position)} is outside the vector, which gives poison`;
  };
}

const extract = defineVectorOp({
  name: 'extract',
  summary: 'Takes the element or the smaller vector at a position. One that is out of bounds gives poison.',
  operands: [vector('source'), indexOperands('dynamic_position')],
  results: [{ name: 'result', type: scalarOrVector }],
  attributes: [sizesAttribute('static_position')],
  format: `$source[${POSITION}] attr-dict : type($result) from type($source)`,
  checks: [
    sameElements('source', 'result'),
    positionFits('source'),
    hasShape('result', (op) => shapeNamed(op, 'source').slice(positionOf(op).length)),
  ],
  passesOn: 'rearrangement',
  evaluate(evaluation) {
    const source = evaluation.operand(0);
    const readStart = startReader(evaluation, source.shape);
    return [
      moveOrMark(evaluation, source.shape.slice(positionOf(evaluation.op).length), [source], (index) => {
        const start = readStart();
        return typeof start === 'number' ? start + index : start;
      }),
    ];
  },
  sample: () => ({
    operands: ['vector<2x3xf32>'],
    attributes: 'static_position = array<i64: 1>',
    results: ['vector<3xf32>'],
  }),
});

const insert = defineVectorOp({
  name: 'insert',
  summary: 'Replaces the element or the smaller vector at a position. One that is out of bounds gives poison.',
  operands: [{ name: 'value', type: scalarOrVector }, vector('dest'), indexOperands('dynamic_position')],
  results: [vector('result')],
  attributes: [sizesAttribute('static_position')],
  format: `$value, $dest [${POSITION}] attr-dict : type($value) into type($dest)`,
  implied: { result: 'dest' },
  checks: [
    sameElements('value', 'dest'),
    positionFits('dest'),
    hasShape('value', (op) => shapeNamed(op, 'dest').slice(positionOf(op).length)),
  ],
  passesOn: 'rearrangement',
  evaluate(evaluation) {
    const [value, dest] = [evaluation.operand(0), evaluation.operand(1)];
    const [readStart, length] = [startReader(evaluation, dest.shape), elementCount(value.shape)];
    return [
      moveOrMark(evaluation, dest.shape, [value, dest], (index) => {
        const start = readStart();
        if (typeof start !== 'number') return start;
        return index >= start && index < start + length ? index - start : length + index;
      }),
    ];
  },
  sample: () => ({
    operands: ['f32', 'vector<4xf32>'],
    attributes: 'static_position = array<i64: 1>',
    results: ['vector<4xf32>'],
  }),
});

const list = (name: string): AttributeSpec => ({ name, kind: arrayKind(integerKind(64)) });

const listOf = (op: Operation, name: string): number[] =>
  requireAttribute(op, name, 'array').items.map((item) => (item.kind === 'integer' ? Number(item.value) : NaN));

const hasLength = (op: Operation, name: string, length: number): Finding =>
  listOf(op, name).length === length ? undefined : `needs ${length} ${name}, but has ${listOf(op, name).length}`;

const unitStrides: Check = (op) =>
  listOf(op, 'strides').every((stride) => stride === 1) ? undefined : 'can only have strides of 1';

const sliceFits = (offsets: Shape, sizes: Shape, shape: Shape): Finding =>
  firstFinding(offsets, (offset, axis) =>
    offset >= 0 && sizes[axis]! > 0 && offset + sizes[axis]! <= shape[axis]!
      ? undefined
      : `has a slice of ${sizes[axis]} from ${offset} on in dimension ${axis}, whose size is ${shape[axis]}`,
  );

const slicedShape = (op: Operation, shape: Shape): Shape =>
  shape.map((size, axis) => listOf(op, 'sizes')[axis] ?? size);

const extractStridedSlice = defineVectorOp({
  name: 'extract_strided_slice',
  summary: 'Takes a box out of a vector. Dimensions that the offsets leave out are taken whole.',
  operands: [vector('source')],
  results: [vector('result')],
  attributes: [list('offsets'), list('sizes'), list('strides')],
  format: '$source attr-dict : type($source) to type($result)',
  checks: [
    sameElements('source', 'result'),
    (op) => {
      const [offsets, shape] = [listOf(op, 'offsets'), shapeNamed(op, 'source')];
      if (offsets.length > shape.length) return `has ${offsets.length} offsets for a vector of rank ${shape.length}`;
      return (
        hasLength(op, 'sizes', offsets.length) ??
        hasLength(op, 'strides', offsets.length) ??
        sliceFits(offsets, listOf(op, 'sizes'), shape)
      );
    },
    unitStrides,
    hasShape('result', (op) => slicedShape(op, shapeNamed(op, 'source'))),
  ],
  passesOn: 'rearrangement',
  evaluate({ op, operand, numerics, result }) {
    const [shape, strides] = [slicedShape(op, operand(0).shape), stridesOf(operand(0).shape)];
    const offset = listOf(op, 'offsets').reduce((sum, at, axis) => sum + at * strides[axis]!, 0);
    return [viewOf(numerics, result(shape), operand(0), { shape, strides, offset })];
  },
  sample: () => ({
    operands: ['vector<4xf32>'],
    attributes: 'offsets = [1], sizes = [2], strides = [1]',
    results: ['vector<2xf32>'],
  }),
});

const withRank = (shape: Shape, rank: number): Shape => [...Array<number>(rank - shape.length).fill(1), ...shape];

const insertStridedSlice = defineVectorOp({
  name: 'insert_strided_slice',
  summary: 'Replaces a box of a vector with a smaller vector, which lies along the last dimensions.',
  operands: [vector('value'), vector('dest')],
  results: [vector('result')],
  attributes: [list('offsets'), list('strides')],
  format: '$value, $dest attr-dict : type($value) into type($dest)',
  implied: { result: 'dest' },
  checks: [
    sameElements('value', 'dest'),
    (op) => {
      const [part, shape] = [shapeNamed(op, 'value'), shapeNamed(op, 'dest')];
      if (part.length > shape.length)
        return `cannot put a vector of rank ${part.length} into one of rank ${shape.length}`;
      return (
        hasLength(op, 'offsets', shape.length) ??
        hasLength(op, 'strides', part.length) ??
        sliceFits(listOf(op, 'offsets'), withRank(part, shape.length), shape)
      );
    },
    unitStrides,
  ],
  passesOn: 'rearrangement',
  evaluate({ op, operand, operands, numerics, result }) {
    const [{ shape }, offsets] = [operand(1), listOf(op, 'offsets')];
    const [part, strides] = [withRank(operand(0).shape, shape.length), stridesOf(shape)];
    const locate = (index: number): number => {
      const within = coordinatesOf(shape, index).map((at, axis) => at - offsets[axis]!);
      return within.every((at, axis) => at >= 0 && at < part[axis]!)
        ? indexOf(part, within)
        : elementCount(part) + index;
    };
    const boxes = [
      { source: 1, shape, strides },
      { shape: part, strides: stridesOf(part), target: { strides, offset: indexOf(shape, offsets) } },
    ];
    return [numerics.move(result(shape), operands, locate, { kind: 'boxes', boxes })];
  },
  sample: () => ({
    operands: ['vector<2xf32>', 'vector<4xf32>'],
    attributes: 'offsets = [1], strides = [1]',
    results: ['vector<4xf32>'],
  }),
});

export const SLICE_OPS: readonly OpDefinition[] = [extract, insert, extractStridedSlice, insertStridedSlice];
