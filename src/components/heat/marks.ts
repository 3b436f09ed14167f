// Cells that no colour scale can show. Each has a glyph as well as a colour.
import type { HeatGrid } from '../../engine/api';
import type { Shade } from './color-scale';

export interface Mark extends Shade {
  readonly label: string;
  readonly glyph: string;
}

const UNDEFINED: Mark = { label: 'undefined', glyph: '?', fill: '#f0e442', ink: '#000' };
const NAN: Mark = { label: 'NaN', glyph: '×', fill: '#c2188f', ink: '#fff' };
const INFINITE: Mark = { label: 'infinite', glyph: '∞', fill: '#00c48c', ink: '#000' };

export function markOf({ values, marks }: HeatGrid, cell: number): Mark | undefined {
  if (marks?.[cell]) return UNDEFINED;
  if (Number.isFinite(values[cell])) return undefined;
  return Number.isNaN(values[cell]) ? NAN : INFINITE;
}

export function marksIn(grid: HeatGrid): Mark[] {
  const found = new Set(Array.from(grid.values, (_, cell) => markOf(grid, cell)));
  return [NAN, INFINITE, UNDEFINED].filter((mark) => found.has(mark));
}
