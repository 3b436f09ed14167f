// A tensor that a file holds as codes and scales, whatever its layout.
import type { FloatFormat, Format } from '../../formats';
import type { Shape } from '../../ir';

/** Some whole rows. A code stands for `values[code] * factor + offset`, rounded to f32. */
export interface CodedRows {
  readonly codes: Uint8Array;
  /** One for each block of each row, in order: the scale as it is stored, and with the tensor's scale applied. */
  readonly scales: Float64Array;
  readonly factors: Float64Array;
  /** What a zero point or a minimum adds. */
  readonly offsets?: Float64Array;
}

export interface CodedArray {
  /** The layout's name, for people. */
  readonly title: string;
  readonly shape: Shape;
  readonly element: Format;
  /** What each code stands for, before any scale. */
  readonly values: Float64Array;
  readonly scaleFormat: FloatFormat;
  /** The tensor is read in rows of this many values, which blocks of `blockLength` divide. The last may be short. */
  readonly rowLength: number;
  readonly blockLength: number;
  /** How many rows share their scales: all for one scale, and more than one for tiles. */
  readonly blockRows: number;
  /** With the scales. */
  readonly storedBytes: number;
  /** The rows of Compare that could have made it, by id. */
  readonly makers: readonly string[];
  /** Which row of the grid of scales serves a row. */
  readonly scaleRowOf: (row: number) => number;
  readonly readRows: (first: number, count: number) => Promise<CodedRows>;
}

export const blocksPerRow = ({ rowLength, blockLength }: CodedArray): number => Math.ceil(rowLength / blockLength);

export function decodeRows(
  array: CodedArray,
  { codes, factors, offsets }: CodedRows,
  into = new Float32Array(codes.length),
): Float32Array {
  const { values, rowLength, blockLength } = array;
  for (let block = 0, at = 0, rowEnd = rowLength; block < factors.length; block++) {
    // Adding -0 changes nothing, not even a zero's sign.
    const [factor, offset, end] = [factors[block]!, offsets?.[block] ?? -0, Math.min(at + blockLength, rowEnd)];
    for (; at < end; at++) into[at] = values[codes[at]!]! * factor + offset;
    if (at === rowEnd) rowEnd += rowLength;
  }
  return into;
}

/** The rows that fit in about this many values are read at once, so that memory does not grow with a tensor. */
const VALUES_AT_ONCE = 2 ** 19;

/** Cuts `rows` into runs, each but the last a multiple of `multiple` rows. */
export function* runsOf(rows: number, rowLength: number, multiple = 1): Generator<[first: number, count: number]> {
  const step = multiple * Math.max(1, Math.floor(VALUES_AT_ONCE / rowLength / multiple));
  for (let first = 0; first < rows; first += step) yield [first, Math.min(step, rows - first)];
}
