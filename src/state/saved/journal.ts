// Work in localStorage on its way into the database: what version 1 saved, and what a closing page had yet to write.
// Only localStorage can be written in the moment that a closing page has.
import type { Document } from '../document';
import { fromStored, readStored, toStored } from '../stored';

const PREFIX = 'narrowcast:draft:';
const VERSION_1_PREFIX = 'narrowcast:work:';

/** A state of a document that the database does not have yet. */
export interface Draft {
  readonly id: string;
  readonly document: Document;
  readonly revision: string;
  /** The revisions that it was edited from, and so may overwrite. With none, only the view has changed. */
  readonly replaces: readonly string[];
  readonly savedAt: number;
  /** Where localStorage has this state or an earlier one. */
  readonly journalKey?: string;
}

/** Version 1's ids were `<time>-<lineage>-<random>`, of which only the lineage lasted from one save to the next. */
export const lastingId = (id: string): string => id.split('-')[1] ?? id;

function draftAt(journalKey: string): Draft {
  const json = localStorage.getItem(journalKey) ?? '';
  if (journalKey.startsWith(PREFIX)) {
    const draft = JSON.parse(json) as Draft;
    return { ...draft, document: fromStored(draft.document), journalKey };
  }
  const id = journalKey.slice(VERSION_1_PREFIX.length);
  const [revision, savedAt] = [id.replaceAll('-', ''), Number.parseInt(id, 10)];
  return { id: lastingId(id), document: readStored(json), revision, replaces: [revision], savedAt, journalKey };
}

/** Web storage throws where it is blocked or full, and then this gives nothing. */
export function ifAllowed<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Newest first. What cannot be read is left where it is. */
export function readJournal(): Draft[] {
  return (ifAllowed(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX) || key.startsWith(VERSION_1_PREFIX))
    .flatMap((key) => ifAllowed(() => draftAt(key)) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

export function dropFromJournal({ journalKey }: Draft): void {
  if (journalKey !== undefined) ifAllowed(() => localStorage.removeItem(journalKey));
}

/** Gives the draft with its new key, or nothing if localStorage is full or blocked. Its data is not written. */
export function writeToJournal(draft: Draft): Draft | undefined {
  const journalKey = PREFIX + draft.revision;
  return ifAllowed(() => {
    localStorage.setItem(journalKey, JSON.stringify({ ...draft, document: toStored(draft.document) }));
    if (draft.journalKey !== journalKey) dropFromJournal(draft);
    return { ...draft, journalKey };
  });
}
