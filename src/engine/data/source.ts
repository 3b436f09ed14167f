import type { DataReading } from './readings';

/** The data is at fault. The message is for the user and names the cause. */
export class DataError extends Error {
  constructor(
    message: string,
    /** What to choose so that the read may succeed: a part of a `DataChoice`, or one of some readings. */
    readonly remedy?: 'type' | 'slice' | readonly DataReading[],
  ) {
    super(message);
  }
}

/** A file that is read in ranges, so that most of a large one is never touched. */
export interface ByteSource {
  readonly size: number;
  /** The file's name, whose ending may say what it holds. */
  readonly name?: string;
  read(offset: number, length: number): Promise<Uint8Array>;
  /** Throws a DataError if the bytes do not match a checksum that came with them. */
  verify?(): Promise<void>;
  /** The file of this name beside it, such as a shard beside its index. */
  sibling?(name: string): Promise<ByteSource | undefined>;
}

export function memorySource(bytes: Uint8Array, name?: string): ByteSource {
  const read: ByteSource['read'] = (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length));
  return { size: bytes.length, name, read };
}

export function requireBytes(source: ByteSource, end: number, what: string): void {
  if (end > source.size) {
    throw new DataError(`the file is truncated: ${what} ends at byte ${end}, but there are only ${source.size} bytes`);
  }
}

export async function readRange(source: ByteSource, offset: number, length: number, what: string): Promise<Uint8Array> {
  requireBytes(source, offset + length, what);
  const bytes = await source.read(offset, length);
  if (bytes.length < length) throw new DataError(`the file is truncated in ${what}`);
  return bytes;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const LONGEST_QUOTE = 40;

/** A tensor's name is kept whole up to this length, since its end is what tells it from others. */
const LONGEST_NAME = 120;

/** The user's own text, as a message shows it. */
export function quote(text: string): string {
  const most = /^[\w./-]+\.[\w./-]*[a-z][\w./-]*$/i.test(text) ? LONGEST_NAME : LONGEST_QUOTE;
  const printable = text.slice(0, most).replace(/\p{Cc}/gu, ' ');
  return `'${printable}${text.length > most ? '…' : ''}'`;
}
