export { additionAt } from './additions';
export type { AdditionView } from './additions';
export * from './explain';
export * from './forwarding';
export type * from './operands';
export * from './replay';
export * from './run-view';
export type * from './steps';
export { isCopy } from './trace';
