export * from './diagnosis';
export { measure } from './figures';
export type { CompareRow } from './figures';
export * from './inspect';
export * from './notes';
export type * from './options';
export * from './program';
export * from './ranking';
