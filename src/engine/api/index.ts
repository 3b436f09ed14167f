export type { ReleaseId, ScaleReading, Target, ValidationOptions } from '../opdef';
export type { Position, Range } from '../syntax/lit';
export { EvaluationError } from '../tensor';
export * from './catalog';
export * from './check';
export * from './compare';
export * from './constants';
export type * from '../analysis/contrast/views';
export * from './data';
export type { BlockContents, Loss } from '../analysis/blocks';
export type { ElementAnswer, ElementQuestion } from '../analysis/element';
export type {
  AdditionView,
  Explanation,
  OperandElement,
  OperandUse,
  RoundingStep,
  TraceStep,
  SumPoint,
  SumStep,
  SumTerm,
} from '../analysis/explain';
export type { BlockMap, BlockValueSummary, BlocksAnswer } from '../analysis/blocks/selection';
export * from '../compile/flags';
export type { InputSummary, InputValues } from '../analysis/inputs';
export type * from '../run/arguments/settings';
export * from './inspect';
export * from './editor/language';
export * from './editor/language-fixes';
export { OptionError } from '../run/options';
export type { ProblemNote, Problem } from './problems';
export * from './queries';
export * from './run';
export * from './scaling';
export { Session, ValueStore } from '../run';
export type { Job, OnProgress, RunReport, RunRequest, RunSettings, ValueSummary } from '../run';
export * from './targets/target-description';
export * from './targets/target-matrix';
export * from './targets/target-report';
export * from './expand';
export * from './tosa-file';
export type { Extent, HeatGrid, Picture, Plane, PlaneQuestion } from '../analysis/heat-grid';
export type { CellWindow, ValueCell, ValueMap } from '../analysis/values';
export type { ErrorFigures, Measurement, ValuePrecision } from '../analysis/precision';
export * from './weights';
export * from './upgrade';
export type * from './diff';
export type * from '../analysis/diff/verdict';
export type * from '../analysis/sums/queries';
export type * from '../analysis/sums/diagnosis';
export type * from './gemm';
export * from './model';
export type * from './checkpoint';
