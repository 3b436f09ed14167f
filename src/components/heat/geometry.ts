import type { HeatGrid } from '../../engine/api';
import { clamp } from '../../engine/formats';

export interface Place {
  readonly row: number;
  readonly column: number;
}

export interface Geometry {
  /** In cells. */
  readonly across: number;
  readonly down: number;
  /** In pixels. */
  readonly cellWidth: number;
  readonly cellHeight: number;
}

const WIDEST_CELL = 76;
const TALLEST_CELL = 48;
export const LOWEST_CELL_WITH_TEXT = 16;
/** A tall, thin grid is stretched to this width. */
const NARROWEST_GRID = 260;

export function fitGrid(grid: HeatGrid, width: number, height: number): Geometry {
  const { rows, columns, rowStep = 1, columnStep = 1 } = grid;
  const [across, down] = [Math.ceil(columns / columnStep), Math.ceil(rows / rowStep)];
  const cellHeight = Math.min(height / down, TALLEST_CELL);
  const square = (cellHeight * columnStep) / rowStep;
  const wanted = cellHeight >= LOWEST_CELL_WITH_TEXT ? WIDEST_CELL : Math.max(square, NARROWEST_GRID / across);
  return { across, down, cellHeight, cellWidth: Math.min(wanted, width / across, WIDEST_CELL) };
}

/** The pixels at the top of each row that go to its blocks' captions. */
export function labelBand(
  { cellWidth, cellHeight }: Geometry,
  cellsInBlock: number,
  labels?: readonly string[],
): number {
  return labels && cellHeight >= 26 && cellWidth * cellsInBlock >= 52 ? 13 : 0;
}

export function cellOf({ rowStep = 1, columnStep = 1 }: HeatGrid, across: number, { row, column }: Place): number {
  return Math.floor(row / rowStep) * across + Math.floor(column / columnStep);
}

/** The place of the element that a cell shows. */
export function placeOf({ picks, columns }: HeatGrid, cell: number): Place {
  const pick = picks?.[cell] ?? cell;
  return { row: Math.floor(pick / columns), column: pick % columns };
}

/** Indices a power of two apart, with at least `gap` pixels between them. */
export function axisTicks(size: number, pixelsEach: number, gap: number): number[] {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(gap / pixelsEach)));
  return Array.from({ length: Math.ceil(size / stride) }, (_, i) => i * stride);
}

const PAGE = 10;

/** Where a key leads in a grid; undefined if it is not a key that moves. */
export function placeAfterKey(key: string, { row, column }: Place, rows: number, columns: number): Place | undefined {
  const moves: Record<string, [down: number, right: number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-PAGE, 0],
    PageDown: [PAGE, 0],
    Home: [0, -columns],
    End: [0, columns],
  };
  const move = moves[key];
  const within = (index: number, size: number): number => clamp(index, 0, size - 1);
  return move && { row: within(row + move[0], rows), column: within(column + move[1], columns) };
}
