// The slow work on large data: hashing it, and packing it into a document file and out again.
import { expose } from 'comlink';
import { unzipSync, zipSync } from 'fflate';
import { sha256Of } from './sha256';

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

const api = {
  hash: async (blob: Blob): Promise<string> => sha256Of(await bytesOf(blob)),

  /** Tensors hardly compress, so they are stored as they are. */
  async zip(members: ReadonlyMap<string, Blob>): Promise<Blob> {
    const read = await Promise.all([...members].map(async ([name, blob]) => [name, await bytesOf(blob)] as const));
    return new Blob([zipSync(Object.fromEntries(read), { level: 0 })]);
  },

  /** Gives nothing unless the archive has a member called `required`, and inflates to `mostBytes` or less. */
  async unzip(archive: Blob, required: string, mostBytes: number): Promise<Map<string, Blob>> {
    const bytes = await bytesOf(archive);
    const sizes = new Map<string, number>();
    unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
    if (!sizes.has(required) || [...sizes.values()].reduce((sum, size) => sum + size) > mostBytes) return new Map();
    return new Map(Object.entries(unzipSync(bytes)).map(([name, member]) => [name, new Blob([member])]));
  },
};

export type ArchiveApi = typeof api;
expose(api);
