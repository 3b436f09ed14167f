import { RestartableWorker } from './restartable';
import type { TargetApi } from './target.worker';
import { spawnEngine } from './spawn-engine';

export const targetWorker = new RestartableWorker<TargetApi>(() => spawnEngine('target'));
