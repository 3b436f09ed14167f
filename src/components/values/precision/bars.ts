// The chart of the error along the program, as data.
import type { Measurement, ValuePrecision } from '../../../engine/api';
import { isMeasured } from '../../../engine/api/constants';

/** The logarithm of the relative error: minus infinity for none, infinity where it has no bound. */
export function levelOf(measurement: Measurement): number {
  if (!isMeasured(measurement)) return -Infinity;
  return measurement.unbounded > 0 ? Infinity : -measurement.qsnr / 20;
}

export function worstOwn(values: readonly ValuePrecision[]): ValuePrecision {
  return values.reduce((worst, value) => (levelOf(value.own) > levelOf(worst.own) ? value : worst));
}

const MOST_BARS = 100;

/** In a long program a bar stands for several values in a row, and shows the one whose op does most harm. */
export function barsOf(values: readonly ValuePrecision[]): { bars: ValuePrecision[]; valuesPerBar: number } {
  const valuesPerBar = Math.ceil(values.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(values.length / valuesPerBar) }, (_, bar) =>
    worstOwn(values.slice(bar * valuesPerBar, (bar + 1) * valuesPerBar)),
  );
  return { bars, valuesPerBar };
}

/** Levels to label, from below the smallest error up to an error as large as the signal. */
export function levelTicks(bars: readonly ValuePrecision[]): number[] {
  const levels = bars.flatMap(({ own, inherited }) => [levelOf(own), levelOf(inherited)]).filter(Number.isFinite);
  const depth = Math.min(18, Math.max(2, 0.5 - Math.min(...levels)));
  const step = Math.ceil(depth / 4);
  const steps = Math.ceil(depth / step);
  return Array.from({ length: steps + 1 }, (_, i) => (i - steps) * step);
}
