export * from './expectations';
export * from './lines';
export * from './run-line';
export * from './splits';
