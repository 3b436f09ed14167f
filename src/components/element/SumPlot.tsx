import { line } from 'd3-shape';
import type { ReactNode } from 'react';
import type { SumPoint, SumStep } from '../../engine/api';
import { SeriesKey } from '../charts/Legend';
import { Plot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import type { Frame } from '../charts/PlotAxes';
import { printFigure } from '../charts/figures';
import { SERIES } from '../charts/series';
import { Figure } from '../export/Figure';
import { plural, printCount } from '../ui';
import styles from './element.module.css';
import type { TermChoice } from './SumTerms';

const [SUM_LINE, EXACT_LINE] = SERIES;

/** Finite, and small enough that the length of the axis is too. */
const isDrawn = (value: number): boolean => Math.abs(value) < Number.MAX_VALUE / 8;

function pathOf(points: readonly SumPoint[], series: 'sum' | 'exact', { x, y }: Frame): string {
  const draw = line<SumPoint>(
    ({ terms }) => x(terms),
    (point) => y(point[series]),
  );
  return draw.defined((point) => isDrawn(point[series]))(points) ?? '';
}

/** Marks the last term that the sum took in. */
function Corner({ step, frame }: { readonly step: SumStep; readonly frame: Frame }): ReactNode {
  const turn = step.notFinite ?? step.stuck;
  const corner = turn && step.points.find((point) => point.terms === turn.term - 1);
  if (!corner || !isDrawn(corner.sum)) return null;
  const side = corner.terms > 0.7 * step.terms ? -1 : 1;
  const isLow = frame.y(corner.sum) > frame.bottom - 13;
  return (
    <g transform={`translate(${frame.x(corner.terms)} ${frame.y(corner.sum)})`}>
      <circle r={3.5} fill={SUM_LINE.stroke} stroke="var(--surface)" />
      {!step.notFinite && (
        <text x={6 * side} y={isLow ? -6 : 12} textAnchor={side > 0 ? 'start' : 'end'} fill="var(--text)">
          sticks at {printFigure(corner.sum, 6)}
        </text>
      )}
    </g>
  );
}

/** The accumulator, term by term, against the exact sum. */
export default function SumPlot({ step, selected, onSelect }: TermChoice & { readonly step: SumStep }): ReactNode {
  const { points, terms, formatName } = step;
  const ticks = [...new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * terms)))];
  const sums = points.flatMap(({ sum, exact }) => [sum, exact]).filter(isDrawn);
  const spots = points.map((point) => ({
    x: point.terms,
    pick: point.term && (() => onSelect(point.term!.number)),
    tooltip: () => (
      <>
        <strong>After {plural(point.terms, 'term')}</strong>
        <SeriesKey line={SUM_LINE}>{printFigure(point.sum, 9)}</SeriesKey>
        <SeriesKey line={EXACT_LINE}>{printFigure(point.exact, 9)}</SeriesKey>
        {point.term && <span className={styles.aside}>Click for term {printCount(point.term.number)}</span>}
      </>
    ),
  }));
  return (
    <Figure title={`The ${formatName} sum against the exact sum`} className={styles.sumPlot}>
      <Plot
        className={styles.chart}
        label={`The ${formatName} sum and the exact sum, term by term`}
        x={{ domain: [0, terms], ticks, print: printCount }}
        y={{ ...rangeAround(sums, 3), print: printFigure }}
        spots={spots}
      >
        {(frame) => (
          <g fill="none">
            <path {...SUM_LINE} strokeWidth={2} d={pathOf(points, 'sum', frame)} />
            <path {...EXACT_LINE} strokeWidth={1.5} d={pathOf(points, 'exact', frame)} />
            {selected !== undefined && (
              <path stroke="var(--accent)" d={`M${frame.x(selected)} ${frame.top}V${frame.bottom}`} />
            )}
            <Corner step={step} frame={frame} />
          </g>
        )}
      </Plot>
      <div className={styles.keys}>
        <SeriesKey line={EXACT_LINE}>exact</SeriesKey>
        <SeriesKey line={SUM_LINE}>{formatName} sum</SeriesKey>
        <span className={styles.axisName}>terms added</span>
      </div>
    </Figure>
  );
}
