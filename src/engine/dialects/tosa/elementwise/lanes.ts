import { elementCount } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { axisOf } from '../shared';

/** The runs of elements along an op's axis, one for each element of its result. */
export interface Lanes {
  readonly axis: number;
  readonly length: number;
  /** The index in the input of a lane's element. */
  readonly at: (lane: number, step: number) => number;
}

export function lanesOf(op: Operation, shape: Shape): Lanes {
  const axis = axisOf(op);
  const length = shape[axis]!;
  const stride = elementCount(shape.slice(axis + 1));
  return { axis, length, at: (lane, step) => (Math.floor(lane / stride) * length + step) * stride + (lane % stride) };
}
