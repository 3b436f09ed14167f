// linalg.pack and linalg.unpack, which cut a tensor into tiles and join them again. They only move elements.
import { DYNAMIC, arrayAttribute, compatibleShapes, elementCount, findAttribute } from '../../ir';
import type { Operation, Shape } from '../../ir';
import {
  AS_FOR_FLOATS,
  anyRankedTensor,
  anyType,
  defineRunOp,
  indexOperands,
  readMixedList,
  sizesAttribute,
  suggestValue,
  tensorsNamed,
} from '../../opdef';
import type { Check, Evaluation } from '../../opdef';
import { EvaluationError, coordinatesOf, indexOf, unspecifiedBecause } from '../../tensor';
import { printShape, sameElementType, shapeNamed } from './shared';

const NO_PADDING = unspecifiedBecause('a tile reaches past the source, and linalg.pack has no padding_value');

/** The tiled axes with their tiles' sizes, and the axis that each outer axis of the packed tensor counts along. */
interface Tiling {
  readonly axes: readonly number[];
  readonly tiles: readonly number[];
  readonly order: readonly number[];
}

function tilingOf(op: Operation, rank: number, tiles: readonly number[]): Tiling {
  const order = findAttribute(op, 'outer_dims_perm', 'dense-array')?.values ?? [];
  return {
    axes: arrayAttribute(op, 'inner_dims_pos'),
    tiles,
    order: order.length > 0 ? order : [...Array(rank).keys()],
  };
}

const tileOn = ({ axes, tiles }: Tiling, axis: number): number => tiles[axes.indexOf(axis)] ?? 1;

function packedShape(tiling: Tiling, shape: Shape): Shape {
  const outer = tiling.order.map((axis) => {
    const [size, tile] = [shape[axis]!, tileOn(tiling, axis)];
    return size === DYNAMIC || tile === DYNAMIC ? DYNAMIC : Math.ceil(size / tile);
  });
  return [...outer, ...tiling.tiles];
}

function tilingFault(tiling: Tiling, plain: Shape, packed: Shape): string | undefined {
  const { axes, tiles, order } = tiling;
  const areDistinctAxes = (list: readonly number[]): boolean =>
    new Set(list).size === list.length && list.every((axis) => axis >= 0 && axis < plain.length);
  if (!areDistinctAxes(axes) || axes.length !== tiles.length) return 'needs one distinct axis for each tile size';
  if (!areDistinctAxes(order) || order.length !== plain.length) return 'needs each axis once in outer_dims_perm';
  if (tiles.some((tile) => tile <= 0 && tile !== DYNAMIC)) return 'needs positive tile sizes';
  const wanted = packedShape(tiling, plain);
  if (compatibleShapes(wanted, packed)) return undefined;
  return `tiles ${printShape(plain)} as ${printShape(wanted)}, but is given ${printShape(packed)}`;
}

const tilingFits =
  (plain: string, packed: string): Check =>
  (op) => {
    const shape = shapeNamed(op, plain);
    return tilingFault(
      tilingOf(op, shape.length, arrayAttribute(op, 'static_inner_tiles')),
      shape,
      shapeNamed(op, packed),
    );
  };

function readTiling(evaluation: Evaluation, plain: Shape, packed: Shape): Tiling {
  const tiling = tilingOf(evaluation.op, plain.length, readMixedList(evaluation, 'inner_tiles', 'static_inner_tiles'));
  const fault = tiling.tiles.includes(DYNAMIC) ? 'needs positive tile sizes' : tilingFault(tiling, plain, packed);
  if (fault) throw new EvaluationError(`it ${fault}`);
  return tiling;
}

const TENSORS = ['source', 'dest'].map((name) => ({ name, type: anyRankedTensor }));
const TILES = { ...indexOperands('inner_tiles'), suggest: suggestValue(2) };
const TILING =
  '{outer_dims_perm = $outer_dims_perm} inner_dims_pos = $inner_dims_pos inner_tiles = [mixed($inner_tiles, $static_inner_tiles)] into $dest attr-dict : type($source) -> type($dest)';
const SAMPLE_TILING = 'inner_dims_pos = array<i64: 1>, static_inner_tiles = array<i64: 2>';

const COMMON = {
  results: [{ name: 'result', type: anyRankedTensor }],
  attributes: [
    { ...sizesAttribute('outer_dims_perm'), optional: true as const },
    sizesAttribute('inner_dims_pos'),
    sizesAttribute('static_inner_tiles'),
  ],
  implied: { result: 'dest' },
  onReals: AS_FOR_FLOATS,
};

const packOp = defineRunOp({
  ...COMMON,
  name: 'linalg.pack',
  summary:
    "Cuts some axes into tiles, which become the innermost axes. padding_value fills what a last tile lacks. Only dest's shape is used.",
  operands: [...TENSORS, { name: 'padding_value', type: anyType, variadic: true, optional: true }, TILES],
  format: `$source {padding_value($padding_value : type($padding_value))} ${TILING}`,
  checks: [sameElementType('source', 'dest', 'padding_value'), tilingFits('source', 'dest')],
  evaluate(evaluation) {
    const { numerics, operand, result } = evaluation;
    const [source, { shape }, padding] = [operand(0), operand(1), tensorsNamed(evaluation, 'padding_value')];
    const tiling = readTiling(evaluation, source.shape, shape);
    const locate = (index: number): number => {
      const [packed, plain] = [coordinatesOf(shape, index), source.shape.map(() => 0)];
      tiling.order.forEach((axis, i) => (plain[axis] = packed[i]! * tileOn(tiling, axis)));
      tiling.axes.forEach((axis, i) => (plain[axis]! += packed[plain.length + i]!));
      if (plain.every((coordinate, axis) => coordinate < source.shape[axis]!)) return indexOf(source.shape, plain);
      if (padding.length > 0) return elementCount(source.shape);
      numerics.markUndefined(NO_PADDING);
      return 0;
    };
    return [numerics.move(result(shape), [source, ...padding], locate)];
  },
  sample: ([element = 'f32']) => ({
    operands: [`tensor<2x4x${element}>`, `tensor<2x2x2x${element}>`],
    attributes: `${SAMPLE_TILING}, operandSegmentSizes = array<i32: 1, 1, 0, 0>`,
    results: [`tensor<2x2x2x${element}>`],
  }),
});

const unpackOp = defineRunOp({
  ...COMMON,
  name: 'linalg.unpack',
  summary: "Undoes linalg.pack: joins the tiles, and drops what lies past dest's shape.",
  operands: [...TENSORS, TILES],
  format: `$source ${TILING}`,
  checks: [sameElementType('source', 'dest'), tilingFits('dest', 'source')],
  evaluate(evaluation) {
    const { numerics, operand, result } = evaluation;
    const [source, { shape }] = [operand(0), operand(1)];
    const tiling = readTiling(evaluation, shape, source.shape);
    const locate = (index: number): number => {
      const plain = coordinatesOf(shape, index);
      const outer = tiling.order.map((axis) => Math.floor(plain[axis]! / tileOn(tiling, axis)));
      return indexOf(source.shape, [...outer, ...tiling.axes.map((axis, i) => plain[axis]! % tiling.tiles[i]!)]);
    };
    return [numerics.move(result(shape), [source], locate)];
  },
  sample: ([element = 'f32']) => ({
    operands: [`tensor<2x2x2x${element}>`, `tensor<2x4x${element}>`],
    attributes: SAMPLE_TILING,
    results: [`tensor<2x4x${element}>`],
  }),
});

export const PACKING_OPS = [packOp, unpackOp];
