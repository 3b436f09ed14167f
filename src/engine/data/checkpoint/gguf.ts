// The header of a GGUF file. Hugging Face's reader takes only a URL or a path, and a page has neither for a dropped file.
import { strFromU8 } from 'fflate';
import { LIMITS, bytesPerCode, elementCount } from '../../ir';
import type { Shape } from '../../ir';
import { requireEncoding } from '../encodings';
import { DataError, quote, readRange, requireBytes, viewOf } from '../source';
import type { ByteSource } from '../source';
import type { Member } from '../stored';
import type { CodedArray } from './coded';
import { GGML_TYPES, unpackBlocks } from './ggml-blocks';
import type { GgmlType } from './ggml-blocks';

export const GGUF_MAGIC = 'GGUF';

const PLAIN_TYPES = new Map([
  [0, 'f32'],
  [1, 'f16'],
  [24, 'i8'],
  [25, 'i16'],
  [26, 'i32'],
  [27, 'i64'],
  [28, 'f64'],
  [30, 'bf16'],
]);
const OTHER_TYPES = new Map([
  [6, 'Q5_0'],
  [7, 'Q5_1'],
  [10, 'Q2_K'],
  [11, 'Q3_K'],
  [13, 'Q5_K'],
  [20, 'IQ4_NL'],
  [23, 'IQ4_XS'],
]);

/** The sizes of the metadata's value types, by their numbers. */
const VALUE_BYTES = [1, 1, 2, 2, 4, 4, 4, 1, undefined, undefined, 8, 8, 8];
const [UINT32, STRING, ARRAY] = [4, 8, 9];
const USUAL_ALIGNMENT = 32;
/** A tokenizer makes a header some megabytes long. It is read again, longer, until it ends. */
const [FIRST_READ, LONGEST_HEADER] = [2 ** 20, 2 ** 28];

class PastTheEnd extends Error {}

class Cursor {
  at = GGUF_MAGIC.length;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }

  /** Gives the place from which it moved. */
  private skip(length: number): number {
    if (this.at + length > this.bytes.length) throw new PastTheEnd();
    return (this.at += length) - length;
  }

  word(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  long(): number {
    return this.word() + 2 ** 32 * this.word();
  }

  text(): string {
    return strFromU8(this.bytes.subarray(this.skip(this.long()), this.at));
  }

  skipValues(type: number, count: number, depth = 0): void {
    const size = VALUE_BYTES[type];
    if (size !== undefined) return void this.skip(size * count);
    if ((type !== STRING && type !== ARRAY) || depth > LIMITS.nesting)
      throw new DataError(`the GGUF header is damaged: it has a value of type ${type}`);
    for (let i = 0; i < count; i++) {
      if (type === STRING) this.skip(this.long());
      else this.skipValues(this.word(), this.long(), depth + 1);
    }
  }
}

interface TensorInfo {
  readonly name: string;
  readonly shape: Shape;
  readonly type: number;
  readonly offset: number;
}

function parseHeader(cursor: Cursor): TensorInfo[] {
  const version = cursor.word();
  if (version !== 2 && version !== 3)
    throw new DataError(
      version >= 2 ** 24 ? 'big-endian GGUF cannot be read' : `GGUF version ${version} cannot be read`,
    );
  const [tensorCount, keyCount] = [cursor.long(), cursor.long()];
  let alignment = USUAL_ALIGNMENT;
  for (let i = 0; i < keyCount; i++) {
    const [key, type] = [cursor.text(), cursor.word()];
    if (key === 'general.alignment' && type === UINT32) alignment = cursor.word() || alignment;
    else cursor.skipValues(type, 1);
  }
  const infos: TensorInfo[] = [];
  while (infos.length < tensorCount) {
    const [name, rank] = [cursor.text(), cursor.word()];
    if (rank > LIMITS.dataRank) throw new DataError(`the GGUF header is damaged: it gives ${quote(name)} ${rank} axes`);
    // GGML lists the fastest axis first.
    const shape = Array.from({ length: rank }, () => cursor.long()).toReversed();
    infos.push({ name, shape, type: cursor.word(), offset: cursor.long() });
  }
  const start = Math.ceil(cursor.at / alignment) * alignment;
  return infos.map((info) => ({ ...info, offset: start + info.offset }));
}

async function readHeader(source: ByteSource): Promise<TensorInfo[]> {
  for (let length = FIRST_READ; length <= LONGEST_HEADER; length *= 4) {
    try {
      return parseHeader(new Cursor(await readRange(source, 0, Math.min(length, source.size), 'the header')));
    } catch (error) {
      if (!(error instanceof PastTheEnd)) throw error;
      if (length >= source.size) throw new DataError('the file is truncated or damaged: its GGUF header does not end');
    }
  }
  throw new DataError(`the GGUF header is past the limit of ${LONGEST_HEADER / 2 ** 20} MB`);
}

function codedArrayOf(source: ByteSource, { name, shape, offset }: TensorInfo, type: GgmlType): CodedArray {
  const rowLength = shape.at(-1) ?? 1;
  if (rowLength % type.length !== 0 || elementCount(shape) === 0)
    throw new DataError(`its rows of ${rowLength} are no whole blocks of ${type.name}`);
  const bytesOf = (count: number): number => (count / type.length) * type.bytes;
  requireBytes(source, offset + bytesOf(elementCount(shape)), `the tensor ${quote(name)}`);
  const { element, scaleFormat, blockLength, makers } = type;
  return {
    title: `${type.name} (GGUF)`,
    shape,
    element,
    values: type.values(),
    scaleFormat,
    rowLength,
    blockLength,
    blockRows: 1,
    storedBytes: bytesOf(elementCount(shape)),
    makers,
    scaleRowOf: (row) => row,
    readRows: async (first, count) =>
      unpackBlocks(
        type,
        await readRange(source, offset + bytesOf(first * rowLength), bytesOf(count * rowLength), 'the data'),
      ),
  };
}

function memberOf(source: ByteSource, info: TensorInfo): Member {
  const { name, shape, type, offset } = info;
  const [blocks, plainName] = [GGML_TYPES.get(type), PLAIN_TYPES.get(type)];
  const open: Member['open'] = () => {
    if (plainName === undefined)
      throw new DataError(
        `it holds codes of the GGML type ${OTHER_TYPES.get(type) ?? type}, whose layout Narrowcast does not know`,
      );
    const encoding = requireEncoding(plainName);
    const unitBytes = bytesPerCode(encoding.format);
    requireBytes(source, offset + elementCount(shape) * unitBytes, `the tensor ${quote(name)}`);
    return { source, offset, shape, encoding, unitBytes };
  };
  return { name, open, openCoded: blocks && (() => codedArrayOf(source, info, blocks)) };
}

export async function openGguf(source: ByteSource): Promise<Member[]> {
  const infos = await readHeader(source);
  if (infos.length === 0) throw new DataError('the GGUF file holds no tensors');
  return infos.map((info) => memberOf(source, info));
}
