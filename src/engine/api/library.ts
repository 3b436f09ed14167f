// What the package exports. Every name here is a promise, so the surface stays small; docs/library.md describes it.
export { check } from './check';
export type { CheckOptions, CheckResult } from './check';
export { DEFAULT_RELEASE, RELEASE_IDS, SCALE_READINGS } from './constants';
export { expand } from './expand';
export type { ExpandOptions, Expansion } from './expand';
export type { OptFlags } from './flags';
export { FORMAT_NAMES, ROUNDING_MODES, decode, round } from './numbers';
export type { Rounded, RoundingMode } from './numbers';
export { OptionError } from './options';
export type { Problem } from './problems';
export { run } from './run';
export type { FunctionRun, ResultValue, RunOptions, RunResult } from './run';
export type { ReleaseId, ScaleReading } from '../opdef';
