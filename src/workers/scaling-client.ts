import { RestartableWorker } from './restartable';
import type { ScalingApi } from './scaling.worker';

export const scalingWorker = new RestartableWorker<ScalingApi>(
  () => new Worker(new URL('./scaling.worker.ts', import.meta.url), { type: 'module' }),
);
