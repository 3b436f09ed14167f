// What the weights of a model's layers take, with a plan or without.
import { E8M0, MX_BLOCK_SIZE } from '../../formats';
import { declaredShape } from '../../interpreter';
import { elementCount, formatOf, isStatic } from '../../ir';
import type { Shape, Value } from '../../ir';
import { schemeFor } from '../../run';
import type { Layer, LayerFactor, PlannedOperand } from '../../run';
import { sizeInBits } from '../../tensor/quantize';

/** Undefined where neither the type nor the run tells, as for a `?` in a called function. */
export type ShapeOf = (value: Value) => Shape | undefined;

export const shapesFrom =
  (computed: ShapeOf): ShapeOf =>
  (value) => {
    const declared = declaredShape(value.type);
    return computed(value) ?? (isStatic(declared) ? declared : undefined);
  };

export interface Size {
  /** How many weights there are. Biases and other constants are not counted. */
  readonly weights: number;
  /** With their scales, and the zeros that fill short blocks. */
  readonly bytes: number;
  readonly bitsPerWeight: number;
}

export const weightOf = ({ factors }: Layer): LayerFactor | undefined => factors.find(({ role }) => role === 'weights');

function storedBits({ stored, scale }: LayerFactor): number {
  const hasScales = stored.kind === 'block-scaled' || scale !== undefined;
  return (formatOf(stored)?.bits ?? 0) + (hasScales ? E8M0.bits / MX_BLOCK_SIZE : 0);
}

/** A weight that several layers share in one format counts once, and so does one that is broadcast. */
export function sizeOf(layers: readonly Layer[], planned: readonly PlannedOperand[], shapeOf: ShapeOf): Size {
  const roundings = new Map(planned.map(({ factor, rounding }) => [factor, rounding]));
  const forms = new Map<Value, Set<string>>();
  let [weights, bits] = [0, 0];
  for (const layer of layers) {
    const factor = weightOf(layer);
    const shape = factor && shapeOf(factor.value);
    if (!shape) continue;
    const [count, held] = [elementCount(shape), elementCount(shapeOf(factor.source) ?? shape)];
    const [identity, share] = held <= count ? [factor.source, held / count || 0] : [factor.value, 1];
    const rounding = roundings.get(factor);
    const form = rounding ? JSON.stringify([rounding.format, rounding.axis, shape]) : '';
    if (!forms.has(identity)) weights += count * share;
    if (forms.get(identity)?.has(form)) continue;
    forms.set(identity, (forms.get(identity) ?? new Set<string>()).add(form));
    bits += share * (rounding ? sizeInBits(shape, schemeFor(rounding, shape)) : count * storedBits(factor));
  }
  return { weights: Math.round(weights), bytes: Math.ceil(bits / 8), bitsPerWeight: weights > 0 ? bits / weights : 0 };
}
