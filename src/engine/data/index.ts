export { tensorOf } from './encodings';
export * from './file';
export { DataError, memorySource } from './source';
export type { ByteSource } from './source';
export { parseNumbers } from './text';
export * from './write';
