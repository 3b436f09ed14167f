export * from './figures';
export { isComparable, isDiscrete } from './reference';
export type { Reference } from './reference';
export * from './trace';
