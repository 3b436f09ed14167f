import { memo, useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { ScalePoint, ScalingAnswer, ScalingQuestion } from '../../engine/api';
import { SCALE_READINGS } from '../../engine/api/constants';
import type { ScalingView } from '../../state/views/scaling';
import { printFigure, printPercent } from '../charts/figures';
import { ChartTooltip, SeriesKey } from '../charts/Legend';
import { AXIS, CURSOR, GRID, MARGIN, xLabel, yLabel } from './chart-style';
import { READINGS } from './readings';
import styles from './scaling.module.css';
import { printPower } from './ScalingControls';

type Measure = ScalingView['measure'];

/** With fewer points than this the scale type is coarse, and each point is drawn. */
const FEW_POINTS = 80;
const MOST_TICKS = 12;

const printMeasure = (measure: Measure, value: number): string =>
  measure === 'factor' ? `×${printFigure(value, 4)}` : printPercent(value);

interface PointTooltipProps {
  readonly point: ScalePoint;
  readonly measure: Measure;
  /** Recharts tells only its tooltip which point the arrow keys have reached. */
  readonly onShow: (point: ScalePoint) => void;
}

function PointTooltip({ point, measure, onShow }: PointTooltipProps): ReactNode {
  useEffect(() => onShow(point), [point, onShow]);
  return (
    <ChartTooltip>
      <strong>
        Scale {printFigure(point.scale, 5)}
        {point.exact !== undefined && `, exact result ${printFigure(point.exact)}`}
      </strong>
      {SCALE_READINGS.map((reading) => {
        const { applied, result, [measure]: measured } = point.readings[reading];
        return (
          <SeriesKey key={reading} line={READINGS[reading].line}>
            {reading} uses {printFigure(applied, 5)}
            {result !== undefined && `, gives ${printFigure(result)}`}: {printMeasure(measure, measured)}
          </SeriesKey>
        );
      })}
      <span className="muted">Click, or press Enter, to open this case in the editor</span>
    </ChartTooltip>
  );
}

interface ScalingChartProps {
  readonly answer: ScalingAnswer;
  readonly measure: Measure;
  readonly onPick: (question: ScalingQuestion, scale: number) => void;
}

export const ScalingChart = memo(function ScalingChart({
  answer: { curve, question },
  measure,
  onPick,
}: ScalingChartProps): ReactNode {
  const { from, to, types } = question;
  const stride = Math.ceil((to - from) / MOST_TICKS);
  const powers = Array.from({ length: Math.floor((to - from) / stride) + 1 }, (_, i) => from + i * stride);
  const ticks =
    to - from > 4 ? powers : powers.flatMap((power) => (power < to ? [power, power + Math.log2(1.5)] : [power]));
  const exactName = types.direction === 'truncf' ? 'exact quotient' : 'exact product';
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  const reached = useRef<ScalePoint>(undefined);
  const openOnEnter = ({ key }: KeyboardEvent): void => {
    if (key === 'Enter' && reached.current) onPick(question, reached.current.scale);
  };
  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the chart within has the focus
    <div style={{ display: 'contents' }} onKeyDown={openOnEnter}>
      <LineChart
        responsive
        className={styles.chart}
        aria-label={`Error of scaling_${types.direction} against the scale, one line for each reading`}
        data={curve}
        margin={MARGIN}
        onClick={({ activeIndex }) => {
          const point = curve[Number(activeIndex ?? NaN)];
          if (point) onPick(question, point.scale);
        }}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey={({ scale }: ScalePoint) => Math.log2(scale)}
          domain={[from, to]}
          ticks={ticks}
          tickFormatter={(exponent: number) =>
            Number.isInteger(exponent) ? printPower(exponent) : printFigure(2 ** exponent)
          }
          label={xLabel('scale (logarithmic)')}
        />
        <YAxis
          {...AXIS}
          domain={[0, 'auto']}
          tickFormatter={(value: number) => printMeasure(measure, value)}
          label={yLabel(measure === 'factor' ? `result ÷ ${exactName}` : `error against the ${exactName}`)}
        />
        {measure === 'factor' && <ReferenceLine y={1} stroke="var(--text-muted)" />}
        <Tooltip
          isAnimationActive={false}
          cursor={CURSOR}
          content={({ payload }) =>
            payload[0] && (
              <PointTooltip
                point={payload[0].payload as ScalePoint}
                measure={measure}
                onShow={(point) => void (reached.current = point)}
              />
            )
          }
        />
        {SCALE_READINGS.map((reading) => (
          <Line
            key={reading}
            {...READINGS[reading].line}
            name={reading}
            dataKey={({ readings }: ScalePoint) => finite(readings[reading][measure])}
            strokeWidth={1.75}
            dot={curve.length < FEW_POINTS && { r: 2, fill: READINGS[reading].line.stroke, strokeDasharray: 'none' }}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </div>
  );
});
