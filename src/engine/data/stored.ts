// What every kind of file comes down to: arrays of fixed-width units at known offsets.
import { printHex } from '../formats';
import type { Format } from '../formats';
import { LIMITS, allocateCodes, bytesPerCode, elementCount } from '../ir';
import type { Codes, Shape } from '../ir';
import { stridedIndex, stridesOf } from '../tensor';
import type { Tensor } from '../tensor';
import type { CodedArray } from './checkpoint/coded';
import { tensorOf } from './encodings';
import type { Encoding } from './encodings';
import { DataError, readRange } from './source';
import type { ByteSource } from './source';

export interface StoredArray {
  readonly source: ByteSource;
  readonly offset: number;
  /** Counted in storage units, unless `encoding` is packed. */
  readonly shape: Shape;
  /** Undefined for untyped bytes. */
  readonly encoding: Encoding | undefined;
  /** Undefined for a file without a header, whose shape counts bytes. */
  readonly unitBytes: number | undefined;
  /** The file does not say that `encoding` is right, so any other of its width may be chosen. */
  readonly assumed?: boolean;
  readonly bigEndian?: boolean;
  readonly columnMajor?: boolean;
  readonly notes?: readonly string[];
}

/** An array of a file, by name. Opening one may throw a DataError though the others can be read. */
export interface Member {
  readonly name: string;
  open(): StoredArray | Promise<StoredArray>;
  /** For one that holds its own scales, and so has no plain reading. */
  readonly openCoded?: () => CodedArray;
}

/** Called between chunks with the share that has been read. */
export type OnProgress = (share: number) => void;

export function isShape(sizes: unknown): sizes is Shape {
  const isSize = (size: unknown): boolean => Number.isSafeInteger(size) && Number(size) >= 0;
  return Array.isArray(sizes) && sizes.length <= LIMITS.dataRank && sizes.every(isSize);
}

/** The shape in elements when the array is read in the given encoding. */
export function shapeAs({ shape, unitBytes, encoding: own, columnMajor }: StoredArray, encoding: Encoding): Shape {
  const width = bytesPerCode(encoding.format);
  if (unitBytes === undefined && shape[0]! % width !== 0) {
    throw new DataError(`${shape[0]} bytes are not a whole number of ${encoding.name} values`);
  }
  const units = unitBytes === undefined ? [shape[0]! / width] : shape;
  if (!encoding.packed || own?.packed) return units;
  if (columnMajor) throw new DataError('packed data in Fortran order cannot be read; save it in C order');
  return [...units.slice(0, -1), 2 * (units.at(-1) ?? 1)];
}

export interface Slice {
  readonly shape: Shape;
  /** As numpy would index it: `[0:4096, :]`. */
  readonly text: string;
}

/** The largest box of at most `most` elements with which the stored data begins. */
export function leadingSlice(whole: Shape, most: number, columnMajor = false): Slice {
  const ordered = columnMajor ? whole.toReversed() : whole;
  const kept = stridesOf(ordered).map((stride, axis) =>
    Math.max(1, Math.min(ordered[axis]!, Math.floor(most / stride))),
  );
  const shape = columnMajor ? kept.toReversed() : kept;
  return { shape, text: `[${shape.map((size, axis) => (size === whole[axis] ? ':' : `0:${size}`)).join(', ')}]` };
}

const CHUNK_BYTES = 4 * 2 ** 20;

async function fill(target: Uint8Array, { source, offset }: StoredArray, onProgress?: OnProgress): Promise<void> {
  for (let done = 0; done < target.length;) {
    const length = Math.min(CHUNK_BYTES, target.length - done);
    target.set(await readRange(source, offset + done, length, 'the data'), done);
    done += length;
    onProgress?.(done / target.length);
  }
}

function swapBytes(bytes: Uint8Array, width: number): void {
  for (let start = 0; start < bytes.length; start += width) {
    for (let low = start, high = start + width - 1; low < high; low++, high--) {
      const byte = bytes[low]!;
      bytes[low] = bytes[high]!;
      bytes[high] = byte;
    }
  }
}

/** Spreads the nibbles in the first half of `bytes` over all of it. */
function unpackNibbles(bytes: Uint8Array): void {
  for (let i = bytes.length - 1; i >= 0; i--) bytes[i] = (bytes[i >> 1]! >> (4 * (i & 1))) & 0xf;
}

function requireFit(bytes: Uint8Array, format: Format): void {
  const index = bytes.findIndex((byte) => byte >> format.bits !== 0);
  if (index < 0) return;
  const hint = format.bits === 4 ? `; if each byte holds two values, read it as ${format.name}x2` : '';
  const byte = printHex(format, BigInt(bytes[index]!));
  throw new DataError(`element ${index} is ${byte}, which is too wide for ${format.name}${hint}`);
}

function toRowMajor(codes: Codes, format: Format, shape: Shape): Codes {
  const locate = stridedIndex(shape, stridesOf(shape.toReversed()).toReversed());
  const ordered = allocateCodes(format, codes.length);
  for (let i = 0; i < codes.length; i++) ordered[i] = codes[locate(i)]!;
  return ordered;
}

export function requireRoom(shape: Shape): void {
  if (elementCount(shape) <= LIMITS.tensorElements) return;
  throw new DataError(
    `a tensor of shape [${shape.join(', ')}] is past the limit of ${LIMITS.tensorElements} elements`,
    'slice',
  );
}

/** Reads the array, or the leading slice of it that has the given shape. */
export async function readStored(
  array: StoredArray,
  { format, packed }: Encoding,
  shape: Shape,
  onProgress?: OnProgress,
): Promise<Tensor> {
  requireRoom(shape);
  const count = elementCount(shape);
  const codes = allocateCodes(format, count);
  const bytes = new Uint8Array(codes.buffer);
  await fill(packed ? bytes.subarray(0, Math.ceil(count / 2)) : bytes, array, onProgress);
  if (packed) unpackNibbles(bytes);
  else if (format.bits < 8) requireFit(bytes, format);
  if (array.bigEndian) swapBytes(bytes, bytesPerCode(format));
  return tensorOf(shape, format, array.columnMajor ? toRowMajor(codes, format, shape) : codes);
}
