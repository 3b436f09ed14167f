export * from './figures';
export * from './precision';
export * from './summary';
