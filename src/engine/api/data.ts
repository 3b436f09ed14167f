// Tensors from files and pasted text, and back.
export { DataError, memorySource, openDataFile, parseNumbers, writeCsv, writeNpy } from '../data';
export type { ByteSource, DataChoice, DataEntry, DataFile, LoadedData, Progress } from '../data';
