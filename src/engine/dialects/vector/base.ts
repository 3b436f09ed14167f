// The tensor that a transfer, a gather or a scatter works on.
import { elementCount, isShaped } from '../../ir';
import type { Operation } from '../../ir';
import { constraint, valuesNamed } from '../../opdef';
import type { Check, Evaluation, ValueSpec } from '../../opdef';
import { EvaluationError } from '../../tensor';
import type { Tensor } from '../../tensor';
import { shapeNamed } from './shared';

export const BASE: ValueSpec = {
  name: 'base',
  type: constraint('a ranked tensor', (type) => isShaped(type) && type.kind !== 'vector' && type.shape !== undefined),
};

export const indexesBase =
  (name: string): Check =>
  (op) => {
    const [wanted, given] = [shapeNamed(op, 'base').length, valuesNamed(op, name).length];
    return wanted === given ? undefined : `needs ${wanted} ${name}, but has ${given}`;
  };

export function requireTensor(op: Operation): void {
  if (op.results.length === 0)
    throw new EvaluationError('it writes to memory, and only ops on tensors and vectors run');
}

/** The base, with each lane that has a place written there. A write out of bounds could harm anything, so it stops the run. */
export function writtenTensor(
  { numerics, result }: Evaluation,
  value: Tensor,
  base: Tensor,
  placeOf: (lane: number) => number | string | undefined,
): Tensor {
  const [layout, lanes] = [result(base.shape), elementCount(value.shape)];
  const laneAt = new Map<number, number>();
  for (let lane = 0; lane < lanes; lane++) {
    const place = placeOf(lane);
    if (typeof place === 'string') throw new EvaluationError(place);
    if (place !== undefined) laneAt.set(place, lane);
  }
  return numerics.move(layout, [value, base], (index) => laneAt.get(index) ?? lanes + index);
}
