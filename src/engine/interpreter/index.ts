export * from './budget';
export * from './functions';
export * from './interpreter';
export * from './liveness';
export * from './shapes';
