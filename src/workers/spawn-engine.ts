import type { EngineJob } from './engine.worker';

export const spawnEngine = (job: EngineJob): Worker =>
  new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name: job });
