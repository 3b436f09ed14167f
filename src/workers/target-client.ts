import { RestartableWorker } from './restartable';
import type { TargetApi } from './target.worker';

export const targetWorker = new RestartableWorker<TargetApi>(
  () => new Worker(new URL('./target.worker.ts', import.meta.url), { type: 'module' }),
);
