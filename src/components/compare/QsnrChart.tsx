import { memo } from 'react';
import type { ReactNode } from 'react';
import type { CompareRow, Family } from '../../engine/api';
import chartStyles from '../charts/charts.module.css';
import { Plot } from '../charts/Plot';
import type { Spot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import type { Axis } from '../charts/PlotAxes';
import styles from './compare.module.css';
import { FAMILIES, FamilyIcon, FamilyMark, printBits, printQsnr, rowName } from './families';
import { PointLabels } from './PointLabels';

/** Wider rows would squeeze the others into a corner, so they are drawn only when they are asked about. */
const WIDEST_DRAWN = 12;
const WIDE_TICKS = [1, 2, 3, 4, 4.5, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64];
/** Space at each end of the axis, in octaves for each octave that it spans. */
const END_ROOM = 0.14;
/** In dB, so that no point sits on an edge. */
const HEAD_ROOM = 0.25;

function bitsAxis(rows: readonly CompareRow[]): Axis {
  const bits = [...new Set(rows.map(({ bitsPerValue }) => bitsPerValue))].sort((a, b) => a - b);
  const [low, high] = [Math.log2(bits[0] ?? 4), Math.log2(bits.at(-1) ?? 16)];
  const isNarrow = high - low < 0.5;
  const room = Math.max(0.04, END_ROOM * (high - low));
  const ticks = (isNarrow ? bits : WIDE_TICKS).map(Math.log2).filter((tick) => tick >= low && tick <= high);
  return {
    domain: [low - (isNarrow ? room : room / 3), high + 1.5 * room],
    ticks,
    print: (tick) => String(Number(printBits(2 ** tick))),
    title: 'bits per value (logarithmic)',
  };
}

const RING = { fill: 'none', stroke: 'var(--text)', strokeWidth: 1.25 };

const spotOf = (row: CompareRow, onOpen: (id: string) => void): Spot => ({
  x: Math.log2(row.bitsPerValue),
  y: row.qsnr,
  pick: () => onOpen(row.id),
  tooltip: () => (
    <>
      <strong>{rowName(row)}</strong>
      {printQsnr(row.qsnr)} dB at {printBits(row.bitsPerValue)} bits
    </>
  ),
});

interface QsnrChartProps {
  readonly rows: readonly CompareRow[];
  readonly chosenId: string | undefined;
  readonly onOpen: (id: string) => void;
}

export const QsnrChart = memo(function QsnrChart({ rows, chosenId, onOpen }: QsnrChartProps): ReactNode {
  const isChosen = ({ id }: CompareRow): boolean => id === chosenId;
  const isWide = ({ elementBits }: CompareRow): boolean => elementBits > WIDEST_DRAWN;
  const drawsWide = rows.every(isWide) || rows.some((row) => isWide(row) && isChosen(row));
  const points = rows
    .filter((row) => Number.isFinite(row.qsnr) && (drawsWide || !isWide(row)))
    .sort((a, b) => a.bitsPerValue - b.bitsPerValue || a.qsnr - b.qsnr);

  const omitted = [
    rows.some(({ qsnr }) => qsnr === Infinity) && 'exact rows',
    !drawsWide && rows.some(isWide) && `over ${WIDEST_DRAWN} bits`,
  ].filter(Boolean);
  const chosen = points.find(isChosen);
  const families = (Object.keys(FAMILIES) as Family[]).filter((family) => points.some((row) => row.family === family));
  return (
    <>
      <ul className={chartStyles.legend} aria-label="Legend">
        {chosen && (
          <li className={chartStyles.key}>
            <svg width="12" height="12" aria-hidden>
              <circle cx={6} cy={6} r={5} {...RING} />
            </svg>
            {rowName(chosen)}
          </li>
        )}
        {families.map((family) => (
          <li key={family} className={chartStyles.key}>
            <FamilyIcon family={family} />
            {FAMILIES[family].label}
          </li>
        ))}
        {omitted.length > 0 && <li className="muted">Not drawn: {omitted.join(', ')}</li>}
      </ul>
      <Plot
        className={styles.chart}
        label="QSNR against bits per value; the table has the same figures"
        x={bitsAxis(points)}
        y={{
          ...rangeAround(
            points.flatMap(({ qsnr }) => [qsnr - HEAD_ROOM, qsnr + HEAD_ROOM]),
            4,
          ),
          print: String,
          title: 'QSNR, dB',
        }}
        spots={points.map((row) => spotOf(row, onOpen))}
      >
        {(frame) => (
          <>
            <PointLabels rows={points} chosenId={chosenId} frame={frame} />
            {points.map((row) => (
              <g key={row.id} transform={`translate(${frame.x(Math.log2(row.bitsPerValue))} ${frame.y(row.qsnr)})`}>
                {isChosen(row) && <circle r={7.5} {...RING} />}
                <FamilyMark family={row.family} />
              </g>
            ))}
          </>
        )}
      </Plot>
    </>
  );
});
