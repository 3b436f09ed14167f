// Reads text and never runs it, so that no run can cost the editor its diagnostics.
import { expose } from 'comlink';
import { describeReleases, describeTarget, inspect, verdicts } from '../engine/api';

const api = { describeReleases, describeTarget, inspect, verdicts };
export type CheckApi = typeof api;
expose(api);
