// A two-dimensional cut through a tensor, reduced to as many cells as can be drawn.
import type { Reader } from '../tensor';

/** The element in a row and column has the flat index `offset + row * rowStride + column * columnStride`. */
export interface Plane {
  readonly rows: number;
  readonly columns: number;
  readonly offset: number;
  readonly rowStride: number;
  readonly columnStride: number;
  /** Less than rows times columns where the last row is short. */
  readonly count: number;
}

export interface HeatGrid {
  readonly rows: number;
  readonly columns: number;
  /** How many rows and columns one cell covers; 1 unless given. */
  readonly rowStep?: number;
  readonly columnStep?: number;
  /** One for each cell, row by row. The last row may be short. */
  readonly values: ArrayLike<number>;
  /** Not zero where the cell's element is undefined. */
  readonly marks?: ArrayLike<number>;
  /** `row * columns + column` of the element that each cell shows, if cells cover several. */
  readonly picks?: ArrayLike<number>;
}

export interface PlaneQuestion {
  readonly valueId: string;
  readonly plane: Plane;
}

export interface Picture {
  readonly grid: HeatGrid;
  /** Of the whole value, so that a colour means the same in every slice. */
  readonly extent: Extent;
}

const MOST_ROWS = 128;
const MOST_COLUMNS = 256;

/** Reduced cells are twice as large as they must be, so that a single one catches the eye. Powers of two keep blocks whole. */
function stepFor(size: number, most: number): number {
  let step = 1;
  while (size > most && size / step > most / 2) step *= 2;
  return step;
}

/** Undefined beats NaN, NaN beats infinity, and then the larger magnitude wins. */
function outranks(value: number, mark: number, held: number, heldMark: number): boolean {
  if (mark > 0 !== heldMark > 0) return mark > 0;
  return !Number.isNaN(held) && !(Math.abs(value) <= Math.abs(held));
}

/** Each cell shows its most remarkable element, so that one outlier among millions stays visible. */
export class GridReducer {
  private readonly rowStep: number;
  private readonly columnStep: number;
  private readonly cellsPerRow: number;
  private readonly values: Float64Array;
  private readonly marks: Uint8Array;
  private readonly picks: Int32Array;

  constructor(
    private readonly rows: number,
    private readonly columns: number,
  ) {
    [this.rowStep, this.columnStep] = [stepFor(rows, MOST_ROWS), stepFor(columns, MOST_COLUMNS)];
    this.cellsPerRow = Math.ceil(columns / this.columnStep);
    const size = Math.ceil(rows / this.rowStep) * this.cellsPerRow;
    [this.values, this.marks, this.picks] = [
      new Float64Array(size),
      new Uint8Array(size),
      new Int32Array(size).fill(-1),
    ];
  }

  add(row: number, column: number, value: number, mark = 0): void {
    const { values, marks, picks } = this;
    const cell = Math.floor(row / this.rowStep) * this.cellsPerRow + Math.floor(column / this.columnStep);
    if (picks[cell]! >= 0 && !outranks(value, mark, values[cell]!, marks[cell]!)) return;
    values[cell] = value;
    marks[cell] = mark;
    picks[cell] = row * this.columns + column;
  }

  finish(): HeatGrid {
    const { rows, columns, rowStep, columnStep, values, marks, picks } = this;
    const filled = picks.findLastIndex((pick) => pick >= 0) + 1;
    return { rows, columns, rowStep, columnStep, values: values.subarray(0, filled), marks, picks };
  }
}

export function reducePlane(plane: Plane, read: Reader, undefinedMarks?: Uint8Array): HeatGrid {
  const { rows, columns, offset, rowStride, columnStride, count } = plane;
  const grid = new GridReducer(rows, columns);
  for (let row = 0; row < rows; row++) {
    const length = Math.min(columns, count - row * columns);
    for (let column = 0; column < length; column++) {
      const index = offset + row * rowStride + column * columnStride;
      grid.add(row, column, read(index), undefinedMarks?.[index]);
    }
  }
  return grid.finish();
}

/** Evenly spaced elements: a likeness that costs the same for a tensor of any size. */
export function samplePlane(plane: Plane, read: Reader, side: number): HeatGrid {
  const wholeRows = plane.count === 0 ? 0 : Math.floor(plane.count / plane.columns);
  const [rows, columns] = [Math.min(wholeRows, side), Math.min(plane.columns, side)];
  const values = Float64Array.from({ length: rows * columns }, (_, cell) => {
    const row = Math.floor((Math.floor(cell / columns) * wholeRows) / rows);
    const column = Math.floor(((cell % columns) * plane.columns) / columns);
    return read(plane.offset + row * plane.rowStride + column * plane.columnStride);
  });
  return { rows, columns, values };
}

/** The range of the finite numbers; zero to zero if there are none. */
export interface Extent {
  readonly min: number;
  readonly max: number;
  /** The smallest magnitude that is not zero. */
  readonly smallest: number;
}

export function extentOf(count: number, read: Reader): Extent {
  let [min, max, smallest] = [Infinity, -Infinity, Infinity];
  for (let index = 0; index < count; index++) {
    const value = read(index);
    if (!Number.isFinite(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    if (value !== 0 && Math.abs(value) < smallest) smallest = Math.abs(value);
  }
  return min > max ? { min: 0, max: 0, smallest: 0 } : { min, max, smallest: smallest === Infinity ? 0 : smallest };
}
