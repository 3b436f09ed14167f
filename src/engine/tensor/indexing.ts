// Row-major index arithmetic.
import type { Shape } from '../ir';

export function stridesOf(shape: Shape): number[] {
  const strides = shape.map(() => 1);
  for (let axis = shape.length - 2; axis >= 0; axis--) strides[axis] = strides[axis + 1]! * shape[axis + 1]!;
  return strides;
}

export function coordinatesOf(shape: Shape, index: number): number[] {
  return stridesOf(shape).map((stride, axis) => Math.floor(index / stride) % shape[axis]!);
}

export function indexOf(shape: Shape, coordinates: readonly number[]): number {
  return coordinates.reduce((index, coordinate, axis) => index * shape[axis]! + coordinate, 0);
}

/** From an index of `shape` to the index reached by stepping through a source with the given strides. */
export function stridedIndex(shape: Shape, sourceStrides: readonly number[], offset = 0): (index: number) => number {
  return (index) => {
    let source = offset;
    for (let axis = shape.length - 1, rest = index; axis >= 0; axis--) {
      const coordinate = rest % shape[axis]!;
      source += coordinate * sourceStrides[axis]!;
      rest = (rest - coordinate) / shape[axis]!;
    }
    return source;
  };
}

/** For each axis of `shape`, the step through a right-aligned operand that is broadcast to it. */
export function broadcastStrides(shape: Shape, operandShape: Shape): number[] {
  const [missing, strides] = [shape.length - operandShape.length, stridesOf(operandShape)];
  return shape.map((_, axis) => ((operandShape[axis - missing] ?? 1) === 1 ? 0 : strides[axis - missing]!));
}

/** From an index of `shape` to the index of a right-aligned operand that is broadcast to it. */
export function broadcastIndex(shape: Shape, operandShape: Shape): (index: number) => number {
  const isSame = shape.length === operandShape.length && operandShape.every((size, axis) => size === shape[axis]);
  return isSame ? (index) => index : stridedIndex(shape, broadcastStrides(shape, operandShape));
}
