export { isInside } from './arguments/edits';
export { expectedFor, findArgument, fitArgument } from './arguments/fit-data';
export type * from './arguments/settings';
export * from './execute';
export * from './options';
export * from './session';
export * from './settings';
export * from './scales-read';
export * from './weights/bind';
