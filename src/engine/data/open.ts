// Tells a container of arrays by its first bytes, whatever it is called.
import { strFromU8 } from 'fflate';
import { GGUF_MAGIC, openGguf } from './checkpoint/gguf';
import { isShardIndex, openShards } from './checkpoint/shards';
import { NPY_MAGIC, openNpyFile } from './npy';
import { openNpz } from './npz';
import { isSafetensors, openSafetensors } from './safetensors';
import { DataError } from './source';
import type { ByteSource } from './source';
import type { Member } from './stored';

const OTHER_KINDS: readonly (readonly [start: string, problem: string])[] = [
  ['\x89HDF', 'HDF5 files cannot be read; save the dataset as .npy'],
  ['\x89PNG', 'this is an image, not a tensor'],
  ['%PDF', 'this is a PDF, not a tensor'],
  ['version https://git-lfs', 'this is a Git LFS pointer, not the data; fetch it with git lfs pull'],
];

/** Undefined for a file with no header. */
export async function openContainer(source: ByteSource, startBytes: Uint8Array): Promise<Member[] | undefined> {
  const start = strFromU8(startBytes, true);
  if (start.startsWith(NPY_MAGIC)) return openNpyFile(source);
  if (start.startsWith('PK\x03\x04') || start.startsWith('PK\x05\x06')) return openNpz(source);
  if (isSafetensors(start)) return openSafetensors(source);
  if (start.startsWith(GGUF_MAGIC)) return openGguf(source);
  if (isShardIndex(start)) return openShards(source);
  const other = OTHER_KINDS.find(([magic]) => start.startsWith(magic));
  if (other) throw new DataError(other[1]);
  return undefined;
}
