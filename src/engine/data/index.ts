export { tensorOf } from './encodings';
export * from './file';
export * from './plain';
export { READINGS, isReading, otherReading } from './readings';
export type { Doubt, Expected, DataReading } from './readings';
export { DataError, memorySource } from './source';
export type { ByteSource } from './source';
export { parseNumbers } from './text';
export * from './write';
