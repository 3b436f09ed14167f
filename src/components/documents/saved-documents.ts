// What the list of saved work shows, and what can be done to its entries.
import { saveAndRecord } from '../../state/autosave';
import { TEXT_LIMITS } from '../../state/document';
import type { Document } from '../../state/document';
import { leaveDocument } from '../../state/navigation';
import { deleteSaved, listSaved, loadSaved, presentIdOf, save } from '../../state/saved-work';
import type { SavedEntry } from '../../state/saved-work';
import { updateDocument, useStore } from '../../state/store';

export interface ListedDocument extends SavedEntry {
  /** Undefined if it cannot be read. */
  readonly name: string | undefined;
}

export function nameOf({ title, source }: Document): string {
  return (
    title.trim() || (/func\.func[^@]{0,20}(@[\w$.]+)/.exec(source)?.[1] ?? (source.trim().slice(0, 40) || 'Empty'))
  );
}

function nameOfSaved(id: string): string | undefined {
  try {
    return nameOf(loadSaved(id)!);
  } catch {
    return undefined;
  }
}

/** Newest first; undefined where storage is blocked. */
export function listDocuments(most = Infinity): ListedDocument[] | undefined {
  try {
    return listSaved()
      .slice(0, most)
      .map((entry) => ({ ...entry, name: nameOfSaved(entry.id) }));
  } catch {
    return undefined;
  }
}

export const printSavedAt = (date: Date): string =>
  date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function load(id: string): Document {
  const document = loadSaved(presentIdOf(id) ?? id);
  if (!document) throw new Error('another tab has deleted it');
  return document;
}

export function renameDocument(id: string, title: string): void {
  if (id === useStore.getState().savedId) {
    updateDocument({ title });
    saveAndRecord();
  } else save({ ...load(id), title }, presentIdOf(id));
}

export function duplicateDocument(id: string): void {
  const document = load(id);
  save({ ...document, title: `Copy of ${nameOf(document)}`.slice(0, TEXT_LIMITS.title) });
}

/** Gives the way to put it back. */
export function deleteDocument(id: string): () => void {
  const restore = deleteSaved(id);
  if (id === useStore.getState().savedId) leaveDocument();
  return restore;
}
