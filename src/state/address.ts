// Keeps the present entry of the tab's history true, so that Back, a reload and a copied address all lead to what is
// on screen. For saved work the entry holds its id. For anything else the address is a link to the present view.
import type { Document } from './document';
import { fragmentAtStep, linkAt } from './link/fragment';
import type { Link } from './link/fragment';
import { withRecordedFigures } from './recorded';
import { isSame } from './same';
import { editedHere } from './saved/autosave';
import { randomId } from './saved/documents';
import { ifAllowed } from './saved/journal';
import { atStep } from './steps';
import { useStore } from './store';
import { readStored, toStored } from './stored';

/** Browsers refuse to change the address many times a second. */
const REWRITE_EVERY_MS = 300;
const VIEW_PREFIX = 'narrowcast:view:';

/** What an entry of the tab's history holds. With no `savedId` and no fragment, it is the first example. */
export interface Place {
  readonly savedId?: string;
  readonly wasEditedHere?: boolean;
  /** Names the view in sessionStorage, if the entry was left before its address had caught up. */
  readonly viewId?: string;
  /** Version 1 kept the document here if storage would not take it. */
  readonly unsaved?: string;
}

/** The entry of the document on screen; none while another is being opened. */
let place: Place | undefined;
let isBehind = false;
let timer: ReturnType<typeof setTimeout> | undefined;

export const pageAddress = (): string => location.pathname + location.search;

/** Where links lead: to the public site if the build was given one, and otherwise here. */
const LINK_BASE = (import.meta.env.NARROWCAST_PUBLIC_URL as string | undefined) || location.origin + location.pathname;

export const ARE_LINKS_LOCAL = /^(?:localhost|.*\.localhost|127(?:\.\d+){3}|\[::1\])$/.test(
  new URL(LINK_BASE).hostname,
);

/** A link to a document in the full playground, unless it is too large. */
export const linkFor = (document: Document): Promise<Link | undefined> =>
  linkAt(LINK_BASE, withRecordedFigures(document));

function replace(next: Place, fragment: string): void {
  if (!isSame(next, history.state) || fragment !== location.hash)
    history.replaceState(next, '', pageAddress() + fragment);
  place = next;
}

/** A link to the present view, unless it is too large. It also goes into the address bar. */
export async function permalink(): Promise<Link | undefined> {
  const { document } = useStore.getState();
  const link = await linkFor(document);
  if (place && document === useStore.getState().document) {
    replace(place, link ? new URL(link.href).hash : '');
    isBehind = !link;
    if (link) ifAllowed(() => sessionStorage.removeItem(VIEW_PREFIX + place?.viewId));
  }
  return link;
}

function rewriteSoon(): void {
  isBehind = true;
  timer ??= setTimeout(() => {
    timer = undefined;
    if (isBehind && useStore.getState().savedId === undefined) void permalink();
  }, REWRITE_EVERY_MS);
}

function recordSaved(savedId: string): void {
  isBehind = false;
  replace({ savedId, wasEditedHere: editedHere.has(savedId) }, '');
}

function keepView(): void {
  const viewId = place?.viewId;
  if (!isBehind || viewId === undefined) return;
  const { document } = useStore.getState();
  ifAllowed(() => sessionStorage.setItem(VIEW_PREFIX + viewId, JSON.stringify(toStored(document))));
}

/** The document on screen is now that of the present entry. */
export function enterPlace(): void {
  const { savedId } = useStore.getState();
  const viewId = (history.state as Place | null)?.viewId ?? randomId();
  replace(savedId === undefined ? { viewId } : { savedId, wasEditedHere: editedHere.has(savedId) }, location.hash);
  if (ifAllowed(() => sessionStorage.getItem(VIEW_PREFIX + viewId))) rewriteSoon();
}

export function leavePlace(): void {
  keepView();
  place = undefined;
  isBehind = false;
}

/** The view that an entry was left in, if that is newer than its address. */
export function keptView({ viewId }: Place): Document | undefined {
  return ifAllowed(() => readStored(sessionStorage.getItem(VIEW_PREFIX + viewId) ?? ''));
}

function followView(document: Document, before: Document): void {
  if (location.hash.startsWith('#doc=') || isBehind) return rewriteSoon();
  // The short address of an example or a lesson outlasts a move to another value, panel or step.
  const { selection, panel, lowerPane, isEditorFolded, step } = document;
  if (step !== before.step && before.steps[step] && isSame(document, atStep(before, step)) && location.hash)
    replace(place!, fragmentAtStep(location.hash, step));
  else if (!isSame(document, { ...before, selection, panel, lowerPane, isEditorFolded })) rewriteSoon();
}

export function startAddress(): void {
  useStore.subscribe(({ document, savedId }, before) => {
    if (!place || (document === before.document && savedId === before.savedId)) return;
    // Autosave may have given the document an id since this change was announced.
    const id = useStore.getState().savedId;
    if (id !== undefined) recordSaved(id);
    else followView(document, before.document);
  });
  addEventListener('pagehide', keepView);
}
