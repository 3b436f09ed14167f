import type { ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, ReferenceDot, Tooltip, XAxis, YAxis } from 'recharts';
import type { SumPoint, SumStep } from '../../engine/api';
import { AXIS, CURSOR, GRID, SERIES, TEXT } from '../charts/chart-style';
import { printFigure } from '../charts/figures';
import { ChartTooltip, SeriesKey } from '../charts/Legend';
import { memoChart } from '../charts/memo-chart';
import { Figure } from '../export/Figure';
import { plural, printCount } from '../ui';
import styles from './element.module.css';

const [SUM_LINE, EXACT_LINE] = SERIES;
const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

function PointTooltip({ point: { terms, sum, exact } }: { readonly point: SumPoint }): ReactNode {
  return (
    <ChartTooltip>
      <strong>After {plural(terms, 'term')}</strong>
      <SeriesKey line={SUM_LINE}>{printFigure(sum, 9)}</SeriesKey>
      <SeriesKey line={EXACT_LINE}>{printFigure(exact, 9)}</SeriesKey>
    </ChartTooltip>
  );
}

/** The accumulator, term by term, against the exact sum. */
export default memoChart(function SumPlot({ step }: { readonly step: SumStep }): ReactNode {
  const { points, terms, formatName, stuck, notFinite } = step;
  const turn = notFinite ?? stuck;
  const corner = turn && points.find((point) => point.terms === turn.term - 1);
  const ticks = [...new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * terms)))];
  return (
    <Figure title={`The ${formatName} sum against the exact sum`} className={styles.sumPlot}>
      <LineChart
        responsive
        className={styles.chart}
        aria-label={`The ${formatName} sum and the exact sum, term by term`}
        data={points}
        margin={{ top: 6, right: 22, bottom: 0, left: 0 }}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="terms"
          domain={[0, terms]}
          ticks={ticks}
          tickFormatter={printCount}
          height={20}
        />
        <YAxis
          {...AXIS}
          width="auto"
          tickCount={3}
          domain={['auto', 'auto']}
          tickFormatter={(value: number) => printFigure(value)}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={CURSOR}
          content={({ payload }) => payload[0] && <PointTooltip point={payload[0].payload as SumPoint} />}
        />
        <Line
          {...SUM_LINE}
          dataKey={({ sum }: SumPoint) => finite(sum)}
          strokeWidth={2}
          dot={false}
          isAnimationActive={false}
        />
        <Line
          {...EXACT_LINE}
          dataKey={({ exact }: SumPoint) => finite(exact)}
          strokeWidth={1.5}
          dot={false}
          isAnimationActive={false}
        />
        {corner && (
          <ReferenceDot
            x={corner.terms}
            y={corner.sum}
            r={3.5}
            fill={SUM_LINE.stroke}
            stroke="var(--surface)"
            label={
              notFinite
                ? undefined
                : {
                    ...TEXT,
                    value: `sticks at ${printFigure(corner.sum, 6)}`,
                    position: corner.terms > 0.7 * terms ? 'insideTopRight' : 'insideTopLeft',
                    offset: 9,
                    fill: 'var(--text)',
                  }
            }
          />
        )}
      </LineChart>
      <div className={styles.keys}>
        <SeriesKey line={EXACT_LINE}>exact</SeriesKey>
        <SeriesKey line={SUM_LINE}>{formatName} sum</SeriesKey>
        <span className={styles.axisName}>terms added</span>
      </div>
    </Figure>
  );
});
