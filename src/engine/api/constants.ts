// The few run-time values that the UI thread needs. Importing them from here keeps the engine out of its bundle.
export { describeOlder } from '../compile/older/wording';
export { referencesIn, sizeRefusal } from '../ir/lifted';
export { LIMITS } from '../ir/limits';
export { MOST_TOSA_FILE_BYTES, describeModelFile, isTosaFile } from '../ir/model-files';
export { elementCount } from '../ir/types';
export { applyEdits } from '../language/edits';
export { SCALE_READINGS } from '../opdef/evaluation';
export { DEFAULT_RELEASE, RELEASE_IDS } from '../opdef/release';
export { TOSA_LEVELS, TOSA_VERSIONS } from '../opdef/target';
export { DEFAULT_RUN_SETTINGS, SETTING_TITLES, runSettingsOf } from '../run/settings';
export { describeStandIns, listSome, standInsAmong } from '../run/weights/names';
export { coordinatesOf, indexOf } from '../tensor/indexing';
export { KERNEL_KINDS, SCALE_FORMAT_OF_KERNEL, sortRows } from '../analysis/compare/options';
export {
  FLOAT_SCALE_RULES,
  LARGEST_BLOCK,
  MOST_TILE_ROWS,
  NF4_NAME,
  USUAL_ROWS,
  ROUNDING_TITLES,
  RULE_TITLES,
  WIDEST_ELEMENT,
  ownRowIds,
} from '../tensor/quantize/choices';
export { differsInReading, isMeasured, summarizeError } from '../analysis/precision/summary';
export { DEFAULT_DIFF_RULES, DIFFERENCE_KINDS, DIFF_MODES } from '../analysis/diff/verdict';
export * from '../analysis/diff/wording';
export { describeProgress } from '../run/progress';
export type { Progress } from '../run/progress';
export { commentsOf } from '../analysis/export/comments';
export * from '../analysis/compare/diagnosis/wording';
export * from '../analysis/sums/wording';
export * from '../run/plan/plan';
export * from '../analysis/export/tables';
export * from '../analysis/model/wording';
export * from '../analysis/checkpoint/wording';
