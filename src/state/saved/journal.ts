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

/** A text too long for localStorage is journalled as its changed middle, and these many characters of the saved text. */
interface Unchanged {
  readonly head: number;
  readonly tail: number;
}

type Journalled = Draft & { readonly unchanged?: Unchanged };

const LONGEST_WHOLE_TEXT = 2 ** 19;

function unchangedPart(text: string, others: readonly string[]): Unchanged {
  const shortest = Math.min(text.length, ...others.map(({ length }) => length));
  let [head, tail] = [0, 0];
  const agree = (index: number): boolean => others.every((other) => other.at(index) === text.at(index));
  while (head < shortest && agree(head)) head++;
  while (head + tail < shortest && agree(-1 - tail)) tail++;
  return { head, tail };
}

/** The whole draft, given the text that the database has. */
export function completed({ unchanged, ...draft }: Journalled, saved: string): Draft {
  if (!unchanged) return draft;
  const source = saved.slice(0, unchanged.head) + draft.document.source + saved.slice(saved.length - unchanged.tail);
  return { ...draft, document: { ...draft.document, source } };
}

/** Version 1's ids were `<time>-<lineage>-<random>`, of which only the lineage lasted from one save to the next. */
export const lastingId = (id: string): string => id.split('-')[1] ?? id;

function draftAt(journalKey: string): Journalled {
  const json = localStorage.getItem(journalKey) ?? '';
  if (journalKey.startsWith(PREFIX)) {
    const draft = JSON.parse(json) as Journalled;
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
export function readJournal(): Journalled[] {
  return (ifAllowed(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX) || key.startsWith(VERSION_1_PREFIX))
    .flatMap((key) => ifAllowed(() => draftAt(key)) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

export function dropFromJournal({ journalKey }: Draft): void {
  if (journalKey !== undefined) ifAllowed(() => localStorage.removeItem(journalKey));
}

/**
 * Gives the draft with its new key, or nothing if localStorage is full or blocked. Its data is not written.
 * `savedTexts` are the texts of which the database will have one.
 */
export function writeToJournal(draft: Draft, savedTexts: readonly string[]): Draft | undefined {
  const journalKey = PREFIX + draft.revision;
  const text = draft.document.source;
  const unchanged =
    text.length > LONGEST_WHOLE_TEXT && savedTexts.length > 0 ? unchangedPart(text, savedTexts) : undefined;
  const source = unchanged ? text.slice(unchanged.head, text.length - unchanged.tail) : text;
  return ifAllowed(() => {
    localStorage.setItem(
      journalKey,
      JSON.stringify({ ...draft, document: toStored({ ...draft.document, source }), unchanged }),
    );
    if (draft.journalKey !== journalKey) dropFromJournal(draft);
    return { ...draft, journalKey };
  });
}
