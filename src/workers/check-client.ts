import type { CheckApi } from './jobs/check';
import { RestartableWorker } from './restartable';
import { spawnEngine } from './spawn-engine';

/** How long work for an older text may go on before its worker is restarted. */
export const CHECK_PATIENCE_MS = 3000;

export const checkWorker = new RestartableWorker<CheckApi>(() => spawnEngine('check'));

/** Fitting every op to the values at hand takes long enough to hold up the next keystroke's diagnostics. */
export const completionWorker = new RestartableWorker<CheckApi>(() => spawnEngine('check'));
