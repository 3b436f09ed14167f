// Reads a text once for each release, which must not hold up the editor's diagnostics.
import { expose } from 'comlink';
import { compareReleases, minimalProgram, reportOnTarget, supportMatrix } from '../engine/api';

const api = { compareReleases, minimalProgram, reportOnTarget, supportMatrix };
export type TargetApi = typeof api;
expose(api);
