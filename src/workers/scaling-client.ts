import { RestartableWorker } from './restartable';
import type { ScalingApi } from './jobs/scaling';
import { spawnEngine } from './spawn-engine';

export const scalingWorker = new RestartableWorker<ScalingApi>(() => spawnEngine('scaling'));
