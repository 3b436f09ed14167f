// What the list of saved work shows, and what can be done to its entries.
import { useCallback } from 'react';
import { TEXT_LIMITS } from '../../state/document';
import { leaveDocument } from '../../state/navigation';
import {
  deleteDocument,
  listDocuments,
  loadDocument,
  saveDrafts,
  saveWork,
  useSaved,
} from '../../state/saved/documents';
import type { Version } from '../../state/saved/documents';
import { updateDocument, useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { nameOf } from '../../state/work';

/** Undefined until it has been read. */
export function useDocumentList(): Awaited<ReturnType<typeof listDocuments>> | undefined {
  const changes = useSaved((state) => state.changes);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- each change asks again
  return useAnswer(useCallback(() => listDocuments(), [changes])).data;
}

export const printSavedAt = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

async function load(id: string): Promise<Version> {
  const saved = await loadDocument(id);
  if (!saved) throw new Error('another tab has deleted it');
  return saved;
}

export async function renameDocument(id: string, title: string): Promise<void> {
  if (id === useStore.getState().savedId) {
    updateDocument({ title });
    return saveDrafts();
  }
  const saved = await load(id);
  return saveWork({ ...saved.document, title }, saved);
}

export async function duplicateDocument(id: string): Promise<void> {
  const { document } = await load(id);
  return saveWork({ ...document, title: `Copy of ${nameOf(document)}`.slice(0, TEXT_LIMITS.title) });
}

/** Gives the way to put it back, unless it was gone already. */
export async function removeDocument(id: string): Promise<(() => Promise<void>) | undefined> {
  const restore = await deleteDocument(id);
  if (restore && id === useStore.getState().savedId) leaveDocument();
  // The room that this frees may let refused work in.
  void saveDrafts();
  return restore;
}
