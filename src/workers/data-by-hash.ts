// Documents and run requests name their data by its SHA-256. The bytes are held here, as blobs: the browser keeps
// those off the heap, and passes one to a worker or to IndexedDB without the page copying it.
import type { DataRef } from '../engine/api';

/** Nothing leaves while the page is open, since Undo and Back may need what no document names any more. */
export const heldData = new Map<string, Blob>();

export const isMissing = ({ sha256 }: DataRef): boolean => !heldData.has(sha256);

function* referencesWithin(value: unknown): Generator<DataRef> {
  if (typeof value !== 'object' || value === null) return;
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
