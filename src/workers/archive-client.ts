import type { ArchiveApi } from './archive.worker';
import { RestartableWorker } from './restartable';

export const archiveWorker = new RestartableWorker<ArchiveApi>(
  () => new Worker(new URL('./archive.worker.ts', import.meta.url), { type: 'module' }),
);
