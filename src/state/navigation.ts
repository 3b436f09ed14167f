// Which document the page shows: that of the link, or saved work. Opening one never touches another.
import { DEFAULT_RELEASE, runSettingsOf } from '../engine/api/constants';
import { FIRST_EXAMPLE } from '../examples';
import { checkWorker } from '../workers/check-client';
import { constantsIn, isMissing } from '../workers/data-by-hash';
import { enterPlace, leavePlace, linkFor, pageAddress, startAddress, keptView } from './address';
import type { Place } from './address';
import { findData } from './data-store';
import { createDocument } from './document';
import type { Document, DocumentSeed } from './document';
import { readDocumentFile } from './document-file';
import { IS_EMBEDDED } from './embed';
import { exampleFragment, readFragment } from './link/fragment';
import { programOf } from './pipeline';
import { adopt, editedHere, saveAsNew, startAutosave } from './saved/autosave';
import { causeOf, listDocuments, loadDocument } from './saved/documents';
import type { Version } from './saved/documents';
import { lastingId } from './saved/journal';
import { atStep } from './steps';
import { announce, notify, showDocument, updateDocument, useStore } from './store';
import { readStored } from './stored';
import { isWeightsFile, takeWeights } from './weights';

let visits = 0;

/** Counts the times that the page has set out to open a document. */
export const visitCount = (): number => visits;

interface Opening {
  readonly document: Document;
  readonly saved?: Version;
}

function show({ document, saved }: Opening): void {
  adopt(saved, () => showDocument(document));
  useStore.setState({ revealedSteps: [], isAuthoring: false });
}

/** The saved work of this id, if there is any and it can be read. */
async function savedWork(id: string | undefined): Promise<Opening | undefined> {
  if (id === undefined || IS_EMBEDDED) return undefined;
  try {
    const saved = await loadDocument(id);
    return saved && { document: saved.document, saved };
  } catch (error) {
    notify(`Your saved work could not be opened: ${causeOf(error)}.`);
    return undefined;
  }
}

const firstExample = (): Opening => ({ document: createDocument(FIRST_EXAMPLE.document) });

async function newestWork(): Promise<Opening> {
  const newest = IS_EMBEDDED ? undefined : (await listDocuments()).entries[0];
  return (await savedWork(newest?.id)) ?? firstExample();
}

async function openingAt(place: Place | null, fragment: string): Promise<Opening> {
  if (place?.unsaved !== undefined) return { document: readStored(place.unsaved) };
  const savedId = place?.savedId && lastingId(place.savedId);
  const saved = await savedWork(savedId);
  if (saved) return saved;
  // The link is read even if a newer view was kept, since it carries the data.
  const linked = await readFragment(fragment);
  const document = (place && keptView(place)) ?? linked;
  if (document) return { document };
  return place && savedId === undefined ? firstExample() : newestWork();
}

async function followAddress(): Promise<void> {
  leavePlace();
  const visit = ++visits;
  const place = history.state as Place | null;
  notify(undefined);
  const opening = await openingAt(place, location.hash).catch((error: unknown) => {
    if (visit === visits)
      notify(`This link could not be opened: ${(error as Error).message}. Your own work is untouched.`);
    return useStore.getState().opened === 0 ? newestWork() : undefined;
  });
  if (opening) await findData(opening.document);
  if (visit !== visits) return;
  if (opening) show(opening);
  if (place?.unsaved !== undefined) saveAsNew();
  enterPlace();
}

export function startNavigation(): void {
  if (!IS_EMBEDDED) {
    // A duplicated tab inherits the history too, but has edited nothing.
    const { savedId, wasEditedHere } = (history.state ?? {}) as Place;
    const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (savedId && wasEditedHere && arrival?.type === 'reload') editedHere.add(savedId);
    startAutosave();
    startAddress();
  }
  addEventListener('popstate', () => void followAddress());
  void followAddress();
}

function goTo(fragment: string, place: Place | null = null): void {
  history.pushState(place, '', pageAddress() + fragment);
  void followAddress();
}

export const openExample = (id: string): void => goTo(exampleFragment(id));
export const openLesson = (id: string): void => goTo(`#lesson=${id}`);

/** The part of a link that says what to show, whichever site made it. Chats wrap a link in brackets, or break it. */
export function fragmentIn(text: string): string | undefined {
  return /^<?(?:[a-z]+:\/\/[^#]*)?(#(?:doc|src|example|lesson)=.*?)>?$/i.exec(text.replace(/\s+/g, ''))?.[1];
}

export const openFragment = (fragment: string): void => goTo(fragment);

export function openSaved(savedId: string): void {
  if (savedId !== useStore.getState().savedId) goTo('', { savedId });
}

/** Steps share one entry of the history, so that Back leaves the walk-through. */
export function goToStep(index: number): void {
  const { document } = useStore.getState();
  if (!document.steps[index] || index === document.step) return;
  const moved = atStep(document, index);
  if (moved.source === document.source) updateDocument(moved);
  else showDocument(moved);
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
  const visit = ++visits;
  documentAround(seed)
    .then(async (document) => {
      const link = await linkFor(document);
      if (visit !== visits) return;
      if (link) goTo(new URL(link.href).hash);
      else openAsNewWork(document);
    })
    .catch((error: Error) => notify(`The program could not be opened: ${error.message}.`));
}

/** Back returns to the present document. */
export function openAsNewWork(document: Document): void {
  leavePlace();
  visits++;
  history.pushState(null, '', pageAddress());
  notify(undefined);
  show({ document });
  if (!IS_EMBEDDED) saveAsNew();
  enterPlace();
}

/**
 * Opens a document file or MLIR text. Weights, and the file that a link asks for, go to the present document.
 * Resolves to whether the file could be used.
 */
export async function openFile(file: File): Promise<boolean> {
  if (isWeightsFile(file)) return takeWeights(file);
  try {
    const awaited = constantsIn(useStore.getState().document.source).filter(isMissing);
    const document = await readDocumentFile(file);
    const isAsked = awaited.length > 0 && !/\.(?:json|zip)$/i.test(file.name);
    if (isAsked && !awaited.some(isMissing)) {
      announce(`${file.name} has this document's constants.`);
      return true;
    }
    await findData(document);
    openAsNewWork(document);
    if (isAsked) notify(`${file.name} lacks constants that the last document needs, so it was opened by itself.`);
    return true;
  } catch (error) {
    notify(`${file.name} could not be opened: ${(error as Error).message}. Your own work is untouched.`);
    return false;
  }
}

/** For when the present document has been deleted. */
export function leaveDocument(): void {
  history.replaceState(null, '', pageAddress());
  void followAddress();
}
