// The few words that stand for a measurement, in the editor and in the panel alike.
import type { Session } from '../../run';
import type { ErrorFigures } from './figures';
import type { Measurement } from './precision';

export const isMeasured = (measurement: Measurement): measurement is ErrorFigures => !('notComparable' in measurement);

/** The f64 run always takes the value reading. A figure must say so under another, or it would seem to blame that one. */
export const differsInReading = ({ request, report }: Pick<Session, 'request' | 'report'>): boolean =>
  request.scaleReading !== 'value' && report.readsScales;

export function summarizeError(measurement: Measurement): string {
  if (!isMeasured(measurement)) return 'not comparable';
  const { discrete, qsnr, differing, unbounded, overflowed } = measurement;
  if (differing === 0) return discrete ? 'same' : 'exact';
  if (discrete) return `${differing.toLocaleString('en')} ${differing === 1 ? 'differs' : 'differ'}`;
  if (unbounded > 0) return `${unbounded.toLocaleString('en')} ${overflowed === unbounded ? 'overflowed' : 'lost'}`;
  return qsnr === -Infinity ? '0 in f64' : `${qsnr.toFixed(1)} dB`;
}
