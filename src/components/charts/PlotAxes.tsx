import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import styles from './charts.module.css';

export interface Axis {
  readonly domain: readonly number[];
  readonly ticks: readonly number[];
  readonly print: (tick: number) => string;
  readonly title?: string;
}

interface Edges {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** The area within the axes, and where a value lies in it. */
export interface Frame extends Edges {
  readonly x: (value: number) => number;
  readonly y: (value: number) => number;
}

/** Round ends and about `count` round ticks that take in all the values. */
export function rangeAround(values: readonly number[], count: number): Pick<Axis, 'domain' | 'ticks'> {
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const room = low === high ? Math.abs(low) / 2 || 1 : 0;
  const scale = scaleLinear([low - room, high + room], [0, 1]).nice(count);
  const [domain, ticks] = [scale.domain(), scale.ticks(count)];
  // d3 finds no ticks among f64's subnormals.
  return { domain, ticks: ticks.length > 0 ? ticks : domain };
}

export const CHARACTER_WIDTH = 6.5;
const LINE_HEIGHT = 14;
const TICK = 4;
const GAP = 3;

export function marginsOf(x: Axis, y: Axis): Edges {
  const longest = Math.max(3, ...y.ticks.map((tick) => y.print(tick).length));
  return {
    left: longest * CHARACTER_WIDTH + TICK + GAP + (y.title ? LINE_HEIGHT + GAP : 0),
    right: 22,
    top: 8,
    bottom: TICK + LINE_HEIGHT * (x.title ? 2 : 1) + GAP,
  };
}

/** Leaves out each label that would run into the one before it. */
function spacedLabels({ ticks, print }: Axis, place: Frame['x']): { at: number; text: string }[] {
  let free = -Infinity;
  return ticks.flatMap((tick) => {
    const [at, text] = [place(tick), print(tick)];
    const half = (text.length * CHARACTER_WIDTH) / 2 + GAP;
    if (at - half < free) return [];
    free = at + half;
    return [{ at, text }];
  });
}

export function PlotAxes({ x, y, frame }: { readonly x: Axis; readonly y: Axis; readonly frame: Frame }): ReactNode {
  const { left, right, top, bottom } = frame;
  const labels = spacedLabels(x, frame.x);
  const levels = y.ticks.map((tick) => ({ at: frame.y(tick), text: y.print(tick) }));
  const ticks = [
    ...labels.map(({ at }) => `M${at} ${bottom}v${TICK}`),
    ...levels.map(({ at }) => `M${left} ${at}h-${TICK}`),
  ];
  return (
    <g className={styles.axes} textAnchor="middle">
      <path className={styles.grid} d={levels.map(({ at }) => `M${left} ${at}H${right}`).join('')} />
      <path className={styles.rule} d={`M${left} ${top}V${bottom}H${right}${ticks.join('')}`} />
      {labels.map(({ at, text }, i) => (
        <text key={i} x={at} y={bottom + LINE_HEIGHT + 1}>
          {text}
        </text>
      ))}
      {levels.map(({ at, text }, i) => (
        <text key={i} x={left - TICK - GAP} y={at} dy="0.35em" textAnchor="end">
          {text}
        </text>
      ))}
      {x.title && (
        <text x={(left + right) / 2} y={bottom + 2 * LINE_HEIGHT + GAP}>
          {x.title}
        </text>
      )}
      {y.title && (
        <text transform={`translate(${LINE_HEIGHT - GAP} ${(top + bottom) / 2}) rotate(-90)`}>{y.title}</text>
      )}
    </g>
  );
}
