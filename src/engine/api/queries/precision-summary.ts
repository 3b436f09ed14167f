// The few words that stand for a measurement, in the editor and in the panel alike.
import type { ErrorFigures, Measurement } from './precision';

export const isMeasured = (measurement: Measurement): measurement is ErrorFigures => !('notComparable' in measurement);

export function summarizeError(measurement: Measurement, discrete: boolean): string {
  if (!isMeasured(measurement)) return 'not comparable';
  const { sqnr, differing, unbounded, overflowed } = measurement;
  if (differing === 0) return discrete ? 'same' : 'exact';
  if (discrete) return `${differing.toLocaleString('en')} ${differing === 1 ? 'differs' : 'differ'}`;
  if (unbounded > 0) return `${unbounded.toLocaleString('en')} ${overflowed === unbounded ? 'overflowed' : 'lost'}`;
  return sqnr === -Infinity ? '0 in f64' : `${sqnr.toFixed(1)} dB`;
}
