export * from './arguments';
export * from './budget';
export * from './functions';
export * from './interpreter';
export { concreteType, declaredShape } from './shapes';
