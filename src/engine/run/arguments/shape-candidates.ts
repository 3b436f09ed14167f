// The ranks and sizes worth trying for an argument, likeliest first. Stored links rely on this order.
import { MX_BLOCK_SIZE } from '../../formats';
import { declaredShape, smallShape } from '../../interpreter';
import { DYNAMIC, elementCount, isStatic } from '../../ir';
import type { Operation, Shape, Value } from '../../ir';
import type { Callable } from '../shape-inference';
import { reachableOps } from './uses';

const USUAL_RANKS = [1, 2, 3, 4, 5, 6, 0];
const SMALL_SIZES = Array.from({ length: 2 * MX_BLOCK_SIZE + 1 }, (_, i) => i + 1);

const unique = (numbers: readonly number[]): number[] => [...new Set(numbers)];

function shapesAround(ops: readonly Operation[]): Shape[] {
  const values = ops.flatMap(({ results, operands }) => [...results, ...operands]);
  return values.flatMap(({ type }) => (type.kind === 'shape' ? [] : [declaredShape(type)])).filter((shape) => !!shape);
}

/** Shapes as they are, and their element counts, which a reshape keeps. */
const sizesIn = (shapes: readonly Shape[]): number[] => [
  ...shapes.flat(),
  ...shapes.filter(isStatic).map(elementCount),
];

export class ShapeCandidates {
  private readonly sizesAnywhere: readonly number[];

  constructor(private readonly callable: Callable) {
    this.sizesAnywhere = unique(sizesIn(shapesAround(reachableOps(callable.func, callable.ops))));
  }

  private neighbours(argument: Value): Shape[] {
    return shapesAround(this.callable.uses.get(argument)!.map(({ op }) => op));
  }

  ranks(argument: Value): number[] {
    return unique([...this.neighbours(argument).map(({ length }) => length), ...USUAL_RANKS]);
  }

  /** `shape` has the argument's rank, and whatever is settled of its other sizes. */
  sizes(argument: Value, shape: Shape, axis: number): number[] {
    const neighbours = this.neighbours(argument);
    const others = elementCount(shape.filter((size, other) => other !== axis && size !== DYNAMIC));
    const near = sizesIn(neighbours);
    return unique([
      smallShape(argument, shape.with(axis, DYNAMIC))[axis]!,
      ...neighbours.filter(({ length }) => length === shape.length).map((neighbour) => neighbour[axis]!),
      1,
      MX_BLOCK_SIZE,
      ...near,
      ...near.map((count) => count / others),
      ...SMALL_SIZES,
      ...this.sizesAnywhere,
      ...near.flatMap((size) => [2 * size, 2 * size - 1, 2 * size + 1, size + 2, size * MX_BLOCK_SIZE]),
    ]).filter((size) => Number.isInteger(size) && size > 0);
  }
}
