// The one script of the workers that need the whole engine, so that it is downloaded once. A worker's name is its job.
import { expose } from 'comlink';
import { checkApi } from './jobs/check';
import { longWorkApi } from './jobs/long-work';
import { runApi } from './jobs/run';
import { scalingApi } from './jobs/scaling';
import { targetApi } from './jobs/target';
import { tosaFileApi } from './jobs/tosa-file';

const JOBS = {
  check: checkApi,
  run: runApi,
  longWork: longWorkApi,
  scaling: scalingApi,
  target: targetApi,
  tosaFile: tosaFileApi,
};
export type EngineJob = keyof typeof JOBS;

expose(JOBS[self.name as EngineJob]);
