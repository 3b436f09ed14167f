// A zip's members as byte sources. fflate's own unzip wants the whole archive in memory and inflates members whole.
import CRC32 from 'crc-32';
import { Inflate, strFromU8 } from 'fflate';
import { DataError, readRange, viewOf } from './source';
import type { ByteSource } from './source';

export interface ZipMember {
  readonly name: string;
  open(): Promise<ByteSource>;
}

const END_SIGNATURE = 'PK\x05\x06';
const END_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const ENTRY_SIGNATURE = 0x02014b50;
const ENTRY_BYTES = 46;
const LOCAL_HEADER_BYTES = 30;
const LONGEST_DIRECTORY = 16 * 2 ** 20;
/** In place of a size or offset that the zip64 records give. */
const SEE_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
/** Deflate expands about a thousandfold at most, so one step yields 16 MB at most. */
const INFLATE_STEP = 2 ** 14;
/** Small, so that reading a header inflates little of the data behind it. */
const LEAST_STEP = 64;
const CHECKED_STEP = 2 ** 22;

const damaged = (): DataError => new DataError('the .npz is damaged');
const getSize = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

function part(source: ByteSource, start: number, size: number): ByteSource {
  return { size, read: (offset, length) => readRange(source, start + offset, length, 'an array') };
}

/** Inflates no further than what is asked for, and keeps only the latest step. */
function inflated(packed: ByteSource, size: number): ByteSource {
  let [consumed, stepStart] = [0, 0];
  let step: Uint8Array = new Uint8Array();
  let inflater: Inflate | undefined;
  const advance = async (length: number): Promise<void> => {
    const input = await packed.read(consumed, Math.min(length, packed.size - consumed));
    if (input.length === 0) throw new DataError('the .npz is truncated: an array ends early');
    consumed += input.length;
    inflater ??= new Inflate((output) => {
      stepStart += step.length;
      step = output;
    });
    try {
      inflater.push(input);
    } catch {
      throw damaged();
    }
  };
  return {
    size,
    async read(offset, length) {
      if (offset < stepStart) [consumed, stepStart, step, inflater] = [0, 0, new Uint8Array(), undefined];
      const bytes = new Uint8Array(length);
      for (let done = 0; done < length;) {
        const available = step.subarray(offset + done - stepStart, offset + length - stepStart);
        bytes.set(available, done);
        done += available.length;
        if (done < length) await advance(Math.min(INFLATE_STEP, LEAST_STEP + length));
      }
      return bytes;
    },
  };
}

/** Sums the bytes as they are read in order, so that checking an array costs no second pass. */
function checksummed(member: ByteSource, expected: number): ByteSource {
  let [summed, checksum] = [0, 0];
  const read: ByteSource['read'] = async (offset, length) => {
    const bytes = await member.read(offset, length);
    if (offset <= summed && summed < offset + bytes.length) {
      checksum = CRC32.buf(bytes.subarray(summed - offset), checksum);
      summed = offset + bytes.length;
    }
    return bytes;
  };
  return {
    size: member.size,
    read,
    async verify() {
      for (let at = summed; at < member.size; at += CHECKED_STEP)
        await read(at, Math.min(CHECKED_STEP, member.size - at));
      if (checksum !== expected) throw new DataError('the .npz is damaged: the array does not match its checksum');
    },
  };
}

async function readDirectory(source: ByteSource): Promise<Uint8Array> {
  const tailLength = Math.min(source.size, END_BYTES + LONGEST_COMMENT);
  const tail = await readRange(source, source.size - tailLength, tailLength, 'the directory');
  const end = strFromU8(tail, true).lastIndexOf(END_SIGNATURE, tailLength - END_BYTES);
  if (end < 0) throw new DataError('the .npz is truncated: the directory at its end is missing');
  let [length, offset] = [viewOf(tail).getUint32(end + 12, true), viewOf(tail).getUint32(end + 16, true)];
  if (offset === SEE_ZIP64) {
    const record = viewOf(await readRange(source, getSize(viewOf(tail), end - 12), 56, 'the directory'));
    [length, offset] = [getSize(record, 40), getSize(record, 48)];
  }
  if (length > LONGEST_DIRECTORY) throw new DataError(`the directory is past the limit of ${LONGEST_DIRECTORY} bytes`);
  return readRange(source, offset, length, 'the directory');
}

/** The inflated size, the stored size and the offset of the entry at `at`. */
function placeOf(view: DataView, at: number, extraStart: number): number[] {
  let next = extraStart;
  return [24, 20, 42].map((field) => {
    const value = view.getUint32(at + field, true);
    if (value !== SEE_ZIP64) return value;
    if (next === extraStart) {
      while (view.getUint16(next, true) !== 1) next += 4 + view.getUint16(next + 2, true);
      next += 4;
    }
    next += 8;
    return getSize(view, next - 8);
  });
}

function parseDirectory(source: ByteSource, directory: Uint8Array): ZipMember[] {
  const view = viewOf(directory);
  const members: ZipMember[] = [];
  for (let at = 0; at < directory.length;) {
    if (view.getUint32(at, true) !== ENTRY_SIGNATURE) throw damaged();
    const isEncrypted = (view.getUint16(at + 8, true) & 1) !== 0;
    const method = view.getUint16(at + 10, true);
    const checksum = view.getInt32(at + 16, true);
    const nameEnd = at + ENTRY_BYTES + view.getUint16(at + 28, true);
    const [size = 0, storedSize = 0, offset = 0] = placeOf(view, at, nameEnd);
    members.push({
      name: strFromU8(directory.subarray(at + ENTRY_BYTES, nameEnd)),
      async open() {
        if (isEncrypted || (method !== STORED && method !== DEFLATED)) {
          throw new DataError('it is encrypted or compressed in a way that numpy does not use');
        }
        const local = viewOf(await readRange(source, offset, LOCAL_HEADER_BYTES, 'an array'));
        const start = offset + LOCAL_HEADER_BYTES + local.getUint16(26, true) + local.getUint16(28, true);
        const stored = part(source, start, storedSize);
        return checksummed(method === STORED ? stored : inflated(stored, size), checksum);
      },
    });
    at = nameEnd + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  return members;
}

export async function listZip(source: ByteSource): Promise<ZipMember[]> {
  try {
    return parseDirectory(source, await readDirectory(source));
  } catch (error) {
    // A DataView throws this when a record points past the directory.
    throw error instanceof RangeError ? damaged() : error;
  }
}
