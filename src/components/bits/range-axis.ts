// Where a format's whole range of values falls on a line.
import { createRounder, decode, exponentOf, finiteLimits, powerOfTwo, toDecimal } from '../../engine/formats';
import type { Format } from '../../engine/formats';
import type { LineLabel } from './line-labels';

export type LineScale = 'linear' | 'log';

interface RangeAxis {
  readonly lowest: number;
  readonly highest: number;
  readonly xOf: (value: number) => number;
  readonly valueAt: (x: number) => number;
}

const MARGIN = 8;

export const isOnAxis = (value: number, scale: LineScale): boolean =>
  Number.isFinite(value) && (scale === 'linear' || value !== 0);

/** A logarithmic axis holds the magnitudes other than zero. */
export function createAxis(format: Format, scale: LineScale, width: number): RangeAxis {
  const smallest = format.kind === 'float' ? format.minPositive : powerOfTwo(-format.fractionBits);
  const lowest = scale === 'log' ? smallest : decode(format, finiteLimits(format)[0]);
  const highest = Math.max(format.max, lowest);
  // Halving keeps the span of f64 finite.
  const warp = scale === 'log' ? Math.log2 : (value: number): number => value / 2;
  const unwarp = (warped: number): number => (scale === 'log' ? 2 ** warped : warped * 2);
  const [start, span, length] = [warp(lowest), warp(highest) - warp(lowest) || 1, width - 2 * MARGIN];
  const clamp = (value: number): number => Math.max(lowest, Math.min(highest, value));
  return {
    lowest,
    highest,
    xOf: (value) => MARGIN + ((warp(clamp(value)) - start) / span) * length,
    valueAt: (x) => clamp(unwarp(start + ((x - MARGIN) / length) * span)),
  };
}

/** One value for each pixel column that holds any. */
export function visibleValues(format: Format, axis: RangeAxis, width: number): number[] {
  const roundUp = createRounder(format, { mode: 'upward', saturate: true });
  return [...new Set(Array.from({ length: width }, (_, x) => roundUp(axis.valueAt(x))))];
}

/** The most telling labels first: the ends, zero or one, then round numbers. */
export function axisLabels(axis: RangeAxis, scale: LineScale): (LineLabel & { readonly tickX: number })[] {
  const { lowest, highest } = axis;
  const unit = powerOfTwo(exponentOf(Math.max(highest, -lowest)) - 1);
  const inner =
    scale === 'linear'
      ? [0, 2, -2, 1, -1, 3, -3].map((count) => count * unit)
      : [1, ...roundPowers(exponentOf(lowest), exponentOf(highest))];
  return [lowest, highest, ...inner.filter((value) => value > lowest && value < highest)].map((value) => {
    const { text, isExact } = toDecimal(value, 6);
    const isPower = value > 0 && value === powerOfTwo(exponentOf(value));
    const decimal = isExact && text.length <= 7 ? text : toDecimal(value, 3).text;
    const x = axis.xOf(value);
    return { x, tickX: x, text: isPower && scale === 'log' && value !== 1 ? `2^${exponentOf(value)}` : decimal };
  });
}

function roundPowers(from: number, to: number): number[] {
  const stride = powerOfTwo(Math.max(0, exponentOf(to - from + 1) - 2));
  const first = Math.ceil(from / stride);
  return Array.from({ length: 9 }, (_, step) => powerOfTwo((first + step) * stride));
}
