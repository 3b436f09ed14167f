import { memo } from 'react';
import type { ReactNode } from 'react';
import { Area, AreaChart, ReferenceArea, XAxis, YAxis, usePlotArea } from 'recharts';
import type { Histogram, RowView } from '../../../engine/api';
import { AXIS, MARGIN, xLabel, yLabel } from '../../charts/chart-style';
import { printFigure } from '../../charts/figures';
import { Figure } from '../../export/Figure';
import styles from './detail.module.css';

const MOST_TICKS = 6;
const MANY_MARKS = 64;

function Marks({ histogram: { marks, from, to } }: { readonly histogram: Histogram }): ReactNode {
  const plot = usePlotArea();
  if (!plot) return null;
  const lines = marks.map((mark) => `M${plot.x + ((mark - from) / (to - from)) * plot.width} ${plot.y}v${plot.height}`);
  return <path d={lines.join('')} stroke="var(--text-muted)" strokeWidth={marks.length > MANY_MARKS ? 0.35 : 0.75} />;
}

function ticksOf({ axis, from, to, largestElement }: Histogram): number[] {
  if (axis === 'linear') return [-1, -0.5, 0, 0.5, 1].map((share) => share * largestElement);
  const stride = 2 ** Math.ceil(Math.log2((to - from) / MOST_TICKS));
  const first = Math.ceil(from / stride);
  return Array.from({ length: Math.floor(to / stride) - first + 1 }, (_, i) => (first + i) * stride);
}

export default memo(function ValueHistogram({ view }: { readonly view: RowView }): ReactNode {
  const { histogram, element, scaleType, tensorScale } = view;
  const { axis, from, to, counts, largestElement, flushLimit, marksEveryValue } = histogram;
  const total = counts.reduce((sum, count) => sum + count, 0) || 1;
  const bins = [...counts, counts.at(-1)!].map((count, bin) => ({
    at: from + ((to - from) * bin) / counts.length,
    percent: (100 * count) / total,
  }));
  const lossy =
    axis === 'linear'
      ? [
          [from, -largestElement],
          [-flushLimit, flushLimit],
          [largestElement, to],
        ]
      : [
          [from, Math.log2(flushLimit)],
          [Math.log2(largestElement), to],
        ];
  const quantity = `${axis === 'linear' ? 'value' : 'magnitude'}${scaleType || tensorScale ? ' ÷ scale' : ''}`;
  return (
    <Figure title={`${view.title}: each ${quantity}`}>
      <figure className={styles.figure}>
        <figcaption className={styles.caption}>All the data over the values of {element}</figcaption>
        <AreaChart
          responsive
          className={styles.histogram}
          aria-label={`Histogram of each ${quantity}, over the values that ${element} can hold`}
          data={bins}
          margin={{ ...MARGIN, top: 4, right: 8, left: 0 }}
        >
          <XAxis
            {...AXIS}
            type="number"
            dataKey="at"
            height={20}
            domain={[from, to]}
            ticks={ticksOf(histogram)}
            tickFormatter={(tick: number) =>
              axis === 'linear' ? printFigure(tick, 3) : tick === 0 ? '1' : `2^${tick}`
            }
            label={xLabel(quantity)}
          />
          <YAxis
            {...AXIS}
            width={44}
            tickCount={3}
            tickFormatter={(percent: number) => printFigure(percent)}
            label={yLabel('% of data')}
          />
          {lossy.map(([x1, x2]) => (
            <ReferenceArea key={x1} x1={x1} x2={x2} fill="var(--danger)" fillOpacity={0.14} zIndex={0} />
          ))}
          <Marks histogram={histogram} />
          <Area
            type="stepAfter"
            dataKey="percent"
            stroke="var(--series-1)"
            fill="var(--series-1)"
            fillOpacity={0.35}
            activeDot={false}
            isAnimationActive={false}
          />
        </AreaChart>
        <div className={styles.legend}>
          <span>
            <svg width="4" height="10" aria-hidden>
              <path d="M2 0v10" stroke="var(--text-muted)" />
            </svg>
            {marksEveryValue ? 'representable' : 'power of two in range'}
          </span>
          <span>
            <svg width="10" height="10" aria-hidden>
              <rect width="10" height="10" fill="var(--danger)" fillOpacity={0.2} />
            </svg>
            flushed or clipped
          </span>
        </div>
      </figure>
    </Figure>
  );
});
