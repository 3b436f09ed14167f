// Keeps the open document and its saved state the same, whichever tab changes it.
import type { Document } from '../document';
import { notify, updateDocument, useStore } from '../store';
import { isSameWork, withViewOf } from '../work';
import {
  hasUnsavedWork,
  loadDocument,
  putDraft,
  randomId,
  saveDrafts,
  secureDrafts,
  startDocuments,
  useSaved,
} from './documents';
import type { Version } from './documents';

/** The documents that were edited in this tab. Another tab's edits replace what was only looked at, but never these. */
export const editedHere = new Set<string>();

/** Of the open document. */
let revision = '';
let isPaused = false;

/** Puts a document on screen in a way that is not an edit. `saved` is the saved state that it stands for, if any. */
export function adopt(saved: Version | undefined, show: () => void): void {
  isPaused = true;
  show();
  isPaused = false;
  revision = saved?.revision ?? '';
  useStore.setState({ savedId: saved?.id });
  reportRefusal();
}

function saveEdit(document: Document, savedAt = Date.now()): void {
  const { savedId } = useStore.getState();
  const [id, editedFrom] = [savedId ?? randomId(), revision];
  revision = randomId();
  editedHere.add(id);
  putDraft({ id, document, revision, savedAt }, editedFrom);
  if (savedId !== undefined) return;
  useStore.setState({ savedId: id });
  void saveDrafts();
}

/** Makes what is on screen a saved document of its own. */
export function saveAsNew(savedAt?: number): void {
  useStore.setState({ savedId: undefined });
  saveEdit(useStore.getState().document, savedAt);
}

const BOTH_KEPT = 'Another tab changed this document. My work now holds both versions.';

function followFork(id: string, newId: string): void {
  editedHere.add(newId);
  if (useStore.getState().savedId !== id) return;
  useStore.setState({ savedId: newId });
  notify(BOTH_KEPT);
}

async function followOtherTab(id: string): Promise<void> {
  if (useStore.getState().savedId !== id) return;
  const theirs = await loadDocument(id);
  const { savedId, document } = useStore.getState();
  // Work that is still to be saved meets the other tab's when it is written.
  if (savedId !== id || hasUnsavedWork(id) || theirs?.revision === revision) return;
  if (!theirs) return notify('This document was deleted in another tab. Edit it to keep it.');
  if (editedHere.has(id) && !isSameWork(document, { ...theirs.document, title: document.title })) {
    saveAsNew(theirs.savedAt - 1);
    notify(BOTH_KEPT);
  } else adopt(theirs, () => updateDocument(withViewOf(theirs.document, document)));
}

const refusalNotice = (cause: string): string =>
  `Your work could not be saved: ${cause}. Delete documents in My work, or use Share to keep it as a link or a file.`;

let reported: string | undefined;

function reportRefusal(): void {
  const { savedId, notice } = useStore.getState();
  const cause = useSaved.getState().refusals.get(savedId ?? '');
  const text = cause && refusalNotice(cause);
  if (text === reported) return;
  if (text !== undefined || notice?.text === reported) notify(text);
  reported = text;
  useStore.setState({ isUnsaved: text !== undefined });
}

export function startAutosave(): void {
  // If this tab cannot read what the other wrote, its own next edit is kept beside that.
  startDocuments({ onFork: followFork, onChange: (id) => void followOtherTab(id).catch(() => {}) });
  useSaved.subscribe(reportRefusal);
  useStore.subscribe(({ document, savedId }, { document: before }) => {
    if (document === before || isPaused) return;
    if (!isSameWork(document, before)) saveEdit(document);
    // Looking around in a link or an example is not yet work of one's own.
    else if (savedId !== undefined) putDraft({ id: savedId, document, revision, savedAt: Date.now() });
  });
  addEventListener('beforeunload', (event) => secureDrafts() || event.preventDefault());
  // A phone may end a hidden page with no further event.
  addEventListener('visibilitychange', () => document.hidden && secureDrafts());
  addEventListener('pagehide', secureDrafts);
}
