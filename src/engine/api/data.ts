// Tensors from files and pasted text, and back.
export { DataError, fromPlainTensor, memorySource, openDataFile, toPlainTensor, writeNpy } from '../data';
export type { ByteSource, DataChoice, DataEntry, PlainTensor } from '../data';
