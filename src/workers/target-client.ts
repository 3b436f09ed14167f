import { RestartableWorker } from './restartable';
import type { TargetApi } from './jobs/target';
import { spawnEngine } from './spawn-engine';

export const targetWorker = new RestartableWorker<TargetApi>(() => spawnEngine('target'));
