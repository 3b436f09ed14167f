// The loops of a structured op: how long each is, and which element of an operand each point reaches.
import { DYNAMIC, evaluateAffine, linearForm, printAffine } from '../../ir';
import type { AffineExpression, AffineMap, Shape } from '../../ir';
import { EvaluationError, stridesOf } from '../../tensor';
import type { Tensor } from '../../tensor';

/** A tensor, with an expression of the loops for each of its axes. */
export interface Indexed {
  readonly tensor: Tensor;
  readonly axes: readonly AffineExpression[];
}

export interface OperandShape {
  readonly name: string;
  readonly shape: Shape;
}

export const range = (length: number): number[] => [...Array(length).keys()];

export function loopsIn(axes: readonly AffineExpression[]): number[] {
  const loops = axes.flatMap((axis) =>
    'left' in axis ? loopsIn([axis.left, axis.right]) : axis.kind === 'dimension' ? axis.position : [],
  );
  return [...new Set(loops)];
}

export const pointsIn = (loops: readonly number[], sizes: Shape): number =>
  loops.reduce((count, loop) => count * sizes[loop]!, 1);

function leavesAxis(axis: AffineExpression, index: number, { name, shape }: OperandShape, place: number): string {
  const expression = `the index ${printAffine(axis)}`;
  if (Number.isNaN(index)) return `${expression} of ${name} divides by a number that is not positive, or is too large`;
  const size = shape[place] === DYNAMIC ? '' : `, which has ${shape[place]} elements`;
  return `${expression} reaches ${index} on axis ${place} of ${name}${size}`;
}

/** The least and the greatest index, if it is linear. Otherwise those at the first and the last point. */
function extremes(axis: AffineExpression, sizes: Shape): number[] {
  const { coefficients = sizes.map(() => 1) } = linearForm(axis, sizes.length) ?? {};
  const corner = (sign: number): number[] => sizes.map((size, loop) => (coefficients[loop]! * sign > 0 ? size - 1 : 0));
  return [-1, 1].map((sign) => evaluateAffine(axis, corner(sign)));
}

/** The size of each loop, which is DYNAMIC where no static shape gives it; or why the shapes and the maps disagree. */
export function loopSizes(maps: readonly AffineMap[], operands: readonly OperandShape[]): Shape | string {
  const sizes = range(maps[0]!.dimensions).map(() => DYNAMIC);
  const origins: (string | undefined)[] = sizes.map(() => undefined);
  for (const [i, { name, shape }] of operands.entries()) {
    for (const [place, axis] of maps[i]!.results.entries()) {
      if (axis.kind !== 'dimension') continue;
      const [loop, size, origin] = [axis.position, shape[place]!, `axis ${place} of ${name}`];
      if (sizes[loop] === DYNAMIC) [sizes[loop], origins[loop]] = [size, origin];
      else if (size !== DYNAMIC && size !== sizes[loop])
        return `one loop runs along ${origins[loop]} and ${origin}, but they have ${sizes[loop]} and ${size} elements`;
    }
  }
  if (origins.includes(undefined))
    return `the loop d${origins.indexOf(undefined)} has no size, since no indexing map gives it an axis of its own`;
  if (sizes.some((size) => size <= 0)) return sizes;
  for (const [i, operand] of operands.entries()) {
    for (const [place, axis] of maps[i]!.results.entries()) {
      if (axis.kind === 'dimension') continue;
      const size = operand.shape[place] === DYNAMIC ? Infinity : operand.shape[place]!;
      const outside = extremes(axis, sizes).find((index) => !(index >= 0 && index < size));
      if (outside !== undefined) return leavesAxis(axis, outside, operand, place);
    }
  }
  return sizes;
}

export interface Walk {
  /** How far one turn of each loop moves through the tensor. */
  readonly strides: readonly number[];
  readonly offset: number;
}

/** Undefined where an index divides a loop. */
export function walkOf({ tensor, axes }: Indexed, loopCount: number): Walk | undefined {
  const strides = range(loopCount).fill(0);
  let offset = 0;
  for (const [place, stride] of stridesOf(tensor.shape).entries()) {
    const form = linearForm(axes[place]!, loopCount);
    if (!form) return undefined;
    form.coefficients.forEach((coefficient, loop) => (strides[loop]! += coefficient * stride));
    offset += form.constant * stride;
  }
  return { strides, offset };
}

/** A function for the element at `point`, which its caller moves. `loopSizes` has vouched for linear indices alone. */
export function locator(indexed: Indexed, point: readonly number[]): () => number {
  const walk = walkOf(indexed, point.length);
  const { shape } = indexed.tensor;
  if (walk)
    return () => {
      let index = walk.offset;
      for (let loop = 0; loop < point.length; loop++) index += point[loop]! * walk.strides[loop]!;
      return index;
    };
  return () =>
    indexed.axes.reduce((index, axis, place) => {
      const coordinate = evaluateAffine(axis, point);
      if (coordinate >= 0 && coordinate < shape[place]!) return index * shape[place]! + coordinate;
      throw new EvaluationError(leavesAxis(axis, coordinate, { name: 'its operand', shape }, place));
    }, 0);
}

/** Puts these loops of `point` where they are after so many turns. */
export function moveTo(point: number[], loops: readonly number[], sizes: Shape, turns: number): void {
  for (let place = loops.length - 1, rest = turns; place >= 0; place--) {
    const loop = loops[place]!;
    point[loop] = rest % sizes[loop]!;
    rest = Math.floor(rest / sizes[loop]!);
  }
}

/** Moves `point` through these loops, none of which is empty. The last is the innermost. */
export function forEachPoint(point: number[], loops: readonly number[], sizes: Shape, visit: () => void): void {
  for (const loop of loops) point[loop] = 0;
  for (let place = 0; place >= 0;) {
    visit();
    for (place = loops.length - 1; place >= 0 && ++point[loops[place]!]! === sizes[loops[place]!]; place--)
      point[loops[place]!] = 0;
  }
}

/** The loops that count through a tensor in row-major order, if they reach each of its elements once. */
export function loopsThrough({ tensor, axes }: Indexed): number[] | undefined {
  const varying = axes.filter((axis, place) => axis.kind !== 'constant' || tensor.shape[place] !== 1);
  const loops = loopsIn(varying);
  return loops.length === varying.length && varying.every(({ kind }) => kind === 'dimension') ? loops : undefined;
}
