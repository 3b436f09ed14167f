import { strFromU8 } from 'fflate';
import { bytesPerCode, elementCount } from '../ir';
import { PACKED_FP4, findEncoding } from './encodings';
import type { Encoding } from './encodings';
import { DataError, quote, readRange, requireBytes, viewOf } from './source';
import type { ByteSource } from './source';
import { isShape } from './stored';
import type { RefusedArray, StoredArray } from './stored';

const LENGTH_BYTES = 8;
/** The format's own limit. */
const LONGEST_HEADER = 100_000_000;

const RENAMED: ReadonlyMap<string, string> = new Map([
  ['F8_E4M3', 'f8E4M3FN'],
  ['F8_E8M0', 'f8E8M0FNU'],
  ['F4', PACKED_FP4.name],
]);

const encodingOf = (dtype: string): Encoding | undefined =>
  findEncoding(RENAMED.get(dtype) ?? dtype.replace(/^U/, 'UI'));

/** The header's length is below 2^32, and its JSON object follows. */
export const isSafetensors = (start: string): boolean => start.slice(4, LENGTH_BYTES + 1) === '\0\0\0\0{';

function describe(source: ByteSource, dataStart: number, name: string, fields: unknown): StoredArray | RefusedArray {
  const { dtype, shape, data_offsets: range } = (fields ?? {}) as Record<string, unknown>;
  if (typeof dtype !== 'string' || !isShape(shape) || !isShape(range) || range.length !== 2) {
    return { name, problem: 'its header must give dtype, shape and data_offsets' };
  }
  const [start = 0, end = 0] = range;
  requireBytes(source, dataStart + end, `the tensor ${quote(name)}`);
  const encoding = encodingOf(dtype);
  if (!encoding) return { name, problem: `the dtype ${quote(dtype)} cannot be read` };
  const unitBytes = bytesPerCode(encoding.format);
  const needed = Math.ceil(elementCount(shape) * (encoding.packed ? 0.5 : unitBytes));
  if (needed !== end - start) return { name, problem: `its shape needs ${needed} bytes, but it has ${end - start}` };
  return { name, source, offset: dataStart + start, shape, encoding, unitBytes };
}

function parseHeader(bytes: Uint8Array): Record<string, unknown> {
  try {
    return JSON.parse(strFromU8(bytes)) as Record<string, unknown>;
  } catch {
    throw new DataError('the .safetensors header is damaged: it is not JSON');
  }
}

export async function openSafetensors(source: ByteSource): Promise<(StoredArray | RefusedArray)[]> {
  const length = viewOf(await readRange(source, 0, LENGTH_BYTES, 'the header')).getUint32(0, true);
  if (length > LONGEST_HEADER) throw new DataError(`the header is past the limit of ${LONGEST_HEADER} bytes`);
  const entries = Object.entries(parseHeader(await readRange(source, LENGTH_BYTES, length, 'the header')));
  const arrays = entries
    .filter(([name]) => name !== '__metadata__')
    .map(([name, fields]) => describe(source, LENGTH_BYTES + length, name, fields));
  if (arrays.length === 0) throw new DataError('the .safetensors file holds no tensors');
  return arrays;
}
