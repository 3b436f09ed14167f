import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, GRID, MARGIN, xLabel, yLabel } from '../../charts/chart-style';
import { printFigure } from '../../charts/figures';
import { ChartTooltip } from '../../charts/Legend';
import { memoChart } from '../../charts/memo-chart';
import { plural } from '../../ui';
import styles from './precision.module.css';

interface ErrorHistogramProps {
  readonly counts: readonly number[];
  /** The centre of the last bin, and minus that of the first. */
  readonly reach: number;
  readonly title: string;
}

export const ErrorHistogram = memoChart(function ErrorHistogram({
  counts,
  reach,
  title,
}: ErrorHistogramProps): ReactNode {
  const middle = (counts.length - 1) / 2;
  const centreOf = (bin: number): string => printFigure((bin / middle - 1) * reach, 3);
  return (
    <BarChart
      responsive
      className={styles.histogram}
      aria-label={`Histogram of the ${title}, from ${centreOf(0)} to ${centreOf(2 * middle)}`}
      data={counts.map((count, bin) => ({ bin, count }))}
      margin={{ ...MARGIN, right: 24 }}
      barCategoryGap={0.5}
    >
      <CartesianGrid {...GRID} vertical={false} />
      <XAxis
        {...AXIS}
        dataKey="bin"
        height={22}
        ticks={[0, 0.5, 1, 1.5, 2].map((share) => share * middle)}
        interval={0}
        tickFormatter={centreOf}
        label={xLabel(`${title}, over the whole value`)}
      />
      <YAxis
        {...AXIS}
        width={66}
        allowDecimals={false}
        tickFormatter={(count: number) => printFigure(count)}
        label={yLabel('elements')}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: 'var(--surface-hover)' }}
        content={({ label }) =>
          label !== undefined && (
            <ChartTooltip>
              {plural(counts[Number(label)] ?? 0, 'element')} near {centreOf(Number(label))}
            </ChartTooltip>
          )
        }
      />
      {/* A lone outlier among millions still gets a bar. */}
      <Bar dataKey="count" fill="var(--series-1)" minPointSize={(count) => (count ? 2 : 0)} isAnimationActive={false} />
    </BarChart>
  );
});
