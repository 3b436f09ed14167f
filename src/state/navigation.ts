// Which document the page shows: that of the link, or saved work. Opening one never touches another.
import { LIMITS } from '../engine/api/constants';
import { FIRST_EXAMPLE } from '../examples';
import { createDocument } from './document';
import type { Document, DocumentSeed } from './document';
import { readDocumentFile, writeDocumentFile } from './document-file';
import { exampleFragment, fragmentAtStep, fragmentOf, readFragment } from './link/fragment';
import { listSaved, loadSaved, save } from './saved-work';
import { atStep } from './steps';
import { notify, showDocument, updateDocument, useStore } from './store';

const SAVE_DELAY_MS = 250;
/** Firefox opens no address longer than 1 MiB. */
export const LONGEST_LINK = 1_000_000;

/** The saved entry behind the present document; none for a link or an example that has not been edited. */
let savedId: string | undefined;
let pendingSave: ReturnType<typeof setTimeout> | undefined;
let visits = 0;
let isNavigating = false;

const pageAddress = (): string => location.pathname + location.search;

function saveNow(): void {
  if (pendingSave === undefined) return;
  clearTimeout(pendingSave);
  pendingSave = undefined;
  try {
    savedId = save(useStore.getState().document, savedId);
  } catch {
    notify(
      "Your work could not be saved: this browser's storage is full or blocked. Use Share to keep it as a link or a file.",
    );
  }
}

function saveAndRecord(): void {
  if (pendingSave === undefined) return;
  saveNow();
  // The link in the address bar no longer says what is on screen.
  history.replaceState({ savedId }, '', pageAddress());
}

/** Changes the document in a way that is not an edit. */
function navigate(change: () => void): void {
  isNavigating = true;
  change();
  isNavigating = false;
}

function show(document: Document, id?: string): void {
  savedId = id;
  navigate(() => showDocument(document));
  useStore.setState({ revealedSteps: [], isAuthoring: false });
}

function saveSoon(): void {
  pendingSave ??= setTimeout(saveAndRecord, SAVE_DELAY_MS);
}

function showOwnWork(preferredId?: string): void {
  try {
    const ids = listSaved().map((entry) => entry.id);
    const id = ids.find((candidate) => candidate === preferredId) ?? ids[0];
    const document = id === undefined ? undefined : loadSaved(id);
    if (document) return show(document, id);
  } catch (error) {
    notify(`Your saved work could not be opened: ${(error as Error).message}.`);
  }
  show(createDocument(FIRST_EXAMPLE.document));
}

async function followAddress(): Promise<void> {
  saveNow();
  const visit = ++visits;
  try {
    const linked = await readFragment(location.hash);
    if (visit !== visits) return;
    notify(undefined);
    if (linked) show(linked);
    else showOwnWork((history.state as { savedId?: string } | null)?.savedId);
  } catch (error) {
    if (useStore.getState().opened === 0) showOwnWork();
    notify(`This link could not be opened: ${(error as Error).message}. Your own work is untouched.`);
  }
}

/** Looking around in a link or an example is not yet work of one's own. */
const OWN_WORK = ['source', 'inputs', 'seed', 'ownFormats', 'title', 'notes', 'steps'] as const;

export function startNavigation(): void {
  useStore.subscribe(({ document }, { document: before }) => {
    if (document === before || isNavigating) return;
    if (savedId !== undefined || OWN_WORK.some((field) => document[field] !== before[field])) saveSoon();
  });
  addEventListener('pagehide', saveAndRecord);
  addEventListener('popstate', () => void followAddress());
  void followAddress();
}

async function goTo(fragment: string, state: { savedId: string } | null = null): Promise<void> {
  saveAndRecord();
  history.pushState(state, '', pageAddress() + fragment);
  await followAddress();
}

export const openExample = (id: string): void => void goTo(exampleFragment(id));
export const openLesson = (id: string): void => void goTo(`#lesson=${id}`);
export const openSaved = (id: string): void => void goTo('', { savedId: id });

/** Steps share one entry of the history, so that Back leaves the walk-through. */
export function goToStep(index: number): void {
  const { document } = useStore.getState();
  if (!document.steps[index] || index === document.step) return;
  const moved = atStep(document, index);
  navigate(() => (moved.source === document.source ? updateDocument(moved) : showDocument(moved)));
  if (savedId !== undefined) saveSoon();
  else if (location.hash) history.replaceState(null, '', pageAddress() + fragmentAtStep(location.hash, index));
}

/** Opens a program that a panel wrote, keeping the panels' settings. Back returns to the present one. */
export function openProgram(seed: DocumentSeed): void {
  const { views, ownFormats, panel } = useStore.getState().document;
  void fragmentOf(createDocument({ ownFormats, panel, ...seed, views: { ...views, ...seed.views } })).then(goTo);
}

/** Opens a document file or MLIR text as new work. Back returns to the present document. */
export async function openFile(file: File): Promise<void> {
  try {
    const document = await readDocumentFile(file);
    saveAndRecord();
    visits++;
    history.pushState(null, '', pageAddress());
    notify(undefined);
    show(document);
    saveSoon();
  } catch (error) {
    notify(`${file.name} could not be opened: ${(error as Error).message}. Your own work is untouched.`);
  }
}

/** A link to the present view, unless it is too large. It also goes into the address bar, until the next change. */
export async function permalink(): Promise<string | undefined> {
  saveAndRecord();
  const { document } = useStore.getState();
  // However well it compresses, a link that inflates past the limit would be refused on opening.
  if (writeDocumentFile(document).size > LIMITS.sourceLength) return undefined;
  const address = pageAddress() + (await fragmentOf(document));
  if (location.origin.length + address.length > LONGEST_LINK) return undefined;
  history.replaceState(null, '', address);
  return location.href;
}
