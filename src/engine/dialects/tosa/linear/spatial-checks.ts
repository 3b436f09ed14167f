// What pools, convolutions and resize all check about the axes between batch and channels.
import { DYNAMIC, findAttribute } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { firstFinding, integerArrayKind } from '../../../opdef';
import type { AttributeSpec, Failure, Finding } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import { printValues, resultShape, sizeAt, sizesClash } from '../shared';

const AXIS_NAMES = [
  { size: 'depth', letter: 'd', initial: 'D', before: 'front', after: 'back' },
  { size: 'height', letter: 'y', initial: 'H', before: 'top', after: 'bottom' },
  { size: 'width', letter: 'x', initial: 'W', before: 'left', after: 'right' },
] as const;

const WINDOW_TOO_LARGE = 'The input is too small to give any output with these settings.';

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

/** How far a window travels along an axis, and what may be changed to make its steps end on the edge. */
interface Travel {
  readonly distance: number;
  readonly step: number;
  /** The setting that moves the far edge, with the least and the most that it may be. */
  readonly edge: { readonly name: string; readonly value: number; readonly least: number; readonly most: number };
  /** The input's size, if each element of it adds one to the distance. */
  readonly input?: number;
}

/** The output's size along an axis (`DYNAMIC` if it cannot be known yet), or why there is none. */
export type OutputSize = number | { readonly message: string; readonly travel: Travel };

const spareOf = ({ distance, step }: Travel): number => ((distance % step) + step) % step;

/** The number of places of a window whose last step must end on the edge. */
export const placesAlong = (travel: Travel, message: string): OutputSize =>
  spareOf(travel) === 0 ? travel.distance / travel.step + 1 : { message, travel };

interface Adjustment {
  readonly advice: string;
  /** The output's size afterwards. */
  readonly size: number;
  /** Set where only the edge's setting changes. */
  readonly edge?: number;
}

/** A legal change that makes the steps fit, if possible one that gives the declared size. */
function adjustmentFor(travel: Travel, noun: string, declared: number): Adjustment | undefined {
  const { distance, step, edge, input } = travel;
  const changes = [-spareOf(travel), step - spareOf(travel)];
  const sizeAfter = (change: number): number => (distance + change) / step + 1;
  const ofEdge = changes
    .filter((change) => edge.value + change >= edge.least && edge.value + change <= edge.most)
    .map((change) => ({
      advice: `set ${edge.name} to ${edge.value + change}`,
      size: sizeAfter(change),
      edge: edge.value + change,
    }));
  const ofInput = changes
    .filter((change) => input !== undefined && input + change > 0)
    .map((change) => ({ advice: `make the input's ${noun} ${input! + change}`, size: sizeAfter(change) }));
  const legal = [...ofEdge, ...ofInput].filter(({ size }) => size > 0);
  return legal.find(({ size }) => size === declared) ?? legal[0];
}

/** Advice for all axes at once, as a square window that misfits on one usually does on the other. */
function adviseOnMisfit(op: Operation, sizes: readonly OutputSize[]): Pick<Failure, 'help' | 'remedies'> {
  const steps: string[] = [];
  let pad = findAttribute(op, 'pad', 'dense-array')?.values;
  for (const [i, outcome] of sizes.entries()) {
    const [noun, declared] = [axisNames(sizes.length)[i]!.size, sizeAt(resultShape(op), i + 1)];
    const adjustment = typeof outcome === 'number' ? { size: outcome } : adjustmentFor(outcome.travel, noun, declared);
    if (!adjustment || (adjustment.size < 1 && adjustment.size !== DYNAMIC)) return { help: WINDOW_TOO_LARGE };
    if ('advice' in adjustment) {
      steps.push(adjustment.advice);
      pad = adjustment.edge === undefined ? undefined : pad?.with(2 * i + 1, adjustment.edge);
    }
    if (sizesClash(adjustment.size, declared)) steps.push(`make the result's ${noun} ${adjustment.size}`);
  }
  return {
    help: `TOSA never rounds an output size: the last step must end on the edge. So ${steps.join(', and ')}.`,
    remedies: pad ? [{ kind: 'array-values', attribute: 'pad', values: pad }] : [],
  };
}

export function outputSizesFault(op: Operation, sizes: readonly OutputSize[]): Finding {
  const names = axisNames(sizes.length);
  return firstFinding(sizes, (size, i) => {
    if (typeof size !== 'number') return { message: size.message, ...adviseOnMisfit(op, sizes) };
    const declared = sizeAt(resultShape(op), i + 1);
    if (!sizesClash(size, declared)) return undefined;
    const noun = names[i]!.size;
    return {
      message: `calculated output ${noun} did not match expected: calculated=${size}, expected=${declared}`,
      help:
        size < 1
          ? WINDOW_TOO_LARGE
          : `The result type has a ${noun} of ${declared}, but the operands and attributes give ${size}.`,
    };
  });
}

export function actualOutputSizes(sizes: readonly OutputSize[]): number[] {
  return sizes.map((size, i) => {
    if (typeof size !== 'number') throw new EvaluationError(size.message);
    if (size >= 1) return size;
    throw new EvaluationError(
      `the input is too small: the output's ${axisNames(sizes.length)[i]!.size} would be ${size}`,
    );
  });
}
