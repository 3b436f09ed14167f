import type { CheckApi } from './jobs/check';
import { RestartableWorker } from './restartable';
import { spawnEngine } from './spawn-engine';

export const checkWorker = new RestartableWorker<CheckApi>(() => spawnEngine('check'));
