// Saves the present document as it is edited, and notes in the tab's history where to find it again.
import { shallow } from 'zustand/shallow';
import type { Document } from './document';
import { IS_EMBEDDED } from './embed';
import { isSame } from './same';
import { loadSaved, presentIdOf, save, storageKeyOf } from './saved-work';
import { notify, updateDocument, useStore } from './store';
import { writeStored } from './stored';

const SAVE_DELAY_MS = 250;

/** What an entry of the tab's history holds. With neither field, and no fragment, it is the first example. */
export interface Place {
  readonly savedId?: string;
  /** The document itself, where storage would not take it. */
  readonly unsaved?: string;
}

/** Looking around in a link or an example is not yet work of one's own. */
function ownWorkOf({
  source,
  inputs,
  seed,
  ownFormats,
  pinned,
  title,
  notes,
  steps,
  views: { compare },
}: Document): unknown[] {
  return [source, inputs, seed, ownFormats, pinned, title, notes, steps, compare.data, compare.kernel.output];
}

const LOOKING_AROUND = { selection: null, panel: null, lowerPane: null };

let pendingSave: ReturnType<typeof setTimeout> | undefined;
let isPaused = false;

export const pageAddress = (): string => location.pathname + location.search;

/** Saves what is pending, if anything, and says where it went. */
export function savePending(): Place | undefined {
  if (pendingSave === undefined) return undefined;
  clearTimeout(pendingSave);
  pendingSave = undefined;
  const { document, savedId: replacedId, isUnsaved } = useStore.getState();
  try {
    const savedId = save(document, replacedId);
    useStore.setState({ savedId, isUnsaved: false });
    return { savedId };
  } catch {
    if (!isUnsaved) {
      notify(
        "Your work could not be saved: this browser's storage is full or blocked. Use Share to keep it as a link or a file.",
      );
    }
    useStore.setState({ isUnsaved: true });
    return { savedId: replacedId, unsaved: writeStored(document) };
  }
}

export function saveAndRecord(): void {
  const place = savePending();
  // The link in the address bar no longer says what is on screen.
  if (place) history.replaceState(place, '', pageAddress());
}

export function saveSoon(): void {
  if (IS_EMBEDDED) return;
  const { savedId, isUnsaved } = useStore.getState();
  // Until the first save the address leads to the original, which a quick reload would open.
  pendingSave ??= setTimeout(saveAndRecord, savedId === undefined && !isUnsaved ? 0 : SAVE_DELAY_MS);
}

/** Changes the document in a way that is not an edit. */
export function withoutSaving(change: () => void): void {
  isPaused = true;
  change();
  isPaused = false;
}

function isSameWork(mine: Document, theirs: Document): boolean {
  return isSame({ ...mine, ...LOOKING_AROUND }, { ...theirs, ...LOOKING_AROUND, title: mine.title });
}

/** Another tab has saved over the entry that this one shows. If it changed the work, both versions are kept. */
function followOtherTab({ key, oldValue, newValue }: StorageEvent): void {
  const { savedId, document } = useStore.getState();
  if (savedId === undefined || key !== storageKeyOf(savedId) || oldValue === null || newValue !== null) return;
  const theirId = presentIdOf(savedId);
  const theirs = theirId === undefined ? undefined : loadSaved(theirId);
  if (!theirs) {
    useStore.setState({ savedId: undefined });
    notify('This document was deleted in another tab. Edit it to keep it.');
  } else if (pendingSave === undefined && isSameWork(document, theirs)) {
    useStore.setState({ savedId: theirId });
    withoutSaving(() => updateDocument({ title: theirs.title }));
  } else {
    useStore.setState({ savedId: undefined });
    notify('Another tab changed this document. My work now holds both versions.');
    saveSoon();
    saveAndRecord();
  }
}

export function startAutosave(): void {
  useStore.subscribe(({ document, savedId, isUnsaved }, { document: before }) => {
    if (document === before || isPaused) return;
    if (savedId !== undefined || isUnsaved || !shallow(ownWorkOf(document), ownWorkOf(before))) saveSoon();
  });
  addEventListener('pagehide', saveAndRecord);
  addEventListener('storage', followOtherTab);
}
