// This browser's documents: the database, overlaid with the drafts that it does not have yet. Whatever reads a
// document reads it here, and so gets its latest state even while storage is slow, full or blocked.
import { create } from 'zustand';
import { dataIn, heldData } from '../../workers/data-by-hash';
import type { Document } from '../document';
import { fromStored, toStored } from '../stored';
import { nameOf } from '../work';
import { collectData, listEntries, readSaved, removeSaved, savedData, writeSaved } from './database';
import type { Entry } from './database';
import { completed, dropFromJournal, readJournal, writeToJournal } from './journal';
import type { Draft } from './journal';

const SAVE_DELAY_MS = 250;
/** A link that names large data finds it for this long after the last document has let it go. */
const UNUSED_DATA_KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export type Version = Pick<Draft, 'id' | 'document' | 'revision' | 'savedAt'>;

interface SavedState {
  /** Counts the changes to the list of documents, by any tab. */
  readonly changes: number;
  /** Why the last attempt failed, for each document whose work storage has refused. */
  readonly refusals: ReadonlyMap<string, string>;
}

export const useSaved = create<SavedState>(() => ({ changes: 0, refusals: new Map() }));

interface Listeners {
  /** Another tab has saved or deleted a document. */
  readonly onChange: (id: string) => void;
  /** Another tab changed a document first, so this tab's version is now a document of its own. */
  readonly onFork: (id: string, newId: string) => void;
}

const drafts = new Map<string, Draft>();
/** The text that the database has of a document, and any that is on its way there. */
const savedTexts = new Map<string, readonly string[]>();
let listeners: Listeners | undefined;
let otherTabs: BroadcastChannel | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

export const randomId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);

/** One use of the database at a time, so that no read falls between a write and its record here. */
function inTurn<Result>(action: () => Promise<Result>): Promise<Result> {
  const result = queue.then(action);
  queue = result.catch(() => {});
  return result;
}

const isFull = (error: unknown): boolean => error instanceof DOMException && error.name === 'QuotaExceededError';

/** Why storage failed, as a clause. */
export function causeOf(error: unknown): string {
  if (isFull(error)) return "this browser's storage is full";
  return error instanceof DOMException ? "this browser's storage is full or blocked" : (error as Error).message;
}

function record(id: string, refusal?: string): void {
  const { changes, refusals: before } = useSaved.getState();
  const refusals = new Map(before);
  if (refusal === undefined) refusals.delete(id);
  else refusals.set(id, refusal);
  useSaved.setState({ changes: changes + 1, refusals });
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target origin
  if (refusal === undefined) otherTabs?.postMessage(id);
}

const hasWork = (draft: Draft | undefined): boolean => draft !== undefined && draft.replaces.length > 0;
export const hasUnsavedWork = (id: string): boolean => hasWork(drafts.get(id));

function entryOf({ id, revision, savedAt, document }: Draft): Entry {
  return { id, revision, savedAt, name: nameOf(document), hashes: dataIn(document).map(({ sha256 }) => sha256) };
}

const buildsOn = (draft: Draft, { revision }: Entry): boolean => [draft.revision, ...draft.replaces].includes(revision);

async function readStoredText(draft: Draft): Promise<string | undefined> {
  const saved = await readSaved(draft.id);
  return saved && buildsOn(draft, saved.entry) ? fromStored(saved.stored).source : undefined;
}

async function write(draft: Draft): Promise<boolean> {
  const saved = { entry: entryOf(draft), stored: toStored(draft.document) };
  const mayReplace = (present?: Entry): boolean => (present ? buildsOn(draft, present) : hasWork(draft));
  try {
    return await writeSaved(saved, mayReplace);
  } catch (error) {
    if (!isFull(error)) throw error;
    await collectData(0);
    return writeSaved(saved, mayReplace);
  }
}

async function writeDraft(id: string): Promise<void> {
  const draft = drafts.get(id);
  if (!draft) return;
  const { source } = draft.document;
  const before = savedTexts.get(id);
  if (before) savedTexts.set(id, [before[0]!, source]);
  try {
    const isWritten = await write(draft);
    if (isWritten) savedTexts.set(id, [source]);
    else savedTexts.delete(id);
    const latest = drafts.get(id)!;
    if (!isWritten && hasWork(latest)) {
      // Every tab that finds this draft in the journal gives it the same new id.
      const fork = { ...latest, id: latest.revision };
      if (fork.id === id) fork.id = randomId();
      drafts.delete(id);
      drafts.set(fork.id, fork);
      record(id);
      listeners?.onFork(id, fork.id);
      return await writeDraft(fork.id);
    }
    if (latest.document === draft.document) {
      drafts.delete(id);
      dropFromJournal(latest);
    }
    record(id);
  } catch (error) {
    if (hasWork(draft)) record(id, causeOf(error));
  }
}

/** Never rejects: a draft that storage refuses stays, and is tried again with the next save. */
export function saveDrafts(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  return inTurn(async () => {
    for (const id of Array.from(drafts.keys())) await writeDraft(id);
  });
}

/** Takes a new state of a document at once, and saves it soon. If the work changed, `editedFrom` is the old revision. */
export function putDraft(version: Version, editedFrom?: string): void {
  const earlier = drafts.get(version.id);
  const replaces = [...(earlier?.replaces ?? []), ...(editedFrom === undefined ? [] : [editedFrom])];
  drafts.set(version.id, { ...version, replaces, journalKey: earlier?.journalKey });
  timer ??= setTimeout(() => void saveDrafts(), SAVE_DELAY_MS);
}

/** Saves a new document, or new work in one that is not open. */
export function saveWork(document: Document, replaced?: Version): Promise<void> {
  const revision = randomId();
  putDraft({ id: replaced?.id ?? randomId(), document, revision, savedAt: Date.now() }, replaced?.revision ?? revision);
  return saveDrafts();
}

/** The latest state of a document, unless it was deleted. Throws if it cannot be read. */
export async function loadDocument(id: string): Promise<Version | undefined> {
  if (hasUnsavedWork(id)) return drafts.get(id);
  return inTurn(async () => {
    const saved = await readSaved(id);
    const draft = drafts.get(id);
    if (draft && (hasWork(draft) || draft.revision === saved?.entry.revision)) return draft;
    drafts.delete(id);
    if (!saved) return undefined;
    const document = fromStored(saved.stored);
    savedTexts.set(id, [document.source]);
    return { ...saved.entry, document };
  });
}

/** Newest first. Where storage is blocked, these are the documents of this tab alone. */
export function listDocuments(): Promise<{ entries: Entry[]; isBlocked: boolean }> {
  return inTurn(async () => {
    const saved = await listEntries().catch(() => undefined);
    const all = [...(saved ?? []), ...[...drafts.values()].filter(hasWork).map(entryOf)];
    const entries = [...new Map(all.map((entry) => [entry.id, entry])).values()];
    return { entries: entries.sort((a, b) => b.savedAt - a.savedAt), isBlocked: !saved };
  });
}

/** Gives the way to put it back, data and all; or nothing, if it was gone already. */
export function deleteDocument(id: string): Promise<(() => Promise<void>) | undefined> {
  return inTurn(async () => {
    const saved = await readSaved(id).catch((error: unknown) => (drafts.has(id) ? undefined : Promise.reject(error)));
    if (saved) await removeSaved(id);
    const draft = drafts.get(id);
    if (!saved && !draft) return undefined;
    drafts.delete(id);
    savedTexts.delete(id);
    if (draft) dropFromJournal(draft);
    record(id);
    return async () => {
      if (draft && (hasWork(draft) || draft.revision === saved?.entry.revision)) {
        putDraft(draft, draft.revision);
        return saveDrafts();
      }
      if (saved) await inTurn(() => writeSaved(saved, (present) => !present));
      record(id);
    };
  });
}

/** For a page that may be about to close. Says whether the next visit will find all of its work. */
export function secureDrafts(): boolean {
  const isDataSaved = ({ sha256 }: { sha256: string }): boolean => savedData.has(sha256) || !heldData.has(sha256);
  let isSecure = useSaved.getState().refusals.size === 0;
  for (const draft of drafts.values()) {
    const written = writeToJournal(draft, savedTexts.get(draft.id) ?? []);
    if (written) drafts.set(draft.id, written);
    if (hasWork(draft) && !(written && dataIn(draft.document).every(isDataSaved))) isSecure = false;
  }
  void saveDrafts();
  return isSecure;
}

/** Each entry stays in the journal until the database has confirmed its copy. */
async function takeOverJournal(): Promise<void> {
  for (const found of readJournal()) {
    const saved = found.unchanged && (await readStoredText(found).catch(() => undefined));
    if (found.unchanged && saved === undefined) continue;
    const id = drafts.has(found.id) ? found.revision : found.id;
    drafts.set(id, { ...completed(found, saved ?? ''), id });
  }
}

export function startDocuments(given: Listeners): void {
  listeners = given;
  otherTabs = new BroadcastChannel('narrowcast:saved');
  otherTabs.addEventListener('message', ({ data: id }: MessageEvent<string>) => {
    useSaved.setState(({ changes }) => ({ changes: changes + 1 }));
    given.onChange(id);
  });
  void inTurn(takeOverJournal);
  void saveDrafts()
    .then(() => collectData(UNUSED_DATA_KEPT_MS))
    .catch(() => {});
}
