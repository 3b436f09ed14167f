import type { HeatGrid } from '../../engine/api';
import type { Theme } from '../../state/theme';
import { printFigure } from '../charts/figures';
import { shadeOf } from './color-scale';
import type { ColorScale } from './color-scale';
import { LOWEST_CELL_WITH_TEXT, labelBand } from './geometry';
import type { Geometry } from './geometry';
import { markOf } from './marks';
import type { Mark } from './marks';

export interface Painting {
  readonly grid: HeatGrid;
  readonly geometry: Geometry;
  readonly scale: ColorScale;
  readonly theme: Theme;
  /** Columns in a block, if blocks are to be set apart. */
  readonly blockWidth?: number;
  /** A caption for each block, row by row, drawn where there is room. */
  readonly blockLabels?: readonly string[];
  /** The text in a cell that is large enough for it. */
  readonly print?: (value: number) => string;
}

const CHARACTER_WIDTH = 6.7;
const GLYPH_SIZE = 10;
/** Up to this many marks in small cells are enlarged, to have room for their glyphs. */
const FEW_MARKS = 64;

const tokens = new Map<string, string>();

/** Remembered, since asking makes the browser restyle the page there and then. */
function tokenOf(name: string, theme: Theme): string {
  const key = `${theme} ${name}`;
  if (!tokens.has(key)) tokens.set(key, getComputedStyle(document.documentElement).getPropertyValue(name));
  return tokens.get(key)!;
}

/** Texts for all cells, with as many digits as fit; none if they would not all fit. */
function cellTexts({ grid, geometry, print }: Painting): string[] | undefined {
  const room = Math.floor((geometry.cellWidth - 5) / CHARACTER_WIDTH);
  const isReduced = (grid.rowStep ?? 1) * (grid.columnStep ?? 1) > 1;
  if (!print || isReduced || room < 1 || geometry.cellHeight < LOWEST_CELL_WITH_TEXT) return undefined;
  const texts = Array.from(grid.values, (value) =>
    [
      print(value),
      ...[4, 3, 2].map((digits) => (Number.isInteger(value) ? undefined : printFigure(value, digits))),
    ].find((text) => text !== undefined && text.length <= room),
  );
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

export function paint(canvas: HTMLCanvasElement, painting: Painting): void {
  const { grid, geometry, scale, theme, blockWidth } = painting;
  const { across, down, cellWidth, cellHeight } = geometry;
  // At least twice as fine as the page, since a saved figure is.
  const ratio = Math.max(2, devicePixelRatio);
  const left = (column: number): number => Math.round(column * cellWidth * ratio);
  const top = (row: number): number => Math.round(row * cellHeight * ratio);
  [canvas.width, canvas.height] = [left(across), top(down)];
  const context = canvas.getContext('2d')!;
  context.font = `${11 * ratio}px ${tokenOf('--font-mono', theme)}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';

  const cellsInBlock = (blockWidth ?? 0) / (grid.columnStep ?? 1);
  const showsBlocks = cellsInBlock >= 1 && cellsInBlock * cellWidth >= 12;
  const seam = Math.min(cellWidth, cellHeight) >= 12 ? Math.round(ratio) : 0;
  const rowSeam = showsBlocks && cellHeight >= 8 ? Math.round((cellHeight >= 16 ? 3 : 1) * ratio) : seam;
  const texts = cellTexts(painting);
  const band = Math.round(labelBand(geometry, cellsInBlock, painting.blockLabels) * ratio);
  const marked: [x: number, y: number, mark: Mark][] = [];
  for (let cell = 0; cell < grid.values.length; cell++) {
    const [row, column] = [Math.floor(cell / across), cell % across];
    const mark = markOf(grid, cell);
    const { fill, ink } = mark ?? shadeOf(scale, theme, grid.values[cell]!);
    // A block gives up a little of its width, evenly, to the gap that follows it.
    const squeeze = (edge: number): number =>
      showsBlocks ? Math.round((((column % cellsInBlock) + edge) / cellsInBlock) * 3 * ratio) : 0;
    const [x, y] = [left(column) - squeeze(0), top(row) + band];
    const [width, height] = [left(column + 1) - squeeze(1) - x - seam, top(row + 1) - y - rowSeam];
    context.fillStyle = fill;
    context.fillRect(x, y, width, height);
    if (texts) {
      context.fillStyle = ink;
      context.fillText(texts[cell]! + (grid.marks?.[cell] ? '?' : ''), x + width / 2, y + height / 2 + ratio);
    } else if (mark) marked.push([x + width / 2, y + height / 2, mark]);
  }

  if (band > 0) {
    context.save();
    context.textAlign = 'left';
    context.fillStyle = tokenOf('--scale', theme);
    context.font = `500 ${10.5 * ratio}px ${tokenOf('--font-text', theme)}`;
    painting.blockLabels?.forEach((label, block) => {
      const cell = block * cellsInBlock;
      context.fillText(label, left(cell % across), top(Math.floor(cell / across)) + band / 2);
    });
    context.restore();
  }

  if (marked.length > FEW_MARKS && Math.min(cellWidth, cellHeight) < GLYPH_SIZE) return;
  const side = GLYPH_SIZE * ratio;
  for (const [x, y, { fill, ink, glyph }] of marked) {
    context.fillStyle = fill;
    context.fillRect(x - side / 2, y - side / 2, side, side);
    context.fillStyle = ink;
    context.fillText(glyph, x, y + ratio / 2);
  }
}
