import type { ReactNode } from 'react';
import { printFigure } from '../../charts/figures';
import { Plot } from '../../charts/Plot';
import { rangeAround } from '../../charts/PlotAxes';
import type { Frame } from '../../charts/PlotAxes';
import { plural } from '../../ui';
import styles from './precision.module.css';

interface ErrorHistogramProps {
  readonly counts: readonly number[];
  /** The centre of the last bin, and minus that of the first. */
  readonly reach: number;
  readonly title: string;
}

/** In pixels, so that a lone outlier among millions still gets a bar. */
const LOWEST_BAR = 2;

function barPath(count: number, bin: number, { x, y, bottom }: Frame): string {
  const top = Math.min(y(count), bottom - LOWEST_BAR);
  return count === 0 ? '' : `M${x(bin - 0.45)} ${bottom}V${top}H${x(bin + 0.45)}V${bottom}z`;
}

export function ErrorHistogram({ counts, reach, title }: ErrorHistogramProps): ReactNode {
  const middle = (counts.length - 1) / 2;
  const centreOf = (bin: number): string => printFigure((bin / middle - 1) * reach, 3);
  const { domain, ticks } = rangeAround([0, ...counts], 4);
  return (
    <Plot
      className={styles.histogram}
      label={`Histogram of the ${title}, from ${centreOf(0)} to ${centreOf(2 * middle)}`}
      x={{
        domain: [-0.5, counts.length - 0.5],
        ticks: [0, 0.5, 1, 1.5, 2].map((share) => share * middle),
        print: centreOf,
        title: `${title}, over the whole value`,
      }}
      y={{ domain, ticks: ticks.filter(Number.isInteger), print: printFigure, title: 'elements' }}
      spots={counts.map((count, bin) => ({
        x: bin,
        tooltip: () => `${plural(count, 'element')} near ${centreOf(bin)}`,
      }))}
    >
      {(frame) => <path fill="var(--series-1)" d={counts.map((count, bin) => barPath(count, bin, frame)).join('')} />}
    </Plot>
  );
}
