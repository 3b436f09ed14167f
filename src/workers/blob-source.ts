import type { ByteSource } from '../engine/api';

/** A file or a blob, for the engine to read in ranges. */
export function blobSource(blob: Blob, name?: string): ByteSource {
  return {
    size: blob.size,
    name,
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}
