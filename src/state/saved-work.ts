// Documents kept in this browser, one storage entry each.
import type { Document } from './document';
import { readStored, writeStored } from './stored';

const PREFIX = 'narrowcast:work:';

export interface SavedEntry {
  /** The time of saving and a random part. It changes with each save, so no tab can overwrite what another saved. */
  readonly id: string;
  readonly savedAt: Date;
}

/** Newest first. */
export function listSaved(): SavedEntry[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, savedAt: new Date(Number.parseInt(id, 10)) }))
    .sort((a, b) => b.savedAt.getTime() - a.savedAt.getTime());
}

/** Throws `UnreadableError`. */
export function loadSaved(id: string): Document | undefined {
  const json = localStorage.getItem(PREFIX + id);
  return json === null ? undefined : readStored(json);
}

export function deleteSaved(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Saves a new state of a document, and only then removes the state that it replaces. */
export function save(document: Document, replacedId: string | undefined): string {
  const id = `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
  localStorage.setItem(PREFIX + id, writeStored(document));
  if (replacedId !== undefined) deleteSaved(replacedId);
  return id;
}
