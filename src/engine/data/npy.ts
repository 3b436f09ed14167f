import { strFromU8 } from 'fflate';
import { BF16, E5M2 } from '../formats';
import { elementCount } from '../ir';
import { findEncoding, plain } from './encodings';
import { DataError, quote, readRange, requireBytes, viewOf } from './source';
import type { ByteSource } from './source';
import { isShape } from './stored';
import type { Member, StoredArray } from './stored';

export const NPY_MAGIC = '\x93NUMPY';
const LONGEST_HEADER = 2 ** 16;
const MOST_ARRAYS = 10_000;

const NOT_REAL: Readonly<Record<string, string>> = {
  O: 'pickled Python objects, which are never loaded; save it with a numeric dtype, as in a.astype("float32")',
  c: 'complex numbers; save the real and imaginary parts separately',
  U: 'strings, not numbers',
  S: 'strings, not numbers',
  M: 'dates, not numbers',
  m: 'time spans, not numbers',
};

const FORMAT_PREFIXES: Readonly<Record<string, string>> = { f: 'f', i: 'i', u: 'ui' };

type Elements = Pick<StoredArray, 'encoding' | 'bigEndian' | 'assumed' | 'notes'> & { unitBytes: number };

function elementsOf(descr: string): Elements {
  const [, order, kind = '', width] = /^([<>|=]?)([a-zA-Z])(\d*)/.exec(descr) ?? [];
  if (NOT_REAL[kind]) throw new DataError(`the array holds ${NOT_REAL[kind]}`);
  const unitBytes = Number(width);
  const layout = { unitBytes, bigEndian: order === '>' };
  // ml_dtypes saves f8E5M2 as `f1`, bf16 as `V2`, and each of its other types as `V1`.
  if (kind === 'f' && unitBytes === 1) return { ...layout, encoding: plain(E5M2) };
  if (kind === 'V' && unitBytes === 2) {
    const notes = ['The file holds untyped 2-byte values; they are read as bf16, which ml_dtypes saves so.'];
    return { ...layout, encoding: plain(BF16), assumed: true, notes };
  }
  if ([1, 2, 4, 8].includes(unitBytes)) {
    if (kind === 'V') return { ...layout, encoding: undefined };
    const encoding = findEncoding(
      kind === 'b' && unitBytes === 1 ? 'bool' : `${FORMAT_PREFIXES[kind]}${8 * unitBytes}`,
    );
    if (encoding) return { ...layout, encoding };
  }
  throw new DataError(`the dtype ${quote(descr)} cannot be read; save the array as float32 or float64`);
}

function parseHeader(header: string): Elements & Pick<StoredArray, 'shape' | 'columnMajor'> {
  if (/descr['"]\s*:\s*\[/.test(header)) throw new DataError('the array holds records; save one numeric field of it');
  const descr = /descr['"]\s*:\s*['"]([^'"]*)/.exec(header)?.[1];
  const order = /fortran_order['"]\s*:\s*(True|False)/.exec(header)?.[1];
  const shape = /shape['"]\s*:\s*\(([\d\s,L]*)\)/.exec(header)?.[1]?.split(/\D+/).filter(Boolean).map(Number);
  if (descr === undefined || order === undefined || !isShape(shape)) {
    throw new DataError('the .npy header is damaged: it must give descr, fortran_order and shape');
  }
  return { ...elementsOf(descr), shape, columnMajor: order === 'True' };
}

export async function openNpy(source: ByteSource, at = 0): Promise<StoredArray> {
  const start = await readRange(source, at, 12, 'the .npy header');
  if (!strFromU8(start, true).startsWith(NPY_MAGIC)) throw new DataError('it is not an .npy array');
  const version = start[NPY_MAGIC.length]!;
  if (version < 1 || version > 3) throw new DataError(`.npy version ${version} is not known; versions 1 to 3 are`);
  const [headerStart, headerLength] =
    version === 1 ? [at + 10, viewOf(start).getUint16(8, true)] : [at + 12, viewOf(start).getUint32(8, true)];
  if (headerLength > LONGEST_HEADER)
    throw new DataError(`the .npy header is past the limit of ${LONGEST_HEADER} bytes`);
  const header = parseHeader(strFromU8(await readRange(source, headerStart, headerLength, 'the .npy header'), true));
  const offset = headerStart + headerLength;
  const array = { ...header, source, offset };
  requireBytes(source, endOf(array), 'the data');
  return array;
}

const endOf = ({ offset, shape, unitBytes }: StoredArray): number => offset + elementCount(shape) * unitBytes!;

/** Calling np.save again on an open file adds an array. They are named as np.savez names those without a name. */
export async function openNpyFile(source: ByteSource): Promise<Member[]> {
  const arrays = [await openNpy(source)];
  for (let end = endOf(arrays[0]!); end < source.size; end = endOf(arrays.at(-1)!)) {
    if (strFromU8(await source.read(end, NPY_MAGIC.length), true) !== NPY_MAGIC) {
      const last = arrays.pop()!;
      const note = `${source.size - end} more bytes follow the array that the header describes; they are not read.`;
      arrays.push({ ...last, notes: [...(last.notes ?? []), note] });
      break;
    }
    if (arrays.length === MOST_ARRAYS) throw new DataError(`the file is past the limit of ${MOST_ARRAYS} arrays`);
    arrays.push(await openNpy(source, end));
  }
  return arrays.map((array, index) => ({ name: arrays.length > 1 ? `arr_${index}` : '', open: () => array }));
}
