import type { ReactNode } from 'react';
import type { BlockContents } from '../../engine/api';
import { E8M0, MX_BLOCK_SIZE, decode, valueTable } from '../../engine/formats';
import type { Format } from '../../engine/formats';
import { printFigure } from '../charts/figures';
import { Drawing, useDrawingWidth } from '../ui';
import styles from './blocks.module.css';
import { LossShape } from './LossMark';

const HEIGHT = 128;
const [TOP, BOTTOM, RIGHT] = [20, 18, 2];
const LABEL_CHARACTER = 6.4;
/** What the key takes if it also explains the lines. */
const KEY_WIDTH = 250;
/** Closer levels than this would merge into a grey band. */
const LEVEL_GAP = 2.5;

export interface BlockProps {
  readonly format: Format;
  readonly contents: BlockContents;
  /** A place in the block. */
  readonly selected: number | undefined;
  readonly onPick: (place: number) => void;
}

/** The 32 elements against the values that their scale can reach. */
export function BlockFigure({ format, contents: { elements, scaleCode }, selected, onPick }: BlockProps): ReactNode {
  const [frame, width] = useDrawingWidth();
  const scale = decode(E8M0, BigInt(scaleCode));
  if (Number.isNaN(scale)) return null;
  const limit = format.max * scale;
  const numbers = elements.flatMap(({ value, original = 0 }) => [value, original]).filter(Number.isFinite);
  const reach = Math.max(limit, ...numbers.map(Math.abs));
  const ticks = [limit, 0, -limit].map((value) => ({ value, text: printFigure(value) }));
  const left = 6 + LABEL_CHARACTER * ticks[2]!.text.length;
  const pitch = (width - left - RIGHT) / MX_BLOCK_SIZE;
  const xOf = (place: number): number => left + (place + 0.5) * pitch;
  const yOf = (value: number): number => TOP + ((1 - value / reach) * (HEIGHT - TOP - BOTTOM)) / 2;
  const levels = [...new Set(valueTable(format))]
    .filter((level) => level > 0 && level < Infinity)
    .sort((a, b) => a - b);
  const apart = levels.filter((level, k) => yOf((levels[k - 1] ?? 0) * scale) - yOf(level * scale) >= LEVEL_GAP);
  const lines = (values: readonly number[]): string =>
    values.map((value) => `M${left} ${yOf(value)}H${width - RIGHT}`).join('');
  const hasOriginals = elements[0]!.original !== undefined;

  return (
    <div ref={frame} className={styles.figure}>
      {width > 0 && (
        <Drawing width={width} height={HEIGHT} aria-label="The block's elements as bars; the table has their figures">
          <g transform={`translate(${left} 0)`}>
            <rect className={styles.bar} y={2} width={6} height={10} />
            <text x={10} y={11}>
              stored
            </text>
            {hasOriginals && <path className={styles.original} d="M56 7h10" />}
            <text x={70} y={11}>
              {hasOriginals && 'original'}
            </text>
          </g>
          {width - left >= KEY_WIDTH && (
            <text x={width - RIGHT} y={11} textAnchor="end">
              lines: {apart.length > 0 ? `${format.name} × scale` : 'the limits'}
            </text>
          )}
          {selected !== undefined && (
            <rect
              className={styles.picked}
              x={xOf(selected) - pitch / 2}
              y={TOP - 5}
              width={pitch}
              height={HEIGHT - TOP - BOTTOM + 10}
            />
          )}
          <path className={styles.level} d={lines(apart.flatMap((level) => [level * scale, -level * scale]))} />
          <path className={styles.limit} d={lines(ticks.map(({ value }) => value))} />
          {ticks.map(({ value, text }) => (
            <text key={text} x={left - 4} y={yOf(value) + 4} textAnchor="end">
              {text}
            </text>
          ))}
          {elements.map(({ value, original, loss }, place) => {
            const x = xOf(place);
            return (
              <g key={place} className={styles.target} onClick={() => onPick(place)}>
                <rect x={x - pitch / 2} y={TOP} width={pitch} height={HEIGHT - TOP} fill="transparent" />
                {Number.isFinite(value) && (
                  <rect
                    className={styles.bar}
                    x={x - pitch / 4}
                    y={yOf(Math.max(value, 0))}
                    width={pitch / 2}
                    height={Math.abs(yOf(value) - yOf(0))}
                  />
                )}
                {original !== undefined && (
                  <path className={styles.original} d={`M${x - pitch * 0.42} ${yOf(original)}h${pitch * 0.84}`} />
                )}
                {loss && <LossShape loss={loss} x={x} y={yOf(0) + (original! > 0 ? 8 : -8)} />}
                {(place % 8 === 0 || place === MX_BLOCK_SIZE - 1) && (
                  <text x={x} y={HEIGHT - 2} textAnchor="middle">
                    {place}
                  </text>
                )}
              </g>
            );
          })}
        </Drawing>
      )}
    </div>
  );
}
