// The slow work on a model's files: lifting its large constants out, writing them back, and reading its weights.
import { expose } from 'comlink';
import type { StoredWeight } from '../engine/api';
import { openDataFile } from '../engine/api/data';
import { ConstantLifter, restoreConstants, weightsFor } from '../engine/api/weights';
import { blobSource } from './blob-source';
import { sha256Of } from './sha256';

/** By the hash of each. */
type Blobs = Map<string, Blob>;

const CHUNK_BYTES = 2 ** 23;

const api = {
  /** A text that is past a limit comes back cut short, and still past it. */
  async lift(text: Blob | string): Promise<{ source: string; blobs: Blobs }> {
    const [file, lifter] = [blobSource(new Blob([text])), new ConstantLifter()];
    for (let start = 0; start < file.size && !lifter.isFull; start += CHUNK_BYTES) {
      lifter.push(await file.read(start, CHUNK_BYTES));
    }
    const { data, isFull } = lifter;
    if (isFull) return { source: lifter.finish(data.map(() => '0')).source, blobs: new Map() };
    const keys = data.map(sha256Of);
    return { source: lifter.finish(keys).source, blobs: new Map(keys.map((key, i) => [key, new Blob([data[i]!])])) };
  },

  async restore(source: string, blobs: Blobs): Promise<Blob> {
    const constants = new Map<string, Uint8Array>();
    for (const [key, blob] of blobs) constants.set(key, new Uint8Array(await blob.arrayBuffer()));
    // Each chunk leaves the heap as soon as it is a blob.
    return new Blob(Array.from(restoreConstants({ source, constants }), (chunk) => new Blob([chunk])));
  },

  async readWeights(source: string, file: File): Promise<{ weights: StoredWeight[]; blobs: Blobs }> {
    const blobs: Blobs = new Map();
    const tensors = await weightsFor(source, await openDataFile(blobSource(file, file.name)));
    const weights = Array.from(tensors, ([name, { shape, format, bytes }]) => {
      const sha256 = sha256Of(bytes);
      blobs.set(sha256, new Blob([bytes as Uint8Array<ArrayBuffer>]));
      return { name, shape, format, sha256, byteLength: bytes.length, origin: file.name };
    });
    return { weights, blobs };
  },
};

export type WeightsApi = typeof api;
expose(api);
