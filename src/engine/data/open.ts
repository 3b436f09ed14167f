// Tells the kind of a file from its first bytes, whatever it is called.
import { strFromU8 } from 'fflate';
import { LIMITS, bytesPerCode } from '../ir';
import { plain } from './encodings';
import { NPY_MAGIC, openNpy } from './npy';
import { openNpz } from './npz';
import { isSafetensors, openSafetensors } from './safetensors';
import { DataError, memorySource, readRange } from './source';
import type { ByteSource } from './source';
import type { RefusedArray, StoredArray } from './stored';
import { parseNumbers } from './text';

const SNIFFED_BYTES = 4096;

const OTHER_KINDS: readonly (readonly [start: string, problem: string])[] = [
  ['GGUF', 'GGUF files cannot be read; save the tensor as .safetensors or .npy'],
  ['\x89HDF', 'HDF5 files cannot be read; save the dataset as .npy'],
  ['\x89PNG', 'this is an image, not a tensor'],
  ['%PDF', 'this is a PDF, not a tensor'],
  ['\x1f\x8b\x08', 'the file is compressed with gzip; unpack it first'],
  ['version https://git-lfs', 'this is a Git LFS pointer, not the data; fetch it with git lfs pull'],
];

const isBinary = (start: string): boolean => /[^\s!-\xff]/.test(start);
const isUtf16 = (start: string): boolean => /^(\xff\xfe.\0|\xfe\xff\0)/s.test(start);

async function isPickle(source: ByteSource, start: string): Promise<boolean> {
  const protocol = start.charCodeAt(1);
  if (!start.startsWith('\x80') || !(protocol >= 2 && protocol <= 5)) return false;
  return strFromU8(await source.read(source.size - 1, 1), true) === '.' || start.includes('torch');
}

async function openText(source: ByteSource): Promise<StoredArray> {
  if (source.size > LIMITS.sourceLength) {
    throw new DataError(`the text is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB; save the data as .npy`);
  }
  const { tensor, notes, typed } = parseNumbers(strFromU8(await readRange(source, 0, source.size, 'the text')));
  return {
    name: '',
    source: memorySource(new Uint8Array(tensor.codes.buffer)),
    offset: 0,
    shape: tensor.shape,
    encoding: plain(tensor.format),
    unitBytes: bytesPerCode(tensor.format),
    decimals: !typed,
    notes,
  };
}

export async function openArrays(source: ByteSource): Promise<(StoredArray | RefusedArray)[]> {
  if (source.size === 0) throw new DataError('there are no numbers: it is empty');
  const start = strFromU8(await readRange(source, 0, Math.min(source.size, SNIFFED_BYTES), 'the start'), true);
  if (start.startsWith(NPY_MAGIC)) return [await openNpy(source, '')];
  if (start.startsWith('PK\x03\x04') || start.startsWith('PK\x05\x06')) return openNpz(source);
  if (isSafetensors(start)) return openSafetensors(source);
  const other = OTHER_KINDS.find(([magic]) => start.startsWith(magic));
  if (other) throw new DataError(other[1]);
  if (isUtf16(start)) throw new DataError('the text is in UTF-16; save it as UTF-8');
  if (await isPickle(source, start)) {
    throw new DataError('this is a pickle, which is never loaded; save the array as .npy or .safetensors');
  }
  if (!isBinary(start)) return [await openText(source)];
  return [{ name: '', source, offset: 0, shape: [source.size], encoding: undefined, unitBytes: undefined }];
}
