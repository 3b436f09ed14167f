export { tensorOf } from './encodings';
export * from './file';
export * from './plain';
export { DataError, memorySource } from './source';
export type { ByteSource } from './source';
export { parseNumbers } from './text';
export * from './write';
