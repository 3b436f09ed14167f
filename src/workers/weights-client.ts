import type { Remote } from 'comlink';
import { RestartableWorker } from './restartable';
import type { WeightsApi } from './weights.worker';

/** Each job has a worker of its own, whose end frees at once the gigabyte that it may have read. */
export async function inWeightsWorker<Result>(job: (remote: Remote<WeightsApi>) => Promise<Result>): Promise<Result> {
  const worker = new RestartableWorker<WeightsApi>(
    () => new Worker(new URL('./weights.worker.ts', import.meta.url), { type: 'module' }),
  );
  try {
    return await worker.call(job);
  } finally {
    worker.cancel();
  }
}
