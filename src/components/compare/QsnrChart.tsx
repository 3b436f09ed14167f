import { memo } from 'react';
import type { ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { CompareRow, Family } from '../../engine/api';
import { AXIS, GRID, MARGIN, xLabel, yLabel } from '../charts/chart-style';
import chartStyles from '../charts/charts.module.css';
import { ChartTooltip } from '../charts/Legend';
import styles from './compare.module.css';
import { FAMILIES, FamilyIcon, FamilyMark, printBits, printQsnr, rowName } from './families';
import { PointLabels } from './PointLabels';

/** Wider rows would squeeze the others into a corner, so they are drawn only when they are asked about. */
const WIDEST_DRAWN = 12;
const WIDE_TICKS = [1, 2, 3, 4, 4.5, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64];
/** Space at each end of the axis, in octaves for each octave that it spans. */
const END_ROOM = 0.14;

function bitsAxis(rows: readonly CompareRow[]): { domain: number[]; ticks: number[] } {
  const bits = [...new Set(rows.map(({ bitsPerValue }) => bitsPerValue))].sort((a, b) => a - b);
  const [low, high] = [Math.log2(bits[0] ?? 4), Math.log2(bits.at(-1) ?? 16)];
  const isNarrow = high - low < 0.5;
  const room = Math.max(0.04, END_ROOM * (high - low));
  const ticks = (isNarrow ? bits : WIDE_TICKS).map(Math.log2).filter((tick) => tick >= low && tick <= high);
  return { domain: [low - (isNarrow ? room : room / 3), high + 1.5 * room], ticks };
}

const RING = { fill: 'none', stroke: 'var(--text)', strokeWidth: 1.25 };

interface PointProps {
  readonly cx?: number;
  readonly cy?: number;
  readonly row: CompareRow;
  readonly isChosen: boolean;
}

function Point({ cx = 0, cy = 0, row, isChosen }: PointProps): ReactNode {
  return (
    <g transform={`translate(${cx} ${cy})`} cursor="pointer">
      {isChosen && <circle r={7.5} {...RING} />}
      <FamilyMark family={row.family} />
    </g>
  );
}

function RowTooltip({ row }: { readonly row: CompareRow }): ReactNode {
  return (
    <ChartTooltip>
      <strong>{rowName(row)}</strong>
      {printQsnr(row.qsnr)} dB at {printBits(row.bitsPerValue)} bits
    </ChartTooltip>
  );
}

interface QsnrChartProps {
  readonly rows: readonly CompareRow[];
  readonly chosenId: string | undefined;
  readonly onOpen: (id: string) => void;
}

export default memo(function QsnrChart({ rows, chosenId, onOpen }: QsnrChartProps): ReactNode {
  const isChosen = ({ id }: CompareRow): boolean => id === chosenId;
  const isWide = ({ elementBits }: CompareRow): boolean => elementBits > WIDEST_DRAWN;
  const drawsWide = rows.every(isWide) || rows.some((row) => isWide(row) && isChosen(row));
  const points = rows
    .filter((row) => Number.isFinite(row.qsnr) && (drawsWide || !isWide(row)))
    .sort((a, b) => Number(isChosen(a)) - Number(isChosen(b)));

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
      <ScatterChart
        responsive
        className={styles.chart}
        aria-label="QSNR against bits per value; the table has the same figures"
        margin={MARGIN}
      >
        <CartesianGrid {...GRID} vertical={false} strokeOpacity={0.6} />
        <XAxis
          {...AXIS}
          {...bitsAxis(points)}
          height={20}
          type="number"
          dataKey={({ bitsPerValue }: CompareRow) => Math.log2(bitsPerValue)}
          tickFormatter={(tick: number) => String(Number(printBits(2 ** tick)))}
          label={xLabel('bits per value (logarithmic)')}
        />
        <YAxis
          {...AXIS}
          type="number"
          dataKey="qsnr"
          width={44}
          domain={['auto', 'auto']}
          niceTicks="snap125"
          padding={{ bottom: 8 }}
          label={yLabel('QSNR, dB')}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => payload[0] && <RowTooltip row={payload[0].payload as CompareRow} />}
        />
        <PointLabels rows={points} chosenId={chosenId} />
        <Scatter
          data={points}
          isAnimationActive={false}
          onClick={({ payload }) => onOpen((payload as CompareRow).id)}
          shape={({ cx, cy, payload }) => (
            <Point cx={cx} cy={cy} row={payload as CompareRow} isChosen={isChosen(payload as CompareRow)} />
          )}
        />
      </ScatterChart>
    </>
  );
});
