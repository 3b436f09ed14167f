import { useCallback, useEffect, useId, useMemo, useRef } from 'react';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, LabelList, ReferenceArea, Tooltip, XAxis, YAxis } from 'recharts';
import type { Measurement, ValuePrecision } from '../../../engine/api';
import { isMeasured, summarizeError } from '../../../engine/api/constants';
import { AXIS, GRID, yLabel } from '../../charts/chart-style';
import { ChartTooltip } from '../../charts/Legend';
import { memoChart } from '../../charts/memo-chart';
import { Figure } from '../../export/Figure';
import { barsOf, levelOf, levelTicks } from './bars';
import styles from './precision.module.css';

/** Up to this many bars have room for their figures. */
const FEW_BARS = 10;
const AXIS_WIDTH = 50;
const RIGHT_MARGIN = 20;
const LONGEST_NAME = 12;

interface ProgramChartProps {
  readonly values: readonly ValuePrecision[];
  readonly chosenId: string;
  readonly onChoose: (id: string) => void;
}

const Chart = memoChart(function Chart({ values, chosenId, onChoose }: ProgramChartProps): ReactNode {
  const hatch = useId();
  const figure = useRef<HTMLElement>(null);
  const { bars, valuesPerBar } = useMemo(() => barsOf(values), [values]);
  const ticks = levelTicks(bars);
  const floor = ticks[0]!;
  const heightOf = (measurement: Measurement): number => {
    const level = levelOf(measurement);
    return level === -Infinity ? 0 : Math.min(Math.max(level - floor, -floor / 50), -floor);
  };
  const chosen = bars[Math.floor(values.findIndex(({ id }) => id === chosenId) / valuesPerBar)];
  const labelOf = ({ own, total, discrete }: ValuePrecision): string => {
    if (bars.length > FEW_BARS) return '';
    if (levelOf(own) > -Infinity) return summarizeError(own, discrete);
    return isMeasured(total) ? '' : 'n/a';
  };
  return (
    <Figure title="Own and inherited error of each op">
      <figure ref={figure}>
        <BarChart
          responsive
          className={styles.programChart}
          aria-label="Each op's own and inherited error along the program. The list of values has the same figures."
          data={bars}
          margin={{ top: 16, right: RIGHT_MARGIN, bottom: 0, left: 0 }}
          barGap={bars.length > 40 ? 0 : 1}
          barCategoryGap="12%"
          maxBarSize={22}
          onClick={(_, { clientX }) => {
            // The chart's own active bar follows the hover, which a tap does not have.
            const { x, width } = figure.current!.getBoundingClientRect();
            const bar =
              bars[Math.floor((bars.length * (clientX - x - AXIS_WIDTH)) / (width - AXIS_WIDTH - RIGHT_MARGIN))];
            if (bar) onChoose(bar.id);
          }}
        >
          <pattern id={hatch} width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
            <rect width="1.5" height="4" fill="var(--series-4)" />
          </pattern>
          <CartesianGrid {...GRID} vertical={false} />
          <XAxis
            {...AXIS}
            dataKey="id"
            height={20}
            minTickGap={bars.length > FEW_BARS ? 20 : 2}
            tickFormatter={(id: string) => (id.length > LONGEST_NAME ? `${id.slice(0, LONGEST_NAME - 1)}…` : id)}
          />
          <YAxis
            {...AXIS}
            width={AXIS_WIDTH}
            domain={[0, -floor]}
            ticks={ticks.map((level) => level - floor)}
            interval={0}
            tickFormatter={(height: number) => String(-20 * (height + floor))}
            label={yLabel('SQNR, dB')}
          />
          {chosen && <ReferenceArea x1={chosen.id} x2={chosen.id} fill="var(--accent-soft)" fillOpacity={1} />}
          <Tooltip
            isAnimationActive={false}
            cursor={{ fill: 'var(--surface-hover)', fillOpacity: 0.6 }}
            content={({ payload }) => {
              const bar = payload[0]?.payload as ValuePrecision | undefined;
              return (
                bar && (
                  <ChartTooltip>
                    <code>{bar.id}</code>
                    <span>Inherited: {summarizeError(bar.inherited, bar.discrete)}</span>
                    <span>Own: {summarizeError(bar.own, bar.discrete)}</span>
                    <strong>Total: {summarizeError(bar.total, bar.discrete)}</strong>
                  </ChartTooltip>
                )
              );
            }}
          />
          <Bar
            name="inherited"
            dataKey={({ inherited }: ValuePrecision) => heightOf(inherited)}
            fill={`url(#${hatch})`}
            isAnimationActive={false}
          />
          <Bar
            name="own"
            dataKey={({ own }: ValuePrecision) => heightOf(own)}
            fill="var(--series-2)"
            isAnimationActive={false}
          >
            <LabelList
              valueAccessor={({ payload }) => labelOf(payload as ValuePrecision)}
              content={({ x, y, value }) => (
                <text x={Number(x)} y={Number(y) - 4} className={styles.barLabel}>
                  {value}
                </text>
              )}
            />
          </Bar>
        </BarChart>
        <figcaption className={styles.keys}>
          <span className={styles.own}>the op’s own error</span>
          <span className={styles.inherited}>inherited</span>
          <span>Taller is worse.{valuesPerBar > 1 && ` Each bar is the worst of ${valuesPerBar} values.`}</span>
        </figcaption>
      </figure>
    </Figure>
  );
});

/** Gives the chart a handler that never changes, so that a new one does not redraw it. */
export function ProgramChart({ onChoose, ...rest }: ProgramChartProps): ReactNode {
  const latest = useRef(onChoose);
  useEffect(() => {
    latest.current = onChoose;
  });
  return <Chart {...rest} onChoose={useCallback((id: string) => latest.current(id), [])} />;
}
