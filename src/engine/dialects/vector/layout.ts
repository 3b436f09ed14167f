// Ops that make a vector, or lay its elements out anew.
import { arrayAttribute, elementCount, elementOf, formatOf, quoted, resultType } from '../../ir';
import type { Operation, Shape, Type } from '../../ir';
import { anyType, anyVector, constraint, sizesAttribute } from '../../opdef';
import type { Evaluation, OpDefinition } from '../../opdef';
import { broadcastStrides, requireFormat, reshaped, stridesOf, viewOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  axesOf,
  defineVectorOp,
  dimensionsOf,
  hasShape,
  moveOrMark,
  printShape,
  sameElements,
  sameShape,
  scalarOrVector,
  shapeNamed,
  typeNamed,
  vector,
  vectorOf,
} from './shared';

const CAST_FORMAT = '$source attr-dict : type($source) to type($result)';
const resultShape = (op: Operation): Shape => dimensionsOf(resultType(op));

function stretch({ op, operand, numerics, result }: Evaluation): Tensor[] {
  const shape = resultShape(op);
  return [viewOf(numerics, result(shape), operand(0), { shape, strides: broadcastStrides(shape, operand(0).shape) })];
}

const broadcast = defineVectorOp({
  name: 'broadcast',
  summary: 'Repeats a number or a vector along new leading dimensions, and along those of size 1.',
  operands: [{ name: 'source', type: scalarOrVector }],
  results: [vector('result')],
  format: CAST_FORMAT,
  checks: [
    sameElements('source', 'result'),
    (op) => {
      const [from, to] = [shapeNamed(op, 'source'), resultShape(op)];
      const fits = from.length <= to.length && from.every((size, i) => size === 1 || size === to.at(i - from.length));
      return fits ? undefined : `cannot stretch the shape ${printShape(from)} to ${printShape(to)}`;
    },
  ],
  passesOn: 'rearrangement',
  evaluate: stretch,
  sample: () => ({ operands: ['vector<3xf32>'], results: ['vector<2x3xf32>'] }),
});

const splat = defineVectorOp({
  name: 'splat',
  summary: 'Fills a vector with one number. LLVM 22 writes this as vector.broadcast.',
  operands: [{ name: 'input', type: anyType }],
  results: [vector('result')],
  format: '$input attr-dict : type($result)',
  implied: { input: (typeOf) => elementOf(typeOf('result')) },
  passesOn: 'rearrangement',
  evaluate: stretch,
  sample: () => ({ operands: ['f32'], results: ['vector<4xf32>'] }),
});

/** No op has this many operands or results, so a huge type fails on the count and takes no memory. */
const MOST_SCALARS = 2 ** 20;

const scalarsOf = (type: Type): Type[] =>
  Array<Type>(Math.min(elementCount(dimensionsOf(type).map(Math.abs)), MOST_SCALARS)).fill(elementOf(type));

const fromElements = defineVectorOp({
  name: 'from_elements',
  summary: 'Makes a vector of the given numbers, in row-major order.',
  operands: [{ name: 'elements', type: anyType, variadic: true }],
  results: [vector('result')],
  format: '$elements attr-dict : type($result)',
  implied: { elements: (typeOf) => scalarsOf(typeOf('result')) },
  passesOn: 'rearrangement',
  evaluate: ({ op, operands, numerics, result }) => [numerics.move(result(resultShape(op)), operands, (i) => i)],
  sample: () => ({ operands: ['f32', 'f32'], results: ['vector<2xf32>'] }),
});

const toElements = defineVectorOp({
  name: 'to_elements',
  summary: 'Gives each element of a vector as a result of its own, in row-major order.',
  operands: [vector('source')],
  results: [{ name: 'elements', type: anyType, variadic: true }],
  format: '$source attr-dict : type($source)',
  implied: { elements: (typeOf) => scalarsOf(typeOf('source')) },
  passesOn: 'rearrangement',
  evaluate: ({ op, operands, numerics, result }) =>
    op.results.map((_, position) => numerics.move(result([], position), operands, () => position)),
  sample: () => ({ operands: ['vector<2xf32>'], results: ['f32', 'f32'] }),
});

const step = defineVectorOp({
  name: 'step',
  summary: 'Counts 0, 1, 2 and so on along a vector of indices.',
  results: [
    {
      name: 'result',
      type: constraint(
        'a vector of indices with one dimension',
        (type) => type.kind === 'vector' && type.element.kind === 'index' && type.shape?.length === 1,
      ),
    },
  ],
  format: 'attr-dict : type($result)',
  evaluate: ({ op, numerics, result }) => [numerics.fillIntegers(result(resultShape(op)), (index) => index)],
  sample: () => ({ operands: [], results: ['vector<4xindex>'] }),
});

const shapeCast = defineVectorOp({
  name: 'shape_cast',
  summary: 'Gives the same elements, in the same order, another shape.',
  operands: [vector('source')],
  results: [vector('result')],
  format: CAST_FORMAT,
  checks: [
    sameElements('source', 'result'),
    (op) => {
      const [from, to] = [elementCount(shapeNamed(op, 'source')), elementCount(resultShape(op))];
      return from === to ? undefined : `cannot make ${to} elements of ${from}`;
    },
  ],
  passesOn: 'rearrangement',
  evaluate: ({ op, operand, numerics, result }) => [reshaped(numerics, result(resultShape(op)), operand(0))],
  sample: () => ({ operands: ['vector<2x3xf32>'], results: ['vector<6xf32>'] }),
});

/** The shape, with its last dimension counted in bits. */
function shapeInBits(type: Type): Shape {
  const [shape, element] = [dimensionsOf(type), elementOf(type)];
  const bits = 'width' in element ? element.width : (formatOf(element)?.bits ?? 0);
  return [shape.length, ...shape.slice(0, -1), (shape.at(-1) ?? 1) * bits];
}

const bitcast = defineVectorOp({
  name: 'bitcast',
  summary:
    'Reads the bits along the last dimension as elements of another type. Earlier elements take the lower bits, with no padding between them.',
  operands: [vector('source')],
  results: [vector('result')],
  format: CAST_FORMAT,
  checks: [
    (op) => {
      const [from, to] = [typeNamed(op, 'source'), resultType(op)];
      return sameShape(shapeInBits(from), shapeInBits(to))
        ? undefined
        : `cannot read ${quoted(from)} as ${quoted(to)}: the last dimensions must have the same bits, and the others the same sizes`;
    },
  ],
  readsBits: true,
  evaluate({ op, operand, numerics, result }) {
    const layout = result(resultShape(op));
    const [from, to] = [requireFormat(operand(0).element).bits, requireFormat(layout.element).bits];
    const read = numerics.codes(operand(0));
    const bitsAt = (index: number): bigint => {
      const start = index * to;
      let bits = 0n;
      for (let k = Math.floor(start / from); k * from < start + to; k++) bits |= read(k) << BigInt(k * from - start);
      return BigInt.asUintN(to, bits);
    };
    return [numerics.fillCodes(layout, bitsAt)];
  },
  sample: () => ({ operands: ['vector<2xi8>'], results: ['vector<4xf4E2M1FN>'] }),
});

const permuted = (op: Operation, sizes: Shape): Shape => arrayAttribute(op, 'permutation').map((axis) => sizes[axis]!);

const transpose = defineVectorOp({
  name: 'transpose',
  summary: 'Reorders the dimensions: dimension i of the result is dimension permutation[i] of the source.',
  operands: [vector('source')],
  results: [vector('result')],
  attributes: [sizesAttribute('permutation')],
  format: '$source, $permutation attr-dict : type($source) to type($result)',
  checks: [
    sameElements('source', 'result'),
    (op) => {
      const [order, axes] = [arrayAttribute(op, 'permutation'), axesOf(shapeNamed(op, 'source'))];
      const isPermutation = order.length === axes.length && axes.every((axis) => order.includes(axis));
      return isPermutation ? undefined : `needs a permutation of ${printShape(axes)}, but has ${printShape(order)}`;
    },
    hasShape('result', (op) => permuted(op, shapeNamed(op, 'source'))),
  ],
  passesOn: 'rearrangement',
  evaluate({ op, operand, numerics, result }) {
    const [shape, strides] = [permuted(op, operand(0).shape), permuted(op, stridesOf(operand(0).shape))];
    return [viewOf(numerics, result(shape), operand(0), { shape, strides })];
  },
  sample: () => ({
    operands: ['vector<2x3xf32>'],
    attributes: 'permutation = array<i64: 1, 0>',
    results: ['vector<3x2xf32>'],
  }),
});

const shuffledShape = (op: Operation, first: Shape): Shape => {
  const mask = op.attributes.get('mask');
  return [mask?.kind === 'dense-array' ? mask.values.length : 0, ...first.slice(1)];
};

const shuffle = defineVectorOp({
  name: 'shuffle',
  summary: 'Picks rows of two vectors, numbered as if one followed the other. A -1 gives poison.',
  operands: [vector('v1'), vector('v2')],
  results: [vector('result')],
  attributes: [sizesAttribute('mask')],
  format: '$v1, $v2 $mask attr-dict : type($v1), type($v2)',
  implied: { result: (typeOf, op) => vectorOf(shuffledShape(op, dimensionsOf(typeOf('v1'))), elementOf(typeOf('v1'))) },
  checks: [
    sameElements('v1', 'v2'),
    hasShape('v2', (op) => shapeNamed(op, 'v1').map((size, i) => (i === 0 ? (shapeNamed(op, 'v2')[0] ?? size) : size))),
    (op) => {
      const [mask, rows] = [
        arrayAttribute(op, 'mask'),
        (shapeNamed(op, 'v1')[0] ?? 1) + (shapeNamed(op, 'v2')[0] ?? 1),
      ];
      const stray = mask.find((row) => row < -1 || row >= rows);
      if (mask.length === 0) return 'needs at least one position in its mask';
      return stray === undefined ? undefined : `picks position ${stray}, but its operands have 0 to ${rows - 1}`;
    },
  ],
  passesOn: 'rearrangement',
  evaluate(evaluation) {
    const { op, operand, operands } = evaluation;
    const [mask, length] = [arrayAttribute(op, 'mask'), elementCount(operand(0).shape.slice(1))];
    return [
      moveOrMark(evaluation, shuffledShape(op, operand(0).shape), operands, (index) => {
        const row = mask[Math.floor(index / length)]!;
        return row < 0 ? 'a -1 in the mask of a shuffle gives poison' : row * length + (index % length);
      }),
    ];
  },
  sample: () => ({
    operands: ['vector<2xf32>', 'vector<2xf32>'],
    attributes: 'mask = array<i64: 3, 0, 1>',
    results: ['vector<3xf32>'],
  }),
});

const scaleLast = (shape: Shape, factor: number): Shape => [...shape.slice(0, -1), (shape.at(-1) ?? 1) * factor];

const interleave = defineVectorOp({
  name: 'interleave',
  summary: 'Takes elements from two vectors in turn, along the last dimension.',
  operands: [vector('lhs'), vector('rhs')],
  results: [vector('result')],
  format: '$lhs, $rhs attr-dict : type($lhs) -> type($result)',
  implied: { rhs: 'lhs' },
  checks: [sameElements('lhs', 'result'), hasShape('result', (op) => scaleLast(shapeNamed(op, 'lhs'), 2))],
  passesOn: 'rearrangement',
  evaluate({ operand, operands, numerics, result }) {
    const { shape } = operand(0);
    const count = elementCount(shape);
    return [numerics.move(result(scaleLast(shape, 2)), operands, (i) => (i % 2) * count + Math.floor(i / 2))];
  },
  sample: () => ({ operands: ['vector<2xf32>', 'vector<2xf32>'], results: ['vector<4xf32>'] }),
});

const deinterleave = defineVectorOp({
  name: 'deinterleave',
  summary: 'Splits a vector into the elements at even and at odd places of its last dimension.',
  operands: [vector('source')],
  results: [vector('even'), { name: 'odd', type: anyVector }],
  format: '$source attr-dict : type($source) -> type($even)',
  implied: { odd: 'even' },
  checks: [
    sameElements('source', 'even'),
    (op) => ((shapeNamed(op, 'source').at(-1) ?? 1) % 2 === 0 ? undefined : 'needs a last dimension of even size'),
    hasShape('even', (op) => scaleLast(shapeNamed(op, 'source'), 1 / 2)),
  ],
  passesOn: 'rearrangement',
  evaluate: ({ operand, operands, numerics, result }) =>
    [0, 1].map((half) =>
      numerics.move(result(scaleLast(operand(0).shape, 1 / 2), half), operands, (i) => 2 * i + half),
    ),
  sample: () => ({ operands: ['vector<4xf32>'], results: ['vector<2xf32>', 'vector<2xf32>'] }),
});

export const LAYOUT_OPS: readonly OpDefinition[] = [
  broadcast,
  splat,
  fromElements,
  toElements,
  step,
  shapeCast,
  bitcast,
  transpose,
  shuffle,
  interleave,
  deinterleave,
];
