import type { Document, PanelId, Views } from './document';
import { isSame } from './same';
import { announce, notify, updateDocument, useStore } from './store';

/**
 * Changes the document, and offers to undo that. The offer ends when what it would put back is changed again, or the
 * step is left, since undoing would then destroy later work.
 */
export function changeUndoably(change: Partial<Document>, message: string): void {
  const before = useStore.getState().document;
  const keys = (Object.keys(change) as (keyof Document)[]).filter((key) => !isSame(change[key], before[key]));
  updateDocument(change);
  announce(message, () => {
    notify(undefined);
    updateDocument(Object.fromEntries(keys.map((key) => [key, before[key]])));
  });
  const { notice, document: after } = useStore.getState();
  const unsubscribe = useStore.subscribe(({ notice: shown, document }) => {
    if (shown === notice && document.step === after.step && keys.every((key) => document[key] === after[key])) return;
    unsubscribe();
    if (shown === notice) notify(undefined);
  });
}

export function changeViewUndoably<Panel extends PanelId>(
  panel: Panel,
  change: Partial<Views[Panel]>,
  message: string,
): void {
  const { views } = useStore.getState().document;
  changeUndoably({ views: { ...views, [panel]: { ...views[panel], ...change } } }, message);
}
