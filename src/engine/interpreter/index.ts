export * from './arguments';
export * from './budget';
export * from './choose-shapes';
export * from './functions';
export * from './interpreter';
export * from './needs';
export type { Shapes, Stage } from './rehearsal';
export { concreteType, declaredShape, isOpen, smallShape } from './shapes';
export { usesOfArguments } from './uses';
