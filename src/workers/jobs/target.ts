// Reads a text once for each release, which must not hold up the editor's diagnostics.
import { compareReleases, minimalProgram, reportOnTarget, supportMatrix } from '../../engine/api';

export const targetApi = { compareReleases, minimalProgram, reportOnTarget, supportMatrix };
export type TargetApi = typeof targetApi;
