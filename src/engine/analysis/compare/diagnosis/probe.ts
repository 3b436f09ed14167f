// Inputs on which the conventions part ways: ties, near ties, subnormals, overflows and telling block maxima.
import {
  MX_BLOCK_SIZE,
  SCALE_RULES,
  exponentOf,
  gapAt,
  powerOfTwo,
  scaleThreshold,
  valueTable,
} from '../../../formats';
import type { Format } from '../../../formats';
import type { KernelKind } from '../options';
import { NVFP4_BLOCK_SIZE } from '../../../tensor/quantize';

export interface Probe {
  /** Each is an f32. */
  readonly inputs: readonly number[];
  /** For a kernel that is given its scales, one for each block of 32. */
  readonly scales?: readonly number[];
}

/** Relative nudges: a pass through bf16 loses both, and one through f16 only the second. */
const NUDGES = [2 ** -10, 2 ** -13];
/** No two readings agree on both of these. */
const TELLING_SCALES = [1.5, 3];
/** Block maxima over the element's largest value: the two ties of a cast to E8M0, and one between √2 and a tie. */
const TELLING_RATIOS = [0.75, 1.5, 1.45];
/** NVFP4 blocks, by their maximum over 6. The first makes the tensor scale 2^-4, and the last two need subnormal scales. */
const NVFP4_UNITS = [28, ...TELLING_SCALES, 1.375, 1.625, 1.75, 1.875, 2 ** -8, 2 ** -12];

const gridOf = (element: Format): number[] =>
  [...new Set(valueTable(element))].filter((x) => x >= 0 && x < Infinity).sort((a, b) => a - b);

/** Values in the gaps above zero, on both sides of the smallest normal value, and above an even and an odd code near 1. */
function roundingProbes(element: Format): number[] {
  const grid = gridOf(element);
  const from = (x: number): number => grid.findIndex((value) => value >= Math.min(x, element.max / 2));
  const normal = from(element.kind === 'float' ? element.minNormal : 0);
  const gaps = [...new Set([0, normal - 1, from(1), from(1) + 1])].filter((i) => i >= 0 && i + 1 < grid.length);
  return gaps.flatMap((i) => {
    const [low, high] = [grid[i]!, grid[i + 1]!];
    const tie = (low + high) / 2;
    const nearTies = NUDGES.flatMap((nudge) => [-nudge, nudge].map((by) => tie + by * powerOfTwo(exponentOf(tie))));
    const [below, above] = [(low + tie) / 2, (tie + high) / 2];
    return [tie, below, above, ...nearTies, ...(element.signed ? [-tie, -below, -above] : [])];
  });
}

/** Blocks that each start with `largest`, and hold all of `values` between them. */
function blocksUnder(largest: number, values: readonly number[], size: number): number[][] {
  const fitting = values.filter((x) => Math.abs(x) <= Math.abs(largest));
  return Array.from({ length: Math.ceil(fitting.length / (size - 1)) }, (_, block) => [
    largest,
    ...Array.from({ length: size - 1 }, (__, k) => fitting[(block * (size - 1) + k) % fitting.length]!),
  ]);
}

function mxInputs(element: Format, values: readonly number[]): number[] {
  const top = powerOfTwo(exponentOf(element.max));
  const pastThresholds = SCALE_RULES.map((rule) => scaleThreshold(element, rule).significand * (1 + 2 ** -10) * top);
  const maxima = new Set([...pastThresholds, -1.999 * top, ...TELLING_RATIOS.map((ratio) => ratio * element.max)]);
  // Rules give these blocks one of two scales, and the values must stay ties and subnormals under both.
  const underBothScales = [...values, ...values.map((x) => x / 2)];
  return [
    ...blocksUnder(top, underBothScales, MX_BLOCK_SIZE),
    ...[...maxima].map((largest) => blocksUnder(largest, values, MX_BLOCK_SIZE)[0] ?? []),
  ].flat();
}

function nvfp4Inputs(element: Format, values: readonly number[]): number[] {
  const grid = gridOf(element);
  const ties = grid.slice(1).flatMap((high, i) => [1, -1].map((sign) => (sign * (grid[i]! + high)) / 2));
  const [ofTies = []] = blocksUnder(element.max, ties, NVFP4_BLOCK_SIZE);
  const scaled = NVFP4_UNITS.map((unit) => ofTies.map((x) => x * unit));
  return [...blocksUnder(element.max, values, NVFP4_BLOCK_SIZE), ...scaled].flat();
}

function probeInF64(kind: KernelKind, element: Format): Probe {
  const values = roundingProbes(element);
  if (kind === 'mx') return { inputs: mxInputs(element, values) };
  if (kind === 'nvfp4') return { inputs: nvfp4Inputs(element, values) };
  const overflow = element.max + 1.75 * gapAt(element, element.max);
  const blocks = blocksUnder(overflow, element.signed ? [-overflow, ...values] : values, MX_BLOCK_SIZE);
  if (kind === 'cast') return { inputs: blocks.flat() };
  return {
    inputs: [...blocks, ...TELLING_SCALES.map(() => blocks.at(-1)!)].flat(),
    scales: [...blocks.map(() => 1), ...TELLING_SCALES],
  };
}

export function probeFor(kind: KernelKind, element: Format): Probe {
  const probe = probeInF64(kind, element);
  return { ...probe, inputs: probe.inputs.map(Math.fround) };
}
