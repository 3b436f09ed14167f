// A model's large constants and weights in the page. The text and the document name them by hash.
import type { ReleaseId, StoredWeight } from '../engine/api';
import { referencesIn, sizeRefusal } from '../engine/api/constants';
import { blobsOf, constantsIn, isMissing } from '../workers/data-by-hash';
import { openInWorker } from '../workers/tosa-file-client';
import { inWeightsWorker } from '../workers/weights-client';
import { holdData } from './data-store';
import { isSame } from './same';
import { announce, notify, useStore } from './store';
import { UnreadableError } from './stored';
import { changeUndoably } from './undo';

const ANNOUNCE_AFTER_MS = 300;

/** Says what is going on, if that takes a while. */
async function announcing<Result>(text: string, work: Promise<Result>): Promise<Result> {
  const timer = setTimeout(announce, ANNOUNCE_AFTER_MS, text);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (useStore.getState().notice?.text === text) notify(undefined);
  }
}

/** The text with references in place of its large constants, whose data is then held. Throws `UnreadableError`. */
export async function liftConstants(text: File | string): Promise<string> {
  const name = typeof text === 'string' ? 'the pasted text' : text.name;
  const { source, blobs } = await announcing(
    `Reading ${name}…`,
    inWeightsWorker((remote) => remote.lift(text)),
  );
  const refusal = sizeRefusal(source);
  if (refusal !== undefined) throw new UnreadableError(refusal);
  await holdData(blobs);
  return source;
}

/** A .tosa file as MLIR, whose large constants are then held. Throws `UnreadableError`. */
export async function translateTosaFile(file: File): Promise<{ source: string; release: ReleaseId }> {
  const { blobs, ...program } = await announcing(`Reading ${file.name}…`, openInWorker(file)).catch((error: Error) =>
    Promise.reject(new UnreadableError(error.message)),
  );
  await holdData(blobs);
  return program;
}

/** The text as a file, with its large constants written back. It rejects if the data of any is missing. */
export async function fileOfSource(source: string): Promise<Blob> {
  if (referencesIn(source).length === 0) return new Blob([source]);
  const blobs = blobsOf(constantsIn(source));
  return announcing(
    'Writing the constants back…',
    inWeightsWorker((remote) => remote.restore(source, blobs)),
  );
}

export const isWeightsFile = ({ name }: File): boolean => /\.(?:safetensors|npz)$/i.test(name);

function bind(weights: readonly StoredWeight[], fileName: string): void {
  const before = useStore.getState().document.weights;
  const hashes = new Map(weights.map(({ name, sha256 }) => [name, sha256]));
  const replaced = before.filter(({ name }) => hashes.has(name));
  const changed = replaced.filter(({ name, sha256 }) => hashes.get(name) !== sha256);
  const isSameAsBound = weights.every((weight) =>
    before.some((bound) => isSame({ ...weight, origin: bound.origin }, bound)),
  );
  if (isSameAsBound) return announce(`${fileName} has this document's weights.`);
  const kept = before.filter((weight) => !replaced.includes(weight));
  const caveat = changed.some(isMissing)
    ? " They differ from those that the link names, so the results are not the sender's."
    : '';
  changeUndoably({ weights: [...kept, ...weights] }, `The weights of ${fileName} are bound by name.${caveat}`);
}

/**
 * Binds a file's tensors to the resources of their names. Those of other files stay, so a model may come in shards.
 * Resolves to whether the file could be used.
 */
export async function takeWeights(file: File): Promise<boolean> {
  const { document, opened } = useStore.getState();
  try {
    const reading = inWeightsWorker((remote) => remote.readWeights(document.source, file));
    const { weights, blobs } = await announcing(`Reading ${file.name}…`, reading);
    await holdData(blobs);
    if (useStore.getState().opened !== opened) throw new Error('another document was opened meanwhile');
    bind(weights, file.name);
    return true;
  } catch (error) {
    notify(`${file.name} could not be used as weights: ${(error as Error).message}.`);
    return false;
  }
}
