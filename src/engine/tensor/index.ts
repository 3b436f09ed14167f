export type { Accumulator, Factors } from './accumulator';
export * from './indexing';
export type * from './numerics';
export * from './print';
export * from './read';
export * from './stored-numerics';
export * from './tensor';
