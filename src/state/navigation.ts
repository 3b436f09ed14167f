// Which document the page shows: that of the link, or saved work. Opening one never touches another.
import { DEFAULT_RELEASE, runSettingsOf } from '../engine/api/constants';
import { FIRST_EXAMPLE } from '../examples';
import { checkWorker } from '../workers/check-client';
import { pageAddress, saveAndRecord, savePending, saveSoon, startAutosave, withoutSaving } from './autosave';
import type { Place } from './autosave';
import { createDocument } from './document';
import type { Document, DocumentSeed } from './document';
import { readDocumentFile } from './document-file';
import { IS_EMBEDDED } from './embed';
import { exampleFragment, fragmentAtStep, fragmentOf, linkAt, readFragment } from './link/fragment';
import { programOf } from './pipeline';
import { listSaved, loadSaved, presentIdOf } from './saved-work';
import { atStep } from './steps';
import { notify, showDocument, updateDocument, useStore } from './store';
import { UnreadableError, readStored } from './stored';

let visits = 0;

function show(document: Document, { savedId, unsaved }: Place = {}): void {
  withoutSaving(() => showDocument(document));
  useStore.setState({ savedId, isUnsaved: unsaved !== undefined, revealedSteps: [], isAuthoring: false });
}

/** The saved work that `choose` names, if there is any and it can be read. */
function showSaved(choose: () => string | undefined): boolean {
  if (IS_EMBEDDED) return false;
  try {
    const savedId = choose();
    const document = savedId === undefined ? undefined : loadSaved(savedId);
    if (document) show(document, { savedId });
    return document !== undefined;
  } catch (error) {
    const cause = error instanceof UnreadableError ? error.message : "this browser's storage is blocked";
    notify(`Your saved work could not be opened: ${cause}.`);
    return false;
  }
}

function showNewestWork(): void {
  if (!showSaved(() => listSaved()[0]?.id)) show(createDocument(FIRST_EXAMPLE.document));
}

async function followAddress(): Promise<void> {
  savePending();
  const visit = ++visits;
  const place = history.state as Place | null;
  notify(undefined);
  try {
    if (place?.unsaved !== undefined) return show(readStored(place.unsaved), place);
    if (showSaved(() => place?.savedId && presentIdOf(place.savedId))) return;
    const linked = await readFragment(location.hash);
    if (visit !== visits) return;
    if (linked) return show(linked);
    if (place && place.savedId === undefined) return show(createDocument(FIRST_EXAMPLE.document));
    showNewestWork();
    history.replaceState({ savedId: useStore.getState().savedId } satisfies Place, '');
  } catch (error) {
    if (useStore.getState().opened === 0) showNewestWork();
    notify(`This link could not be opened: ${(error as Error).message}. Your own work is untouched.`);
  }
}

export function startNavigation(): void {
  startAutosave();
  addEventListener('popstate', () => void followAddress());
  void followAddress();
}

async function goTo(fragment: string, place: Place | null = null): Promise<void> {
  saveAndRecord();
  history.pushState(place, '', pageAddress() + fragment);
  await followAddress();
}

export const openExample = (id: string): void => void goTo(exampleFragment(id));
export const openLesson = (id: string): void => void goTo(`#lesson=${id}`);
export const openSaved = (id: string): void => void goTo('', { savedId: id });

/** Steps share one entry of the history, so that Back leaves the walk-through. */
export function goToStep(index: number): void {
  const { document, savedId, isUnsaved } = useStore.getState();
  if (!document.steps[index] || index === document.step) return;
  const moved = atStep(document, index);
  withoutSaving(() => (moved.source === document.source ? updateDocument(moved) : showDocument(moved)));
  if (savedId !== undefined || isUnsaved) saveSoon();
  else if (location.hash) history.replaceState(null, '', pageAddress() + fragmentAtStep(location.hash, index));
}

async function documentAround(seed: DocumentSeed): Promise<Document> {
  const { document } = useStore.getState();
  const { views, ownFormats, panel, target } = document;
  const kept = { ...runSettingsOf(document), target, ownFormats, panel };
  const wanted = createDocument({ ...kept, ...seed, views: { ...views, ...seed.views } });
  const { problems } = await checkWorker.call((remote) =>
    remote.inspect({ ...programOf(wanted), target: { kind: 'none' } }),
  );
  if (problems.length === 0 || wanted.release === DEFAULT_RELEASE) return wanted;
  const remark = `// ${wanted.release} cannot read this program, so it is opened in ${DEFAULT_RELEASE}.\n`;
  return { ...wanted, source: remark + wanted.source, release: DEFAULT_RELEASE };
}

/** Opens a program that a panel wrote, keeping every setting that `seed` does not give. Back returns to the present one. */
export function openProgram(seed: DocumentSeed): void {
  documentAround(seed)
    .then(fragmentOf)
    .then(goTo)
    .catch((error: Error) => notify(`The program could not be opened: ${error.message}.`));
}

/** Back returns to the present document. */
export function openAsNewWork(document: Document): void {
  saveAndRecord();
  visits++;
  history.pushState(null, '', pageAddress());
  notify(undefined);
  show(document);
  saveSoon();
  saveAndRecord();
}

/** Opens a document file or MLIR text. */
export async function openFile(file: File): Promise<void> {
  try {
    openAsNewWork(await readDocumentFile(file));
  } catch (error) {
    notify(`${file.name} could not be opened: ${(error as Error).message}. Your own work is untouched.`);
  }
}

/** For when the present document has been deleted. */
export function leaveDocument(): void {
  history.replaceState(null, '', pageAddress());
  void followAddress();
}

/** A link to a document in the full playground, unless it is too large. */
export const linkTo = (document: Document): Promise<string | undefined> =>
  linkAt(location.origin + location.pathname, document);

/** A link to the present view, unless it is too large. It also goes into the address bar, until the next change. */
export async function permalink(): Promise<string | undefined> {
  saveAndRecord();
  const { document, savedId } = useStore.getState();
  const link = await linkTo(document);
  // Only work that this entry already leads to is opened in place of the link.
  const place: unknown = savedId === undefined ? null : history.state;
  if (link !== undefined) history.replaceState(place, '', pageAddress() + new URL(link).hash);
  return link;
}
