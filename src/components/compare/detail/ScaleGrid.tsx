import { memo } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { RowView } from '../../../engine/api';
import { printFigure } from '../../charts/figures';
import styles from './detail.module.css';

const COLUMNS = 32;
const CELL = 10;
const LEGEND_STEPS = 5;

const count = (n: number): string => n.toLocaleString('en');

export function printScale(scale: number): string {
  const exponent = Math.log2(scale);
  return Number.isInteger(exponent) && Math.abs(exponent) > 4 ? `2^${exponent}` : printFigure(scale);
}

/** Blocks without scales of their own are shaded by their error instead. */
export const ScaleGrid = memo(function ScaleGrid({
  view,
  onOpen,
}: {
  readonly view: RowView;
  readonly onOpen: (block: number) => void;
}): ReactNode {
  const { page, block, blockCount, worstBlock, scaleType } = view;
  const figures = scaleType ? page.scales : page.errors;
  const positive = figures.filter((figure) => figure > 0);
  const [low, high] = positive.length > 0 ? [Math.min(...positive), Math.max(...positive)] : [0, 0];
  const shade = (share: number): string =>
    `color-mix(in oklab, var(${scaleType ? '--scale' : '--series-3'}) ${Math.round(14 + 80 * share)}%, var(--surface))`;
  const fillOf = (figure: number): string =>
    figure > 0 ? shade(high > low ? Math.log(figure / low) / Math.log(high / low) : 0.5) : 'var(--surface-hover)';
  const print = scaleType ? printScale : printFigure;
  const columns = figures.length > 64 || page.first > 0 ? COLUMNS : COLUMNS / 2;
  const place = (index: number): { x: number; y: number } => ({
    x: (index % columns) * CELL,
    y: Math.floor(index / columns) * CELL,
  });
  const isOnPage = (index: number): boolean => index >= page.first && index < page.first + figures.length;
  const worst = place(worstBlock - page.first);

  function step(event: KeyboardEvent): void {
    const pageSize = Math.max(figures.length, columns);
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -pageSize,
      PageDown: pageSize,
      Home: -blockCount,
      End: blockCount,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    onOpen(Math.max(0, Math.min(blockCount - 1, block.block + steps[event.key as keyof typeof steps])));
  }

  return (
    <figure className={styles.figure}>
      <figcaption>
        {scaleType ? `${scaleType} scale of each block` : `Squared error of each run of ${view.blockSize}`}
        {figures.length < blockCount &&
          `, ${count(page.first)}–${count(page.first + figures.length - 1)} of ${count(blockCount)}`}
      </figcaption>
      <svg
        className={styles.grid}
        viewBox={`-1 -1 ${columns * CELL + 1} ${Math.ceil(figures.length / columns) * CELL + 1}`}
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a picture in which the arrow keys move one position
        role="slider"
        tabIndex={0}
        aria-label="Open block"
        aria-valuemin={0}
        aria-valuemax={blockCount - 1}
        aria-valuenow={block.block}
        aria-valuetext={`block ${block.block}, ${print(figures[block.block - page.first]!)}`}
        onKeyDown={step}
      >
        {figures.map((figure, index) => (
          <g key={index} onClick={() => onOpen(page.first + index)}>
            <title>{`Block ${page.first + index}: ${print(figure)}`}</title>
            <rect {...place(index)} width={CELL - 1} height={CELL - 1} rx={1} fill={fillOf(figure)} />
            {Number.isNaN(figure) && (
              <path d={`M${place(index).x + 1} ${place(index).y + 8}l7-7`} stroke="var(--danger)" />
            )}
          </g>
        ))}
        {isOnPage(worstBlock) && <circle className={styles.worst} cx={worst.x + 4.5} cy={worst.y + 4.5} r={2.25} />}
        <rect className={styles.open} {...place(block.block - page.first)} width={CELL - 1} height={CELL - 1} rx={1} />
      </svg>
      <div className={styles.legend}>
        <span>
          {high > low && print(low)}
          <svg width={high > low ? LEGEND_STEPS * CELL : CELL} height={CELL} aria-hidden>
            {Array.from({ length: LEGEND_STEPS }, (_, i) => (
              <rect
                key={i}
                x={i * CELL}
                width={CELL}
                height={CELL}
                fill={high > low ? shade(i / (LEGEND_STEPS - 1)) : fillOf(high)}
              />
            ))}
          </svg>
          {print(high)}
        </span>
        <span>
          <svg width={CELL} height={CELL} aria-hidden>
            <circle className={styles.worst} cx={5} cy={5} r={3.5} />
          </svg>
          worst
        </span>
        <span>
          <svg width={CELL} height={CELL} aria-hidden>
            <rect className={styles.open} x={1} y={1} width={8} height={8} rx={1} />
          </svg>
          open
        </span>
        {figures.some(Number.isNaN) && <span>╱ NaN</span>}
      </div>
    </figure>
  );
});
