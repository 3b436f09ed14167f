// Tries inputs in a thread of its own, so that one which hangs or exhausts the heap can be named.
import { parentPort, workerData } from 'node:worker_threads';
import { trialOf } from './trials';
import type { KindName } from './trials';

export interface Job {
  readonly kind: KindName;
  readonly seed: number;
  readonly count: number;
  /** Shared with the watchdog: the index under way, and how many inputs were accepted. */
  readonly progress: Int32Array;
}

const { kind, seed, count, progress } = workerData as Job;

// The first input loads the originals, which is not to be timed.
trialOf(kind, seed, 0);
parentPort!.postMessage('ready');
for (let index = progress[0]!; index < count; index = ++progress[0]!) {
  try {
    if (await trialOf(kind, seed, index).attempt()) progress[1]!++;
  } catch (error) {
    parentPort!.postMessage({ index, cause: (error as Error).stack?.split('\n').slice(0, 5).join('\n') });
  }
}
