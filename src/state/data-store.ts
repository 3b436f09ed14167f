// How data comes to be held: the user brings it, or this browser has saved it.
import type { DataRef, PlainTensor } from '../engine/api';
import { EXAMPLE_DATA } from '../examples/digits';
import type { ExampleFile } from '../examples/digits';
import quantizedUrl from '../examples/digits/digits-quantized.safetensors?url';
import digitsUrl from '../examples/digits/digits.safetensors?url';
import { archiveWorker } from '../workers/archive-client';
import { constantsIn, dataIn, heldData, isMissing } from '../workers/data-by-hash';
import type { Document } from './document';
import { IS_EMBEDDED } from './embed';
import { syncData } from './saved/database';
import { updateDocument, useStore } from './store';
import type { BroughtData } from './views/data';

/**
 * Data is saved before a document names it, since a closing page could no longer do that. If storage refuses, saving
 * the document says so.
 */
async function syncWithStorage(hashes: readonly string[]): Promise<void> {
  if (!IS_EMBEDDED) await syncData(hashes).catch(() => {});
}

/** Takes data whose hashes have just been worked out. */
export async function holdData(blobs: ReadonlyMap<string, Blob>): Promise<void> {
  const { document } = useStore.getState();
  const wasAwaited = dataIn(document).some((piece) => isMissing(piece) && blobs.has(piece.sha256));
  for (const [sha256, blob] of blobs) if (!heldData.has(sha256)) heldData.set(sha256, blob);
  await syncWithStorage([...blobs.keys()]);
  // A copy is new in every part, so all that was worked out without the data is worked out again.
  if (wasAwaited) updateDocument(structuredClone(useStore.getState().document));
}

/** Holds some bytes, and gives the name by which a document refers to them. */
export async function keepData(content: Uint8Array | Blob, origin: string): Promise<DataRef> {
  const blob = content instanceof Blob ? content : new Blob([content as Uint8Array<ArrayBuffer>]);
  const sha256 = await archiveWorker.call((remote) => remote.hash(blob));
  await holdData(new Map([[sha256, blob]]));
  return { sha256, byteLength: blob.size, origin };
}

export async function keepTensor({ origin, tensor }: { origin: string; tensor: PlainTensor }): Promise<BroughtData> {
  return { ...(await keepData(tensor.bytes, origin)), shape: tensor.shape, format: tensor.format };
}

const EXAMPLE_URLS: Readonly<Record<ExampleFile, string>> = {
  'digits.safetensors': digitsUrl,
  'digits-quantized.safetensors': quantizedUrl,
};

async function fetchExampleFile(name: ExampleFile): Promise<void> {
  const response = await fetch(EXAMPLE_URLS[name]);
  if (!response.ok) return;
  const blob = await response.blob();
  for (const [sha256, [file, ...range]] of EXAMPLE_DATA) if (file === name) heldData.set(sha256, blob.slice(...range));
}

/** Looks in this browser for a document's data, and saves what came with it. What is not found stays missing, and the page says so. */
export async function findData(document: Pick<Document, 'source'>): Promise<void> {
  const named = dataIn(document);
  await syncWithStorage(named.map(({ sha256 }) => sha256));
  const files = new Set(named.filter(isMissing).flatMap(({ sha256 }) => EXAMPLE_DATA.get(sha256)?.[0] ?? []));
  await Promise.allSettled([...files].map(fetchExampleFile));
}

/** The same for a text that is being pasted, whose references may have been copied in another tab. */
export async function findPastedData(source: string): Promise<void> {
  if (!constantsIn(source).some(isMissing)) return;
  await findData({ source });
  updateDocument(structuredClone(useStore.getState().document));
}
