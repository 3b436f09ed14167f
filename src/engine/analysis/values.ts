// What the Values panel draws.
import { toPlainTensor } from '../data';
import type { PlainTensor } from '../data';
import { E8M0, MX_BLOCK_SIZE, printStored, toShortestDecimal, valueTable } from '../formats';
import { codeAt } from '../ir';
import type { Session } from '../run';
import { textReader, undefinedReason, valueReader } from '../tensor';
import type { Tensor } from '../tensor';
import { extentOf, reducePlane, samplePlane } from './heat-grid';
import type { Extent, Picture, Plane, PlaneQuestion } from './heat-grid';

export interface ValueMap extends Picture {
  readonly undefinedReasons: readonly string[];
  /** The scales of the plane's blocks, row by row, if they lie along its rows and are few. */
  readonly blockScales: readonly number[] | undefined;
}

export interface CellWindow {
  readonly row: number;
  readonly column: number;
  readonly rows: number;
  readonly columns: number;
}

export interface ValueCell {
  /** Exact, or after `≈` with enough digits to tell the element from its neighbours. */
  readonly text: string;
  readonly code: bigint;
  readonly undefinedReason: string | undefined;
}

const THUMBNAIL_SIDE = 16;

export interface Preview {
  readonly values: readonly string[];
  readonly count: number;
}

/** The first few elements of a value. */
export function preview(
  session: Session,
  { valueId, length, isShort }: { valueId: string; length: number; isShort?: boolean },
): Preview {
  const { tensor } = session.value(valueId);
  const read =
    isShort && !tensor.scales
      ? (index: number) => toShortestDecimal(tensor.format, codeAt(tensor.codes, index))
      : textReader(tensor);
  const count = tensor.codes.length;
  return { count, values: Array.from({ length: Math.min(length, count) }, (_, index) => read(index)) };
}

const MOST_LABELLED_BLOCKS = 256;

function blockScalesOf({ scales }: Tensor, plane: Plane): number[] | undefined {
  const [count, perRow] = [plane.count / MX_BLOCK_SIZE, plane.columns / MX_BLOCK_SIZE];
  if (!scales || plane.columnStride !== 1 || count > MOST_LABELLED_BLOCKS) return undefined;
  return Array.from({ length: count }, (_, block) => {
    const rowStart = (plane.offset + Math.floor(block / perRow) * plane.rowStride) / MX_BLOCK_SIZE;
    return valueTable(E8M0)[scales[rowStart + (block % perRow)]!]!;
  });
}

const extents = new WeakMap<Tensor, Extent>();

export function valueMap(session: Session, { valueId, plane }: PlaneQuestion): ValueMap {
  const { tensor } = session.value(valueId);
  const read = valueReader(tensor);
  const extent = extents.get(tensor) ?? extentOf(tensor.codes.length, read);
  extents.set(tensor, extent);
  const { marks, reasons = [] } = tensor.undefinedElements ?? {};
  return {
    grid: reducePlane(plane, read, marks),
    extent,
    undefinedReasons: reasons,
    blockScales: blockScalesOf(tensor, plane),
  };
}

export function valueThumbnail(session: Session, { valueId, plane }: PlaneQuestion): Picture {
  const grid = samplePlane(plane, valueReader(session.value(valueId).tensor), THUMBNAIL_SIDE);
  return { grid, extent: extentOf(grid.values.length, (cell) => grid.values[cell]!) };
}

/** The part of a plane that is in view, row by row. */
export function valueCells(
  session: Session,
  { valueId, plane, window }: PlaneQuestion & { window: CellWindow },
): ValueCell[][] {
  const { tensor } = session.value(valueId);
  const readScaled = textReader(tensor);
  const cellAt = (row: number, column: number): ValueCell => {
    const index = plane.offset + row * plane.rowStride + column * plane.columnStride;
    const code = codeAt(tensor.codes, index);
    const text = tensor.scales ? readScaled(index) : printStored(tensor.format, code);
    return { text, code, undefinedReason: undefinedReason(tensor, index) };
  };
  return Array.from({ length: Math.min(window.rows, plane.rows - window.row) }, (_, i) => {
    const row = window.row + i;
    const end = Math.min(window.column + window.columns, plane.columns, plane.count - row * plane.columns);
    return Array.from({ length: end - window.column }, (__, j) => cellAt(row, window.column + j));
  });
}

/** The bits of one element as stored, and the name of their format. */
export function elementCode(
  session: Session,
  { valueId, element }: { valueId: string; element: number },
): { formatName: string; code: bigint } {
  const { format, codes } = session.value(valueId).tensor;
  return { formatName: format.name, code: codeAt(codes, element) };
}

/** A whole value, on its way to another worker. */
export function wholeValue(session: Session, { valueId }: { valueId: string }): PlainTensor {
  return toPlainTensor(session.value(valueId).tensor);
}
