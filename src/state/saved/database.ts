// Saved work in IndexedDB. Everything here rejects where storage is blocked or full.
import { openDB } from 'idb';
import type { DBSchema, IDBPDatabase } from 'idb';
import { heldData } from '../../workers/data-by-hash';
import type { Stored } from '../stored';

/** What is known of a document without reading it. */
export interface Entry {
  readonly id: string;
  /** Changes when the work does, and not when it is only looked at. */
  readonly revision: string;
  readonly name: string;
  readonly savedAt: number;
  readonly hashes: readonly string[];
}

export interface Saved {
  readonly entry: Entry;
  readonly stored: Stored;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  documents: { key: string; value: Stored };
  /** By hash, so that each piece is stored once. */
  data: { key: string; value: Blob };
  /** Since when no document has named a piece of data. */
  unused: { key: string; value: number };
}

const STORES = ['entries', 'documents', 'data', 'unused'] as const;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>('narrowcast', 1, {
    upgrade: (created) => STORES.forEach((name) => created.createObjectStore(name)),
    // An open connection would hold up a newer release, or the clearing of this site's data.
    blocking() {
      void connection?.then((open) => open.close());
      connection = undefined;
    },
    terminated: () => (connection = undefined),
  }).catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

/** The hashes of the data that this page has seen in the database. */
export const savedData = new Set<string>();

/** Holds those of these pieces that are saved. The database's copy is on disk, so it replaces one in memory. */
export async function loadData(hashes: readonly string[]): Promise<void> {
  const { store } = (await database()).transaction('data');
  const blobs = await Promise.all(hashes.map((sha256) => store.get(sha256)));
  hashes.forEach((sha256, i) => {
    if (!blobs[i]) return;
    heldData.set(sha256, blobs[i]);
    savedData.add(sha256);
  });
}

/** Holds those of these pieces that are saved, and saves those that are held. */
export async function syncData(hashes: readonly string[]): Promise<void> {
  const unsaved = (): string[] => hashes.filter((sha256) => !savedData.has(sha256));
  if (unsaved().length > 0) await loadData(unsaved());
  const added = unsaved().filter((sha256) => heldData.has(sha256));
  if (added.length === 0) return;
  const { store, done } = (await database()).transaction('data', 'readwrite');
  await Promise.all([...added.map((sha256) => store.put(heldData.get(sha256)!, sha256)), done]);
  await loadData(added);
}

export const listEntries = async (): Promise<Entry[]> => (await database()).getAll('entries');

/** Also holds the document's data. */
export async function readSaved(id: string): Promise<Saved | undefined> {
  const transaction = (await database()).transaction(['entries', 'documents']);
  const [entry, stored] = await Promise.all([
    transaction.objectStore('entries').get(id),
    transaction.objectStore('documents').get(id),
  ]);
  if (!entry || !stored) return undefined;
  await loadData(entry.hashes);
  return { entry, stored };
}

/**
 * Writes a document with its data, all or nothing, if `mayReplace` accepts what is there. Data that another tab has
 * collected is written again.
 */
export async function writeSaved({ entry, stored }: Saved, mayReplace: (present?: Entry) => boolean): Promise<boolean> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const [entries, data] = [transaction.objectStore('entries'), transaction.objectStore('data')];
  const write = async (): Promise<string[] | undefined> => {
    const [present, keys] = await Promise.all([entries.get(entry.id), data.getAllKeys()]);
    if (!mayReplace(present)) return undefined;
    const there = new Set(keys);
    const added = entry.hashes.filter((sha256) => !there.has(sha256) && heldData.has(sha256));
    await Promise.all([
      ...added.map((sha256) => data.put(heldData.get(sha256)!, sha256)),
      transaction.objectStore('documents').put(stored, entry.id),
      entries.put(entry, entry.id),
    ]);
    return entry.hashes.filter((sha256) => added.includes(sha256) || !savedData.has(sha256));
  };
  const [newData] = await Promise.all([write(), transaction.done]);
  if (newData?.length) await loadData(newData);
  return newData !== undefined;
}

export async function removeSaved(id: string): Promise<void> {
  const transaction = (await database()).transaction(['entries', 'documents'], 'readwrite');
  await Promise.all([
    transaction.objectStore('entries').delete(id),
    transaction.objectStore('documents').delete(id),
    transaction.done,
  ]);
}

/** Removes the data that no document has named for `graceMs`. An open tab keeps its own hold on what it may need. */
export async function collectData(graceMs: number): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const [data, unused] = [transaction.objectStore('data'), transaction.objectStore('unused')];
  const collect = async (): Promise<void> => {
    const named = new Set((await transaction.objectStore('entries').getAll()).flatMap(({ hashes }) => hashes));
    const now = Date.now();
    const settle = async (sha256: string): Promise<unknown> => {
      if (named.has(sha256)) return unused.delete(sha256);
      const since = (await unused.get(sha256)) ?? now;
      if (now - since < graceMs) return unused.put(since, sha256);
      savedData.delete(sha256);
      return Promise.all([data.delete(sha256), unused.delete(sha256)]);
    };
    await Promise.all((await data.getAllKeys()).map(settle));
  };
  await Promise.all([collect(), transaction.done]);
}
