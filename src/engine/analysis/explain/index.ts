export * from './explain';
export * from './handover';
export type * from './operands';
export * from './replay';
export type * from './run-view';
export type * from './steps';
export { isCopy } from './trace';
