// How data comes to be held: the user brings it, or this browser has saved it.
import type { DataRef, PlainTensor } from '../engine/api';
import { archiveWorker } from '../workers/archive-client';
import { constantsIn, dataIn, heldData, isMissing } from '../workers/data-by-hash';
import type { Document } from './document';
import { IS_EMBEDDED } from './embed';
import { loadData, saveData, savedData } from './saved/database';
import { updateDocument, useStore } from './store';
import type { BroughtData } from './views/data';

/** A link is not saved work, yet should find the data that it names. If storage refuses, it asks for it. */
export function saveForLink(pieces: readonly DataRef[]): void {
  const unsaved = pieces.filter(({ sha256 }) => !savedData.has(sha256));
  if (unsaved.length > 0 && !IS_EMBEDDED) saveData(unsaved).catch(() => {});
}

/** Takes data whose hashes have just been worked out. It is saved with the first document that names it. */
export function holdData(blobs: ReadonlyMap<string, Blob>): void {
  const { document } = useStore.getState();
  const awaited = dataIn(document).filter((piece) => isMissing(piece) && blobs.has(piece.sha256));
  for (const [sha256, blob] of blobs) if (!heldData.has(sha256)) heldData.set(sha256, blob);
  if (awaited.length === 0) return;
  // A copy is new in every part, so all that was worked out without the data is worked out again.
  updateDocument(structuredClone(document));
  saveForLink(awaited);
}

/** Holds some bytes, and gives the name by which a document refers to them. */
export async function keepData(content: Uint8Array | Blob, origin: string): Promise<DataRef> {
  const blob = content instanceof Blob ? content : new Blob([content as Uint8Array<ArrayBuffer>]);
  const sha256 = await archiveWorker.call((remote) => remote.hash(blob));
  holdData(new Map([[sha256, blob]]));
  return { sha256, byteLength: blob.size, origin };
}

export async function keepTensor({ origin, tensor }: { origin: string; tensor: PlainTensor }): Promise<BroughtData> {
  return { ...(await keepData(tensor.bytes, origin)), shape: tensor.shape, format: tensor.format };
}

/** Looks in this browser for the data that a document names. What is not found stays missing, and the page says so. */
export async function findData(document: Pick<Document, 'source'>): Promise<void> {
  const wanted = dataIn(document).filter(isMissing);
  if (wanted.length > 0 && !IS_EMBEDDED) await loadData(wanted.map(({ sha256 }) => sha256)).catch(() => {});
}

/** The same for a text that is being pasted, whose references may have been copied in another tab. */
export async function findPastedData(source: string): Promise<void> {
  if (!constantsIn(source).some(isMissing)) return;
  await findData({ source });
  updateDocument(structuredClone(useStore.getState().document));
}
