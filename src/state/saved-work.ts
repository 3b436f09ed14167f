// Documents kept in this browser, one storage entry each. Everything here throws where storage is blocked.
import type { Document } from './document';
import { readStored, writeStored } from './stored';

const PREFIX = 'narrowcast:work:';

export interface SavedEntry {
  /**
   * `<time of saving>-<lineage>-<random>`. It changes with each save, so no tab can overwrite what another saved, while
   * the lineage stays and leads from an old id to the newest state.
   */
  readonly id: string;
  readonly savedAt: Date;
}

const randomPart = (): string => Math.random().toString(36).slice(2, 8);
const lineageOf = (id: string): string | undefined => id.split('-')[1];
const timeOf = (id: string): number => Number.parseInt(id, 10);

export const storageKeyOf = (id: string): string => PREFIX + id;

/** Newest first. */
export function listSaved(): SavedEntry[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, savedAt: new Date(timeOf(id)) }))
    .sort((a, b) => b.savedAt.getTime() - a.savedAt.getTime());
}

/** The id that an entry has now, unless it was deleted. */
export function presentIdOf(id: string): string | undefined {
  const ids = listSaved().map((entry) => entry.id);
  if (ids.includes(id)) return id;
  return ids.find((other) => lineageOf(other) === lineageOf(id) && timeOf(other) >= timeOf(id));
}

/** Throws `UnreadableError`. */
export function loadSaved(id: string): Document | undefined {
  const json = localStorage.getItem(storageKeyOf(id));
  return json === null ? undefined : readStored(json);
}

/** Gives the way to put it back. */
export function deleteSaved(id: string): () => void {
  const json = localStorage.getItem(storageKeyOf(id));
  localStorage.removeItem(storageKeyOf(id));
  return () => {
    if (json !== null) localStorage.setItem(storageKeyOf(id), json);
  };
}

/** Saves a new state of a document, and only then removes the state that it replaces. */
export function save(document: Document, replacedId?: string): string {
  const id = `${Date.now()}-${lineageOf(replacedId ?? '') ?? randomPart()}-${randomPart()}`;
  localStorage.setItem(storageKeyOf(id), writeStored(document));
  if (replacedId !== undefined) localStorage.removeItem(storageKeyOf(replacedId));
  return id;
}
