// The tensors that a file's arrays stand for: codes with their scales count as one.
import { F32 } from '../../formats';
import { bytesPerCode, elementCount } from '../../ir';
import type { Shape } from '../../ir';
import type { Tensor } from '../../tensor';
import { tensorOf } from '../encodings';
import { DataError } from '../source';
import { readStored, requireRoom } from '../stored';
import type { Member, OnProgress, StoredArray } from '../stored';
import { decodeRows, runsOf } from './coded';
import type { CodedArray } from './coded';
import { findPairing, looksCoded } from './layouts';

/** Numbers that can be read in parts. */
export interface OpenTensor {
  readonly shape: Shape;
  /** Its element type, or its layout. */
  readonly title: string;
  readonly storedBytes: number;
  readonly coded?: CodedArray;
  /** The elements from `first` on, as a tensor of this shape. */
  readonly read: (first: number, shape: Shape, onProgress?: OnProgress) => Promise<Tensor>;
}

export interface CheckpointTensor {
  readonly name: string;
  /** The arrays of the file that it is made of, the codes first. */
  readonly parts: readonly string[];
  /** `codes` are of a layout that is not known. */
  readonly kind: 'numbers' | 'quantized' | 'codes';
  /** Throws a DataError for `codes`, and for what is damaged. */
  readonly open: () => Promise<OpenTensor>;
}

function fromCoded(coded: CodedArray): OpenTensor {
  const { shape, title, storedBytes, rowLength } = coded;
  const read: OpenTensor['read'] = async (first, wanted, onProgress) => {
    requireRoom(wanted);
    const top = Math.floor(first / rowLength);
    const [start, rows] = [first - top * rowLength, Math.ceil((first + elementCount(wanted)) / rowLength) - top];
    requireRoom([rowLength]);
    const values = new Float32Array(rows * rowLength);
    for (const [row, count] of runsOf(rows, rowLength)) {
      decodeRows(coded, await coded.readRows(top + row, count), values.subarray(row * rowLength));
      onProgress?.((row + count) / rows);
    }
    return tensorOf(wanted, F32, new Uint32Array(values.buffer).subarray(start, start + elementCount(wanted)));
  };
  return { shape, title, storedBytes, coded, read };
}

function fromStored(array: StoredArray): OpenTensor {
  const { shape, encoding, columnMajor } = array;
  if (!encoding) throw new DataError('it holds untyped bytes');
  const width = encoding.packed ? 0.5 : bytesPerCode(encoding.format);
  const read: OpenTensor['read'] = async (first, wanted, onProgress) => {
    if (!columnMajor)
      return readStored({ ...array, offset: array.offset + first * width }, encoding, wanted, onProgress);
    const whole = await readStored(array, encoding, shape, onProgress);
    return { ...whole, shape: wanted, codes: whole.codes.subarray(first, first + elementCount(wanted)) };
  };
  return { shape, title: encoding.name, storedBytes: elementCount(shape) * width, read };
}

export const UNKNOWN_CODES = 'it holds codes whose layout Narrowcast does not know, or whose scales are not here';

async function tensorFor(member: Member, byName: ReadonlyMap<string, Member>): Promise<CheckpointTensor> {
  const { name, openCoded } = member;
  if (openCoded)
    return { name, parts: [name], kind: 'quantized', open: () => Promise.resolve().then(() => fromCoded(openCoded())) };
  const pairing = await findPairing(member, byName);
  if (pairing) {
    const open = async (): Promise<OpenTensor> => fromCoded(await pairing.open());
    return {
      name: byName.has(pairing.stem) ? name : pairing.stem,
      parts: [name, ...pairing.others],
      kind: 'quantized',
      open,
    };
  }
  const array = looksCoded(name, byName)
    ? await Promise.resolve()
        .then(() => member.open())
        .catch(() => undefined)
    : undefined;
  const format = array?.encoding?.format;
  if (format && (format.kind === 'integer' || format.bits <= 8))
    return { name, parts: [name], kind: 'codes', open: () => Promise.reject(new DataError(UNKNOWN_CODES, ['stored'])) };
  return { name, parts: [name], kind: 'numbers', open: async () => fromStored(await member.open()) };
}

/** Reads only headers. */
export async function tensorsOf(members: readonly Member[]): Promise<CheckpointTensor[]> {
  const byName = new Map(members.map((member) => [member.name, member]));
  const tensors: CheckpointTensor[] = [];
  for (const member of members) tensors.push(await tensorFor(member, byName));
  const scales = new Set(tensors.flatMap(({ parts }) => parts.slice(1)));
  return tensors.filter(({ parts }) => !scales.has(parts[0]!));
}
