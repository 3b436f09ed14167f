export type { Accumulator, Factors } from './accumulator';
export * from './contraction';
export * from './indexing';
export * from './loop-nest';
export type * from './numerics';
export * from './print';
export * from './read';
export * from './stored-numerics';
export * from './tensor';
