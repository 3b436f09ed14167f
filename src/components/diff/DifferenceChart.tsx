import type { ReactNode } from 'react';
import type { ChartAxis, ChartCell, DiffChart, DiffPair, DifferenceKind } from '../../engine/api';
import { KIND_TITLES } from '../../engine/api/constants';
import { updateView } from '../../state/store';
import { printFigure } from '../charts/figures';
import { Legend } from '../charts/Legend';
import { Plot } from '../charts/Plot';
import type { Spot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import type { Axis } from '../charts/PlotAxes';
import { Figure } from '../export/Figure';
import { Caption, plural } from '../ui';
import styles from './diff.module.css';

const COLORS: Readonly<Record<DifferenceKind, string>> = {
  tie: 'var(--series-1)',
  other: 'var(--series-2)',
  subnormal: 'var(--series-3)',
  overflow: 'var(--sign)',
  undefined: 'var(--text)',
  nan: 'var(--series-4)',
  'zero-sign': 'var(--mantissa)',
};

const TICKS = 8;

function brief(text: string): string {
  const number = Number(text.replace('≈', ''));
  return Number.isFinite(number) ? printFigure(number, 2) : text;
}

function axisOf({ name, bins }: ChartAxis): Axis {
  const ticks = Array.from({ length: Math.min(TICKS, bins.length) }, (_, i) =>
    Math.floor((i * bins.length) / Math.min(TICKS, bins.length)),
  );
  return { domain: [-0.5, bins.length - 0.5], ticks, print: (bin) => brief(bins[bin]![0]), title: name };
}

function tooltipOf({ axes }: DiffChart, { at, count, ulps, kind }: ChartCell): ReactNode {
  return (
    <>
      {axes.map(({ name, bins }, axis) => (
        <code key={name}>
          {name}: {[...new Set(bins[at[axis]!])].join(' to ')}
        </code>
      ))}
      <span>
        {plural(count, 'difference')}, mostly of the kind “{KIND_TITLES[kind]}”
        {ulps > 0 && `, up to ${plural(ulps, 'ULP')} apart`}
      </span>
    </>
  );
}

interface DifferenceChartProps {
  readonly chart: DiffChart;
  readonly pair: DiffPair;
  readonly headline: string;
}

/** Over one input, how far apart the results are. Over two, a map of where they differ. */
export function DifferenceChart({ chart, pair, headline }: DifferenceChartProps): ReactNode {
  const { axes, cells } = chart;
  const second = axes[1];
  const range = rangeAround([0, 1, ...cells.map(({ ulps }) => ulps)], 4);
  const y: Axis = second
    ? axisOf(second)
    : {
        ...range,
        ticks: range.ticks.filter(Number.isInteger),
        print: (tick) => printFigure(tick),
        title: 'Most ULPs apart',
      };
  const heightOf = ({ at, ulps }: ChartCell): number => at[1] ?? ulps;
  const spots = cells.map((cell): Spot => ({
    x: cell.at[0]!,
    y: heightOf(cell),
    tooltip: () => tooltipOf(chart, cell),
    pick: () => updateView('diff', { kind: cell.kind }),
  }));
  const kinds = [...new Set(cells.map(({ kind }) => kind))];
  return (
    <Figure title={`Where ${pair.before.label} and ${pair.after.label} differ`} facts={[headline]}>
      <Plot
        label="Where the results differ"
        className={second ? styles.map : styles.chart}
        x={axisOf(axes[0]!)}
        y={y}
        spots={spots}
      >
        {(frame) => {
          const [width, height] = [frame.x(1) - frame.x(0), second ? frame.y(0) - frame.y(1) : 5];
          return cells.map((cell, i) => (
            <rect
              key={i}
              x={frame.x(cell.at[0]! - 0.5)}
              y={frame.y(heightOf(cell)) - height / 2}
              width={Math.max(width, 2)}
              height={second ? height : frame.y(0) - frame.y(cell.ulps) + height}
              fill={COLORS[cell.kind]}
            />
          ));
        }}
      </Plot>
      <Legend entries={kinds.map((kind) => ({ line: { stroke: COLORS[kind] }, label: KIND_TITLES[kind] }))} />
      <Caption>
        The codes lie in rising order and equally spaced, with NaN last.
        {!second && ' Differences that have no size in ULPs lie at zero.'}
      </Caption>
    </Figure>
  );
}
