import { strFromU8 } from 'fflate';
import { bytesPerCode, elementCount } from '../ir';
import { PACKED_FP4, findEncoding } from './encodings';
import type { Encoding } from './encodings';
import { DataError, quote, readRange, requireBytes, viewOf } from './source';
import type { ByteSource } from './source';
import { isShape } from './stored';
import type { Member, StoredArray } from './stored';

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

/** The header's length is below 2^32, and its JSON object follows, perhaps after spaces. */
export const isSafetensors = (start: string): boolean =>
  start.startsWith('\0\0\0\0', 4) && /^(?:\{|[ \t\r\n]+\{\s*["}])/.test(start.slice(LENGTH_BYTES));

function describe(source: ByteSource, dataStart: number, name: string, fields: unknown): Member {
  const { dtype, shape, data_offsets: range } = (fields ?? {}) as Record<string, unknown>;
  const [start = 0, end = 0] = isShape(range) ? range : [];
  requireBytes(source, dataStart + end, `the tensor ${quote(name)}`);
  const open = (): StoredArray => {
    if (typeof dtype !== 'string' || !isShape(shape) || !isShape(range) || range.length !== 2) {
      throw new DataError('its header must give dtype, shape and data_offsets');
    }
    const encoding = encodingOf(dtype);
    if (!encoding) throw new DataError(`the dtype ${quote(dtype)} cannot be read`);
    const unitBytes = bytesPerCode(encoding.format);
    const needed = Math.ceil(elementCount(shape) * (encoding.packed ? 0.5 : unitBytes));
    if (needed !== end - start) throw new DataError(`its shape needs ${needed} bytes, but it has ${end - start}`);
    return { source, offset: dataStart + start, shape, encoding, unitBytes };
  };
  return { name, open };
}

function parseHeader(bytes: Uint8Array): Record<string, unknown> {
  try {
    return JSON.parse(strFromU8(bytes)) as Record<string, unknown>;
  } catch {
    throw new DataError('the .safetensors header is damaged: it is not JSON');
  }
}

export async function openSafetensors(source: ByteSource): Promise<Member[]> {
  const length = viewOf(await readRange(source, 0, LENGTH_BYTES, 'the header')).getUint32(0, true);
  if (length > LONGEST_HEADER) throw new DataError(`the header is past the limit of ${LONGEST_HEADER} bytes`);
  const entries = Object.entries(parseHeader(await readRange(source, LENGTH_BYTES, length, 'the header')));
  const arrays = entries
    .filter(([name]) => name !== '__metadata__')
    .map(([name, fields]) => describe(source, LENGTH_BYTES + length, name, fields));
  if (arrays.length === 0) throw new DataError('the .safetensors file holds no tensors');
  return arrays;
}
