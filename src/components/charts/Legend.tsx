import type { ReactNode } from 'react';
import type { SeriesStyle } from './series';
import styles from './charts.module.css';

/** A line's name beside a sample of it. */
export function SeriesKey({ line, children }: { readonly line: SeriesStyle; readonly children: ReactNode }): ReactNode {
  return (
    <span className={styles.key}>
      <svg width="18" height="6" aria-hidden>
        <line x1="0" x2="18" y1="3" y2="3" strokeWidth="2" {...line} />
      </svg>
      {children}
    </span>
  );
}

export function Legend({
  entries,
}: {
  readonly entries: readonly { readonly line: SeriesStyle; readonly label: string }[];
}): ReactNode {
  return (
    <ul className={styles.legend} aria-label="Legend">
      {entries.map(({ line, label }) => (
        <li key={label}>
          <SeriesKey line={line}>{label}</SeriesKey>
        </li>
      ))}
    </ul>
  );
}

export const ChartTooltip = ({ children }: { readonly children: ReactNode }): ReactNode => (
  <div className={styles.tooltip}>{children}</div>
);
