// Documents and run requests name their data by its SHA-256. The bytes are held here, as blobs: the browser keeps
// those off the heap, and passes one to a worker or to IndexedDB without the page copying it.
import type { DataRef } from '../engine/api';
import { referencesIn } from '../engine/api/constants';

/** Nothing leaves while the page is open, since Undo and Back may need what no document names any more. */
export const heldData = new Map<string, Blob>();

export const isMissing = ({ sha256 }: DataRef): boolean => !heldData.has(sha256);

const SHA256_DIGITS = 64;

/** The constants that were lifted out of a text. */
export function constantsIn(source: string): DataRef[] {
  return referencesIn(source)
    .filter(({ key }) => key.length === SHA256_DIGITS)
    .map(({ key, size }) => ({ sha256: key, byteLength: size, origin: "the .mlir file's constant data" }));
}

function* referencesWithin(value: unknown): Generator<DataRef> {
  if (typeof value !== 'object' || value === null) return;
  if ('source' in value && typeof value.source === 'string') yield* constantsIn(value.source);
  if ('sha256' in value) yield value as DataRef;
  else for (const part of Object.values(value)) yield* referencesWithin(part);
}

/** The data that a document, a request or any part of them names, each piece once. */
export function dataIn(value: unknown): DataRef[] {
  return [...new Map([...referencesWithin(value)].map((reference) => [reference.sha256, reference])).values()];
}

/** Those of the named pieces that are held, by their hashes. */
export function blobsOf(references: readonly Pick<DataRef, 'sha256'>[]): Map<string, Blob> {
  return new Map(references.flatMap(({ sha256 }) => (heldData.has(sha256) ? [[sha256, heldData.get(sha256)!]] : [])));
}
