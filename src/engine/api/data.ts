// Tensors from files and pasted text, and back.
export {
  DataError,
  fromPlainTensor,
  isReading,
  memorySource,
  openDataFile,
  otherReading,
  toPlainTensor,
  writeNpy,
} from '../data';
export type {
  ByteSource,
  DataChoice,
  DataEntry,
  DataFile,
  DataReading,
  Expected,
  LoadedData,
  PlainTensor,
} from '../data';
