// Measures those tensors of a checkpoint that no other thread has taken.
import { parentPort, workerData } from 'node:worker_threads';
import type { TensorRow } from '../engine/api';
import { Checkpoint } from '../engine/api/checkpoint';
import { withSource } from './data-files';

export interface ThreadTask {
  readonly file: string;
  readonly formats: readonly string[];
  /** Shared, with a flag for each tensor. */
  readonly taken: Int32Array;
}

export type ThreadMessage = { readonly share: number } | { readonly place: number; readonly row: TensorRow };

const { file, formats, taken } = workerData as ThreadTask;
const post = (message: ThreadMessage): void => parentPort!.postMessage(message);

await withSource(file, async (source) => {
  let place = 0;
  const claims = (next: number): boolean => Atomics.exchange(taken, (place = next), 1) === 0;
  for await (const row of (await Checkpoint.open([source])).measure(formats, [], (share) => post({ share }), claims))
    post({ place, row });
});
