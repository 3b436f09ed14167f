// Which two axes of a value are on screen. The other indices are those of the selected element.
import type { Plane, ValueSummary } from '../../engine/api';
import { coordinatesOf, elementCount, indexOf } from '../../engine/api/constants';
import { MX_BLOCK_SIZE } from '../../engine/formats';
import type { ValuesView } from '../../state/views/values';
import type { HeatAxis, Place } from '../heat';

type Shape = ValueSummary['shape'];

export interface Slice {
  readonly shape: Shape;
  readonly plane: Plane;
  /** Undefined where the value has only one axis longer than 1, which is wrapped into rows. */
  readonly rowAxis: number | undefined;
  readonly columnAxis: number;
  /** Columns in a block, if blocks lie along the rows. */
  readonly blockWidth: number | undefined;
}

export const longAxesOf = (shape: Shape): number[] => shape.flatMap((size, axis) => (size > 1 ? [axis] : []));

function chooseAxes({ shape, blockScaled }: ValueSummary, wanted: ValuesView['axes']): number[] {
  const long = longAxesOf(shape);
  const areFit = (...axes: number[]): boolean => axes[0] !== axes[1] && axes.every((axis) => long.includes(axis));
  if (wanted && long.length > 2 && areFit(wanted.rows, wanted.columns)) return [wanted.rows, wanted.columns];
  // Height and width of an NHWC image, unless that would cut across its blocks.
  return shape.length === 4 && !blockScaled && areFit(1, 2) ? [1, 2] : long.slice(-2);
}

function wrappedPlane(count: number, narrowest: number): Plane {
  const columns = Math.min(count, Math.max(narrowest, 2 ** Math.ceil(Math.log2(count) / 2)));
  return { rows: Math.ceil(count / (columns || 1)), columns, offset: 0, rowStride: columns, columnStride: 1, count };
}

export function sliceOf(value: ValueSummary, wanted: ValuesView['axes'], element: number): Slice {
  const { shape, blockScaled } = value;
  const [first, second] = chooseAxes(value, wanted);
  const columnAxis = second ?? first ?? 0;
  const blockWidth = blockScaled && columnAxis === shape.length - 1 ? MX_BLOCK_SIZE : undefined;
  if (first === undefined || second === undefined || elementCount(shape) === 0)
    return {
      shape,
      plane: wrappedPlane(elementCount(shape), blockWidth ?? 8),
      rowAxis: undefined,
      columnAxis,
      blockWidth,
    };
  const [rows, columns] = [shape[first]!, shape[second]!];
  const plane = {
    rows,
    columns,
    count: rows * columns,
    offset: indexOf(shape, coordinatesOf(shape, element).with(first, 0).with(second, 0)),
    rowStride: elementCount(shape.slice(first + 1)),
    columnStride: elementCount(shape.slice(second + 1)),
  };
  return { shape, plane, rowAxis: first, columnAxis, blockWidth };
}

export function elementAt({ plane }: Slice, { row, column }: Place): number {
  const lastColumn = plane.count - 1 - row * plane.columns;
  return plane.offset + row * plane.rowStride + Math.min(column, lastColumn) * plane.columnStride;
}

export function placeOfElement({ plane }: Slice, element: number): Place {
  return {
    row: Math.floor(element / plane.rowStride) % plane.rows,
    column: Math.floor(element / plane.columnStride) % plane.columns,
  };
}

export function axesOf({ plane, rowAxis, columnAxis, blockWidth }: Slice): { rows?: HeatAxis; columns: HeatAxis } {
  const title = `axis ${columnAxis}${blockWidth ? `, in blocks of ${blockWidth} that share a scale` : ''}`;
  if (rowAxis !== undefined) return { rows: { title: `axis ${rowAxis}` }, columns: { title } };
  if (plane.rows === 1) return { columns: { title } };
  return {
    rows: { title: 'from', printTick: (row) => String(row * plane.columns) },
    columns: { title: `${title}, wrapped every ${plane.columns}`, printTick: (column) => `+${column}` },
  };
}

/** For a saved image, which shows no controls: the indices that are held fixed, if any are. */
export function factsOf({ shape, plane, rowAxis, columnAxis }: Slice): string[] {
  if (plane.count === elementCount(shape)) return [];
  const indices = coordinatesOf(shape, plane.offset).map((at, axis) =>
    axis === rowAxis || axis === columnAxis ? ':' : at,
  );
  return [`slice [${indices.join(', ')}] of ${shape.join('x')}`];
}
