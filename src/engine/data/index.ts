export { tensorOf } from './encodings';
export * from './file';
export { DataError, memorySource } from './source';
export type { ByteSource } from './source';
export type { Progress } from './stored';
export { parseNumbers } from './text';
export * from './write';
