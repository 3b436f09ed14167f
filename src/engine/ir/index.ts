export * from './accessors';
export type * from './attributes';
export * from './codes';
export * from './diagnostics';
export * from './float-literal';
export * from './lifted';
export * from './limits';
export * from './operation';
export * from './types';
