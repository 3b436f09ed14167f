import type { ReactNode } from 'react';
import type { InputValues } from '../../engine/api';
import { printCount } from '../ui';
import styles from './inputs.module.css';

export const PREVIEW_BARS = 32;
const [WIDTH, HEIGHT] = [96, 18];

/** The elements in order, as bars from zero. Beyond 32 elements, each bar spans the values of a stretch. */
export function Preview({ values: { bars, extremes, notFinite } }: { readonly values: InputValues }): ReactNode {
  const ends = bars.flatMap((bar) => bar ?? []);
  const [bottom, top] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  // Halved, since the span of f64 values may itself overflow.
  const y = (value: number): number => ((top / 2 - value / 2) / (top / 2 - bottom / 2 || 1)) * (HEIGHT - 1);
  const step = Math.min(WIDTH / bars.length, 12);
  const caption = [extremes.join(' to '), notFinite > 0 && `${printCount(notFinite)} not finite`];
  return (
    <figure className={styles.preview}>
      <svg width={WIDTH} height={HEIGHT} aria-hidden>
        <rect className={styles.zero} y={y(0)} width={WIDTH} height={1} />
        {bars.map((bar, i) => {
          if (!bar) return null;
          const [from, to] = [y(Math.max(0, bar[1])), y(Math.min(0, bar[0]))];
          return <rect key={i} x={i * step} y={from} width={step - 1} height={to - from + 1} />;
        })}
      </svg>
      <figcaption>{caption.filter(Boolean).join(', ') || 'empty'}</figcaption>
    </figure>
  );
}
