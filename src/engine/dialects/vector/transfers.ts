// Reading a vector out of a tensor, and writing one into it.
import { I1, affineConstant, elementCount, elementOf, findAttribute, printAffineMap, projectionMap } from '../../ir';
import type { AffineMap, Attribute, Operation, Shape, Type } from '../../ir';
import {
  SEGMENT_SIZES,
  affineMapKind,
  anyType,
  arrayKind,
  boolKind,
  indexOperands,
  readIndices,
  tensorsNamed,
} from '../../opdef';
import type { Check, Directive, Evaluation, ImpliedType, OpDefinition, ValueSpec } from '../../opdef';
import { coordinatesOf, indexOf, stridesOf, viewOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import { BASE, indexesBase, requireTensor, writtenTensor } from './base';
import {
  axesOf,
  defineVectorOp,
  dimensionsOf,
  laneReader,
  maskType,
  moveOrMark,
  printShape,
  sameElements,
  scalableOf,
  shapeNamed,
  vector,
  vectorOf,
} from './shared';
import type { Masking } from './shared';

/** Stands for the dimension of the base along which a broadcast dimension of the vector runs. */
const NONE = -1;

const MASK: ValueSpec = { name: 'mask', type: maskType, variadic: true, optional: true };

function defaultMap(base: Shape, { length }: Shape): AffineMap {
  if (base.length === 0 && length === 1) return { dimensions: 0, symbols: 0, results: [affineConstant(0)] };
  return projectionMap(base.length, axesOf(base).slice(Math.max(0, base.length - length)));
}

const mapOf = (op: Operation): AffineMap | undefined => findAttribute(op, 'permutation_map', 'affine-map')?.map;

/** For each dimension of the vector, the dimension of the base that it runs along. NaN for any other expression. */
const alongOf = (op: Operation): number[] =>
  mapOf(op)?.results.map((result) =>
    result.kind === 'dimension' ? result.position : result.kind === 'constant' && result.value === 0 ? NONE : NaN,
  ) ?? [];

const inBoundsOf = (op: Operation): boolean[] =>
  findAttribute(op, 'in_bounds', 'array')?.items.map((item) => item.kind === 'integer' && item.value !== 0n) ?? [];

/** The dimensions of the vector that a mask has, which are in the order of the base's. */
function maskedAxes(op: Operation): number[] {
  const along = alongOf(op);
  return axesOf(along)
    .filter((axis) => along[axis] !== NONE)
    .sort((a, b) => along[a]! - along[b]!);
}

function maskFor(op: Operation, type: Type): Type {
  const [axes, shape] = [maskedAxes(op), dimensionsOf(type)];
  const scalable = axes.map((axis) => scalableOf(type)[axis] ?? false);
  return vectorOf(axes.length > 0 ? axes.map((axis) => shape[axis] ?? 1) : [1], I1, scalable);
}

const impliedMask: ImpliedType = (typeOf, op) => maskFor(op, typeOf('vector'));

/** The custom form leaves out a map of the last dimensions, and an `in_bounds` that promises nothing. */
const DIRECTIVES: Record<string, Directive> = {
  attributes: {
    parse: (parser) => parser.attributeDictionary(),
    print(printer, op) {
      const usual = printAffineMap(defaultMap(shapeNamed(op, 'base'), shapeNamed(op, 'vector')));
      printer.attributeDictionary([
        SEGMENT_SIZES,
        ...(printAffineMap(mapOf(op)!) === usual ? ['permutation_map'] : []),
        ...(inBoundsOf(op).includes(true) ? [] : ['in_bounds']),
      ]);
    },
  },
  defaults: {
    parse(parser, { types }) {
      const [base, shape] = ['base', 'vector'].map((name) => dimensionsOf(types.get(name)![0]!));
      const defaults: Record<string, Attribute> = {
        permutation_map: { kind: 'affine-map', map: defaultMap(base!, shape!) },
        in_bounds: { kind: 'array', items: shape!.map(() => ({ kind: 'integer', type: I1, value: 0n })) },
      };
      for (const [name, value] of Object.entries(defaults))
        if (!parser.op.attributes.has(name)) parser.setAttribute(name, value);
    },
    print() {},
  },
};

const mapFits: Check = (op) => {
  const [map, along] = [mapOf(op)!, alongOf(op)];
  const [base, { length }] = [shapeNamed(op, 'base'), shapeNamed(op, 'vector')];
  if (map.dimensions !== base.length || map.symbols > 0 || along.length !== length)
    return `needs a permutation_map from ${base.length} dimensions to ${length}, without symbols`;
  if (!along.every((dimension, axis) => dimension === NONE || along.indexOf(dimension) === axis))
    return 'needs a permutation_map whose results are different dimensions, or 0';
  const promises = inBoundsOf(op).length;
  return promises === length ? undefined : `needs ${length} entries in in_bounds, but has ${promises}`;
};

const TRANSFER = {
  attributes: [
    { name: 'permutation_map', kind: affineMapKind },
    { name: 'in_bounds', kind: arrayKind(boolKind) },
  ],
  directives: DIRECTIVES,
  maskShape: (op: Operation) => dimensionsOf(maskFor(op, vectorOf(shapeNamed(op, 'vector'), I1))),
  passesOn: 'rearrangement',
} as const;

const CHECKS = [sameElements('base', 'vector'), indexesBase('indices'), mapFits];

/** Where the lanes of a vector lie in the base. */
interface Transfer {
  /** The lane's flat index in the base; undefined if it is masked off or past an end; or why it may not be there. */
  readonly placeOf: (lane: number) => number | string | undefined;
  /** Set where every lane has a place. */
  readonly view?: { readonly strides: Shape; readonly offset: number };
}

function transferOf(evaluation: Evaluation, base: Shape, shape: Shape, masking: Masking | undefined): Transfer {
  const { op, numerics } = evaluation;
  const [origin, along, inBounds] = [readIndices(evaluation, 'indices'), alongOf(op), inBoundsOf(op)];
  const masks = [...tensorsNamed(evaluation, 'mask'), ...(masking ? [masking.mask] : [])];
  const [lanesOn, axes] = [masks.map((mask) => laneReader(numerics, mask)), maskedAxes(op)];
  const axisAlong = base.map((_, dimension) => along.indexOf(dimension));
  const placeOf: Transfer['placeOf'] = (lane) => {
    const coordinates = coordinatesOf(shape, lane);
    const laneOfMask = axes.reduce((index, axis) => index * shape[axis]! + coordinates[axis]!, 0);
    if (!lanesOn.every((isOn) => isOn(laneOfMask))) return undefined;
    const position = origin.map((start, dimension) => start + (coordinates[axisAlong[dimension]!] ?? 0));
    const isPastEnd = (at: number, dimension: number): boolean => at >= base[dimension]!;
    if (position.some((at, dimension) => isPastEnd(at, dimension) && inBounds[axisAlong[dimension]!] === false))
      return undefined;
    return position.some((at, dimension) => at < 0 || isPastEnd(at, dimension))
      ? `a transfer from ${printShape(origin)} on leaves the shape ${printShape(base)} where it must be in bounds`
      : indexOf(base, position);
  };
  const isInside = origin.every((start, i) => start >= 0 && start + (shape[axisAlong[i]!] ?? 1) <= base[i]!);
  if (!isInside || masks.length > 0) return { placeOf };
  const strides = along.map((dimension) => stridesOf(base)[dimension] ?? 0);
  return { placeOf, view: { strides, offset: indexOf(base, origin) } };
}

const transferRead = defineVectorOp({
  ...TRANSFER,
  name: 'transfer_read',
  summary:
    'Reads a vector out of a tensor, along the dimensions that its map gives. A lane that is masked off or past the end gets the padding.',
  operands: [BASE, indexOperands('indices'), { name: 'padding', type: anyType }, MASK],
  results: [vector('vector')],
  format: '$base[$indices], $padding{, $mask} @attributes : type($base), type($vector) @defaults',
  implied: { padding: (typeOf) => elementOf(typeOf('base')), mask: impliedMask },
  checks: CHECKS,
  evaluate(evaluation, masking) {
    const [base, shape] = [evaluation.operand(0), shapeNamed(evaluation.op, 'vector')];
    const layout = evaluation.result(shape);
    const { placeOf, view } = transferOf(evaluation, base.shape, shape, masking);
    if (view) return [viewOf(evaluation.numerics, layout, base, { ...view, shape })];
    const sources = [base, ...tensorsNamed(evaluation, 'padding')];
    return [moveOrMark(evaluation, shape, sources, (lane) => placeOf(lane) ?? elementCount(base.shape))];
  },
  sample: () => ({
    operands: ['tensor<6xf32>', { type: 'index', constant: 4 }, { type: 'f32', constant: 0 }],
    attributes:
      'permutation_map = affine_map<(d0) -> (d0)>, in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>',
    results: ['vector<4xf32>'],
  }),
});

function write(evaluation: Evaluation, masking: Masking | undefined): Tensor {
  const [value, base] = [evaluation.operand(0), evaluation.operand(1)];
  const { placeOf } = transferOf(evaluation, base.shape, value.shape, masking);
  return writtenTensor(evaluation, value, base, placeOf);
}

const transferWrite = defineVectorOp({
  ...TRANSFER,
  name: 'transfer_write',
  summary:
    'Gives a tensor with a vector written into it, along the dimensions that its map gives. A lane that is masked off or past the end is not written.',
  operands: [vector('vector'), BASE, indexOperands('indices'), MASK],
  results: [{ name: 'result', type: anyType, variadic: true, optional: true }],
  format: '$vector, $base[$indices]{, $mask} @attributes : type($vector), type($base) @defaults',
  implied: { mask: impliedMask, result: (typeOf) => (typeOf('base').kind === 'tensor' ? typeOf('base') : []) },
  checks: [...CHECKS, (op) => (alongOf(op).includes(NONE) ? 'cannot broadcast a dimension that it writes' : undefined)],
  evaluate(evaluation, masking) {
    requireTensor(evaluation.op);
    return [write(evaluation, masking)];
  },
  sample: () => ({
    operands: ['vector<4xf32>', 'tensor<6xf32>', { type: 'index', constant: 1 }],
    attributes:
      'permutation_map = affine_map<(d0) -> (d0)>, in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>',
    results: ['tensor<6xf32>'],
  }),
});

export const TRANSFER_OPS: readonly OpDefinition[] = [transferRead, transferWrite];
