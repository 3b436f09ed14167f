import type { ReactNode } from 'react';
import type { CompareRow } from '../../engine/api';
import { CHARACTER_WIDTH } from '../charts/PlotAxes';
import type { Frame } from '../charts/PlotAxes';

interface Box {
  readonly x: number;
  readonly y: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
}

const FONT_SIZE = 10.5;
const GAP = 10;
const MARK_RADIUS = 3;

const overlaps = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

interface PointLabelsProps {
  readonly rows: readonly CompareRow[];
  readonly chosenId: string | undefined;
  readonly frame: Frame;
}

/** Names as many points as there is room for: the chosen one first, then the best. */
export function PointLabels({ rows, chosenId, frame }: PointLabelsProps): ReactNode {
  const points = rows
    .toSorted((a, b) => Number(b.id === chosenId) - Number(a.id === chosenId) || b.qsnr - a.qsnr)
    .map((row) => ({ row, x: frame.x(Math.log2(row.bitsPerValue)), y: frame.y(row.qsnr) }));
  // No point may be nearer to a label than the one that it names.
  const taken: Box[] = points.map(({ x, y }) => ({ x, y, halfWidth: GAP - 0.5, halfHeight: MARK_RADIUS }));
  const named = new Set<string>();
  const labels = points.flatMap(({ row, x, y }) => {
    const text = row.family === 'mx' || row.family === 'nvfp4' ? `${row.title} ${row.variant}` : row.title;
    const spot = `${text} ${Math.round(y / FONT_SIZE)}`;
    if (named.has(spot)) return [];
    named.add(spot);
    const halfWidth = (text.length * CHARACTER_WIDTH) / 2;
    const side = [1, -1].find((direction) => {
      const box = { x: x + direction * (GAP + halfWidth), y, halfWidth, halfHeight: FONT_SIZE / 2 + 0.5 };
      const isInside = box.x - halfWidth > frame.left && box.x + halfWidth < frame.right;
      return isInside && !taken.some((other) => overlaps(box, other)) && taken.push(box);
    });
    return side ? [{ id: row.id, text, x: x + side * GAP, y, side }] : [];
  });
  return labels.map(({ id, text, x, y, side }) => (
    <text
      key={id}
      x={x}
      y={y}
      dy="0.35em"
      textAnchor={side > 0 ? 'start' : 'end'}
      fontSize={FONT_SIZE}
      fill={id === chosenId ? 'var(--text)' : 'var(--text-muted)'}
    >
      {text}
    </text>
  ));
}
