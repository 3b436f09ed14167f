// The readings of a scale, measured against the exact quotient or product.
import {
  SATURATING,
  SCALE_READINGS,
  appliedScale,
  createRandom,
  createRounder,
  createSampler,
  powerOfTwo,
} from '../../formats';
import type { FloatFormat, ScaleReading } from '../../formats';
import { inputFormat } from './case';
import type { ScalingCase, ScalingTypes } from './case';

/** Runs the op on each pair of an input and a scale. It is the interpreter's op, so the chart cannot drift from it. */
export type ApplyScaling = (
  types: ScalingTypes,
  reading: ScaleReading,
  inputs: readonly number[],
  scales: readonly number[],
) => number[];

export type ByReading<Item> = Readonly<Record<ScaleReading, Item>>;

const byReading = <Item>(compute: (reading: ScaleReading) => Item): ByReading<Item> =>
  Object.fromEntries(SCALE_READINGS.map((reading) => [reading, compute(reading)])) as ByReading<Item>;

export interface Deviation {
  /** Sum of |result| over sum of |exact|: 1 is right, 2 is twice too large. */
  readonly factor: number;
  /** Root mean square of the error over that of the exact values. */
  readonly error: number;
  /** The result itself, if there is only one input. */
  readonly result: number | undefined;
}

export interface ScalePoint {
  /** As the scale type holds it. */
  readonly scale: number;
  readonly exact: number | undefined;
  readonly readings: ByReading<Deviation & { readonly applied: number }>;
}

const SAMPLE_SIZE = 128;
const EVEN_POINTS = 360;

/** The inputs, as their type holds them. */
export function inputsOf({ types, input }: ScalingCase): number[] {
  const count = input.kind === 'constant' ? 1 : SAMPLE_SIZE;
  const [next, round] = [createSampler(input, createRandom(0), count), createRounder(inputFormat(types), SATURATING)];
  return Array.from({ length: count }, (_, index) => round(next(index)));
}

function deviation(results: readonly number[], exact: readonly number[]): Deviation {
  const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + Math.abs(value), 0);
  return {
    factor: total(results) / total(exact),
    error: Math.hypot(...results.map((result, i) => result - exact[i]!)) / Math.hypot(...exact),
    result: results.length === 1 ? results[0] : undefined,
  };
}

/** Scales from 2^from to 2^to that the format holds: evenly spread, and on both sides of each jump of a reading. */
export function scalesBetween(format: FloatFormat, from: number, to: number): number[] {
  const roundDown = createRounder(format, { mode: 'toward_zero', saturate: true });
  const even = Array.from({ length: EVEN_POINTS + 1 }, (_, i) => 2 ** (from + ((to - from) * i) / EVEN_POINTS));
  const jumps = Array.from({ length: to - from }, (_, i) => powerOfTwo(from + i)).flatMap((power) => [
    1.5 * power,
    2 * power,
  ]);
  const justBelow = jumps.map((jump) => jump * (1 - powerOfTwo(-12)));
  const held = new Set([...even, ...jumps, ...justBelow].map((scale) => roundDown(scale)));
  return [...held].filter((scale) => scale >= powerOfTwo(from) && scale <= powerOfTwo(to)).sort((a, b) => a - b);
}

export function measureScales(scalingCase: ScalingCase, scales: readonly number[], apply: ApplyScaling): ScalePoint[] {
  if (scales.length === 0) return [];
  const { types } = scalingCase;
  const inputs = inputsOf(scalingCase);
  const [allInputs, allScales] = [scales.flatMap(() => inputs), scales.flatMap((scale) => inputs.map(() => scale))];
  const results = byReading((reading) => apply(types, reading, allInputs, allScales));
  return scales.map((scale, i) => {
    const exact = inputs.map((x) => (types.direction === 'truncf' ? x / scale : x * scale));
    return {
      scale,
      exact: exact.length === 1 ? exact[0] : undefined,
      readings: byReading((reading) => ({
        ...deviation(results[reading].slice(i * inputs.length, (i + 1) * inputs.length), exact),
        applied: appliedScale(reading, scale, types.wide),
      })),
    };
  });
}

/** Narrows under one reading and widens under another, by the same scale. Indexed by writer, then reader. */
export function roundTrips(
  { types, input }: ScalingCase,
  scale: number,
  apply: ApplyScaling,
): ByReading<ByReading<Deviation>> {
  const down: ScalingTypes = { ...types, direction: 'truncf' };
  const inputs = inputsOf({ types: down, input });
  const scales = inputs.map(() => scale);
  return byReading((writer) => {
    const written = apply(down, writer, inputs, scales);
    return byReading((reader) => deviation(apply({ ...types, direction: 'extf' }, reader, written, scales), inputs));
  });
}
