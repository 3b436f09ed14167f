import { DISTRIBUTIONS, printNumber } from '../../engine/formats';
import type { Distribution } from '../../engine/formats';

/** A number for an axis or a summary: at most `digits` significant digits. */
export function printFigure(x: number, digits = 4): string {
  if (!Number.isFinite(x) || x === 0) return printNumber(x);
  const rounded = Number(x.toPrecision(digits));
  const magnitude = Math.abs(rounded);
  return magnitude >= 1e-3 && magnitude < 1e6 ? String(rounded) : rounded.toExponential().replace('e+', 'e');
}

/** A whole number below a million is given in full, and any other to three digits. */
export const printAmount = (x: number): string => printFigure(x, Number.isInteger(x) && x < 1e6 ? 6 : 3);

export function printPercent(share: number, digits = 3): string {
  return Number.isFinite(share) ? `${printFigure(100 * share, digits)}%` : printNumber(share);
}

export const describeDistribution = ({ kind, center, spread }: Distribution): string =>
  kind === 'constant'
    ? `constant ${center}`
    : `${DISTRIBUTIONS[kind].title.toLowerCase()} (center ${center}, spread ${spread})`;
