import type { TosaFileApi } from './jobs/tosa-file';
import { RestartableWorker } from './restartable';
import { spawnEngine } from './spawn-engine';

/** Each file has a worker of its own, whose end frees what it has read. */
export function openInWorker(file: File): ReturnType<TosaFileApi['open']> {
  const worker = new RestartableWorker<TosaFileApi>(() => spawnEngine('tosaFile'));
  return worker.call((remote) => remote.open(file)).finally(() => worker.cancel());
}
