// The user's wishes for the shapes of arguments, against their types and the ops that use them.
import { MX_BLOCK_SIZE } from '../../formats';
import { declaredShape, storedElement } from '../../interpreter';
import { DYNAMIC, compatibleShapes, elementCount, formatOf, printDimension } from '../../ir';
import type { Shape, Value } from '../../ir';
import { EvaluationError, checkedCount } from '../../tensor';
import type { Callable, Shapes } from '../shape-inference';
import { chooseShapes } from './shape-search';

/** Wider formats have too many codes to make room for. */
const MOST_LISTED_BITS = 16;

const knownSizes = (shape: Shape): Shape => shape.filter((size) => size !== DYNAMIC);

export function bindShape({ type }: Value, sizes: readonly (number | null)[]): Shape {
  const declared = declaredShape(type);
  const shape = sizes.map((size, axis) => size ?? declared?.[axis] ?? DYNAMIC);
  if (!compatibleShapes(declared, shape))
    throw new EvaluationError(`[${shape.map(printDimension).join(', ')}] does not fit ${type.text}`);
  const last = shape.at(-1) ?? 1;
  if (storedElement(type).kind === 'block-scaled' && last !== DYNAMIC && last % MX_BLOCK_SIZE !== 0)
    throw new EvaluationError(`the last size must be a multiple of ${MX_BLOCK_SIZE}, the size of a block`);
  checkedCount(knownSizes(shape));
  return shape;
}

/** The shape with its last `?` large enough for every code of the format, if it has a `?`. */
export function roomForEveryCode({ type }: Value, shape: Shape = declaredShape(type) ?? [DYNAMIC]): Shape | undefined {
  const element = storedElement(type);
  const bits = formatOf(element)?.bits ?? Infinity;
  const axis = shape.lastIndexOf(DYNAMIC);
  if (axis < 0 || bits > MOST_LISTED_BITS) return undefined;
  const step = element.kind === 'block-scaled' && axis === shape.length - 1 ? MX_BLOCK_SIZE : 1;
  return shape.with(axis, Math.ceil(2 ** bits / (elementCount(knownSizes(shape)) || 1) / step) * step);
}

export interface ShapeWish {
  readonly argument: Value;
  readonly shape: Shape;
  readonly onRefused?: (reason: string) => void;
}

/** Grants each wish in turn, unless it stops a function that would run without it. `fixed` shapes are beyond question. */
export function grantShapes(callable: Callable, fixed: Shapes, wishes: readonly ShapeWish[]): Shapes {
  const choose = (granted: readonly ShapeWish[]): ReturnType<typeof chooseShapes> =>
    chooseShapes(callable, new Map([...fixed, ...granted.map(({ argument, shape }) => [argument, shape] as const)]));
  const withAll = choose(wishes);
  if (!withAll.failure || wishes.length === 0) return withAll.shapes;
  let best = choose([]);
  if (best.failure) return withAll.shapes;
  const granted: ShapeWish[] = [];
  for (const wish of wishes) {
    const trial = choose([...granted, wish]);
    if (trial.failure) {
      wish.onRefused?.(trial.failure.message);
      continue;
    }
    granted.push(wish);
    best = trial;
  }
  return best.shapes;
}
