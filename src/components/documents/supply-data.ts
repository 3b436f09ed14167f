// Finds a document's missing data in a file that the user chose. Only the very bytes that the document names will do.
import { proxy } from 'comlink';
import type { DataRef } from '../../engine/api';
import { keepData } from '../../state/data-store';
import { openFile } from '../../state/navigation';
import { notify, useStore } from '../../state/store';
import type { BroughtData } from '../../state/views/data';
import { isWeightsFile } from '../../state/weights';
import { isMissing } from '../../workers/data-by-hash';
import type { DataApi, ReadOutcome } from '../../workers/data.worker';
import { RestartableWorker } from '../../workers/restartable';

const reader = new RestartableWorker<DataApi>(
  () => new Worker(new URL('../../workers/data.worker.ts', import.meta.url), { type: 'module' }),
);

const isTensor = (piece: DataRef): piece is BroughtData => 'format' in piece;

export async function supplyData(file: File, missing: readonly DataRef[]): Promise<void> {
  // A model's own files are read as when they are dropped: the .mlir or .tosa for its constants, or else its weights.
  const isOfModel = isWeightsFile(file)
    ? useStore.getState().document.weights.some(isMissing)
    : /\.(?:mlir|tosa)$/i.test(file.name) || !missing.some(isTensor);
  if (isOfModel || /\.narrowcast.*\.(?:json|zip)$/i.test(file.name)) return void openFile(file);
  let outcome: ReadOutcome | undefined;
  notify(undefined);
  try {
    for (const { origin, format } of missing.filter(isTensor)) {
      const choice = { name: origin.split(' › ').at(-1) };
      const request = { blob: file, name: file.name, choice, expected: { format } };
      outcome = await reader.call((remote) =>
        remote.read(
          request,
          undefined,
          proxy(() => {}),
        ),
      );
      if (outcome.loaded) await keepData(outcome.loaded.tensor.bytes, origin);
    }
    if (missing.every(isMissing)) throw new Error(outcome?.problem ?? 'it holds other numbers than the link names');
  } catch (error) {
    notify(`${file.name} was not used: ${(error as Error).message}. To use it anyway, drop it where the data belongs.`);
  }
  reader.cancel();
}
