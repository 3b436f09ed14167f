import { area, curveStepAfter } from 'd3-shape';
import type { ReactNode } from 'react';
import type { Histogram, RowView } from '../../../engine/api';
import { clamp } from '../../../engine/formats';
import { printFigure } from '../../charts/figures';
import { Plot } from '../../charts/Plot';
import { rangeAround } from '../../charts/PlotAxes';
import type { Frame } from '../../charts/PlotAxes';
import { Figure } from '../../export/Figure';
import styles from './detail.module.css';

const MOST_TICKS = 6;
const MANY_MARKS = 64;

function ticksOf({ axis, from, to, lowestElement, largestElement }: Histogram): number[] {
  if (axis === 'linear')
    return [0, 0.25, 0.5, 0.75, 1].map((share) => lowestElement + share * (largestElement - lowestElement));
  const stride = 2 ** Math.ceil(Math.log2((to - from) / MOST_TICKS));
  const first = Math.ceil(from / stride);
  return Array.from({ length: Math.floor(to / stride) - first + 1 }, (_, i) => (first + i) * stride);
}

/** Where values are flushed or clipped. */
function lossyRanges({ axis, from, to, lowestElement, largestElement, flushLimit }: Histogram): number[][] {
  if (axis === 'linear')
    return [
      [from, lowestElement],
      [-flushLimit, flushLimit],
      [largestElement, to],
    ];
  return [
    [from, Math.log2(flushLimit)],
    [Math.log2(largestElement), to],
  ];
}

interface ShapesProps {
  readonly histogram: Histogram;
  readonly percents: readonly number[];
  readonly frame: Frame;
}

function Shapes({ histogram, percents, frame: { x, y, top, bottom } }: ShapesProps): ReactNode {
  const { from, to, marks } = histogram;
  const bands = lossyRanges(histogram).map((ends) => {
    const [start, end] = ends.map((value) => x(clamp(value, from, to)));
    return `M${start} ${top}V${bottom}H${end}V${top}z`;
  });
  const outline = area<number>((_, bin) => x(from + ((to - from) * bin) / percents.length), bottom, y);
  return (
    <>
      <path d={bands.join('')} fill="var(--danger)" fillOpacity={0.14} />
      <path
        d={marks.map((mark) => `M${x(mark)} ${top}V${bottom}`).join('')}
        stroke="var(--text-muted)"
        strokeWidth={marks.length > MANY_MARKS ? 0.35 : 0.75}
      />
      <path
        d={outline.curve(curveStepAfter)([...percents, percents.at(-1)!]) ?? ''}
        stroke="var(--series-1)"
        fill="var(--series-1)"
        fillOpacity={0.35}
      />
    </>
  );
}

export function ValueHistogram({ view }: { readonly view: RowView }): ReactNode {
  const { histogram, element, scaleType, tensorScale } = view;
  const { axis, from, to, counts, marksEveryValue } = histogram;
  const total = counts.reduce((sum, count) => sum + count, 0) || 1;
  const percents = counts.map((count) => (100 * count) / total);
  const quantity = `${axis === 'linear' ? 'value' : 'magnitude'}${scaleType || tensorScale ? ' ÷ scale' : ''}`;
  const print = (tick: number): string => (axis === 'linear' ? printFigure(tick, 3) : tick === 0 ? '1' : `2^${tick}`);
  return (
    <Figure title={`${view.title}: each ${quantity}`}>
      <figure className={styles.figure}>
        <figcaption className={styles.caption}>All the data over the values of {element}</figcaption>
        <Plot
          className={styles.histogram}
          label={`Histogram of each ${quantity}, over the values that ${element} can hold`}
          x={{ domain: [from, to], ticks: ticksOf(histogram), print, title: quantity }}
          y={{ ...rangeAround([0, ...percents], 3), print: printFigure, title: '% of data' }}
        >
          {(frame) => <Shapes histogram={histogram} percents={percents} frame={frame} />}
        </Plot>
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
}
