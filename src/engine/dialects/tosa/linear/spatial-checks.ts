// What pools, convolutions and resize all check about the axes between batch and channels.
import type { Operation, Shape } from '../../../ir';
import { firstFinding, integerArrayKind } from '../../../opdef';
import type { AttributeSpec, Failure, Finding } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import { printValues, resultShape, sizeAt, sizesClash } from '../shared';
import { isFailure, orRefuse } from './shape-rules';

const AXIS_NAMES = [
  { size: 'depth', letter: 'd', initial: 'D', before: 'front', after: 'back' },
  { size: 'height', letter: 'y', initial: 'H', before: 'top', after: 'bottom' },
  { size: 'width', letter: 'x', initial: 'W', before: 'left', after: 'right' },
] as const;

type AxisNames = (typeof AXIS_NAMES)[number];

/** What upstream's messages call each of an op's two or three spatial axes. */
export const axisNames = (count: number): readonly AxisNames[] => AXIS_NAMES.slice(-count);

export const spatialSizes = (shape: Shape | undefined, count = 2, firstAxis = 1): number[] =>
  Array.from({ length: count }, (_, i) => sizeAt(shape, firstAxis + i));

export const sizesAttribute = (name: string, length: number): AttributeSpec => ({
  name,
  kind: integerArrayKind(64, length),
});

export function allAtLeast(noun: string, values: readonly number[] | undefined, lowest: number): Finding {
  if (!values?.some((value) => value < lowest)) return undefined;
  return `expect all ${noun} values to be >= ${lowest}, got ${printValues(values)}`;
}

/** The output's size along an axis (`DYNAMIC` if it cannot be known yet), or why there is none. */
export type OutputSize = number | Failure;

/** The number of places of a window that travels `distance` in steps, the last of which must end on the edge. */
export function placesAlong(distance: number, step: number, edge: string, message: string): OutputSize {
  const spare = ((distance % step) + step) % step;
  if (spare === 0) return distance / step + 1;
  return {
    message,
    help: `TOSA never rounds an output size, and steps of ${step} leave ${spare} over. Adding ${step - spare} to ${edge} makes them fit.`,
  };
}

export function outputSizesFault(op: Operation, sizes: readonly OutputSize[]): Finding {
  const names = axisNames(sizes.length);
  return firstFinding(sizes, (size, i) => {
    if (isFailure(size)) return size;
    const declared = sizeAt(resultShape(op), i + 1);
    if (!sizesClash(size, declared)) return undefined;
    const noun = names[i]!.size;
    return {
      message: `calculated output ${noun} did not match expected: calculated=${size}, expected=${declared}`,
      help: `The result type has a ${noun} of ${declared}, but the operands and attributes give ${size}.`,
    };
  });
}

export function actualOutputSizes(sizes: readonly OutputSize[]): number[] {
  return sizes.map((outcome, i) => {
    const size = orRefuse(outcome);
    if (size >= 1) return size;
    throw new EvaluationError(
      `the input is too small: the output's ${axisNames(sizes.length)[i]!.size} would be ${size}`,
    );
  });
}
