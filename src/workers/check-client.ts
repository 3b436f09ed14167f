import type { CheckApi } from './check.worker';
import { RestartableWorker } from './restartable';

export const checkWorker = new RestartableWorker<CheckApi>(
  () => new Worker(new URL('./check.worker.ts', import.meta.url), { type: 'module' }),
);
