// The one script of the workers that need the whole engine, so that it is downloaded once. A worker's name is its job.
import { expose } from 'comlink';
import { checkApi } from './check.worker';
import { runApi } from './run.worker';
import { scalingApi } from './scaling.worker';
import { targetApi } from './target.worker';

const JOBS = { check: checkApi, run: runApi, scaling: scalingApi, target: targetApi };
export type EngineJob = keyof typeof JOBS;

expose(JOBS[self.name as EngineJob]);
