// GGML's quantized types. Each keeps its scales among its codes, in blocks of a fixed number of bytes.
import { E2M1, E8M0, F16, SCALE_RULES, integerFormat, powerOfTwo, valueTable } from '../../formats';
import type { FloatFormat, Format } from '../../formats';
import type { CodedRows } from './coded';

/** Where one stored block goes: the first of its codes, and the first of its scales. */
type Unpack = (bytes: Uint8Array, at: number, into: Required<CodedRows>, code: number, scale: number) => void;

export interface GgmlType {
  readonly name: string;
  /** How many values a stored block has, and how many bytes. */
  readonly length: number;
  readonly bytes: number;
  /** How many values share a scale. */
  readonly blockLength: number;
  readonly element: Format;
  readonly values: () => Float64Array;
  readonly scaleFormat: FloatFormat;
  readonly hasOffsets?: true;
  readonly makers: readonly string[];
  readonly unpack: Unpack;
}

const halfAt = (bytes: Uint8Array, at: number): number => valueTable(F16)[bytes[at]! | (bytes[at + 1]! << 8)]!;

/** Byte j holds the codes j and j + count. */
function spreadNibbles(bytes: Uint8Array, at: number, count: number, codes: Uint8Array, first: number): void {
  for (let j = 0; j < count; j++) {
    codes[first + j] = bytes[at + j]! & 0xf;
    codes[first + count + j] = bytes[at + j]! >> 4;
  }
}

const unsigned = (bits: number, zeroPoint: number): Pick<GgmlType, 'element' | 'values'> => ({
  element: integerFormat(bits, false),
  values: () => Float64Array.from({ length: 2 ** bits }, (_, code) => code - zeroPoint),
});

const SMALL = { length: 32, blockLength: 32, scaleFormat: F16 };
const SUPER = { length: 256, scaleFormat: F16, makers: [] };

const Q8_0: GgmlType = {
  ...SMALL,
  name: 'Q8_0',
  bytes: 34,
  element: integerFormat(8, true),
  values: () => valueTable(integerFormat(8, true)),
  makers: ['q8_0'],
  unpack(bytes, at, { codes, scales, factors }, code, scale) {
    scales[scale] = factors[scale] = halfAt(bytes, at);
    codes.set(bytes.subarray(at + 2, at + 34), code);
  },
};

const Q4_0: GgmlType = {
  ...SMALL,
  ...unsigned(4, 8),
  name: 'Q4_0',
  bytes: 18,
  makers: ['q4_0'],
  unpack(bytes, at, { codes, scales, factors }, code, scale) {
    scales[scale] = factors[scale] = halfAt(bytes, at);
    spreadNibbles(bytes, at + 2, 16, codes, code);
  },
};

const Q4_1: GgmlType = {
  ...SMALL,
  ...unsigned(4, 0),
  name: 'Q4_1',
  bytes: 20,
  hasOffsets: true,
  makers: ['q4_1'],
  unpack(bytes, at, { codes, scales, factors, offsets }, code, scale) {
    scales[scale] = factors[scale] = halfAt(bytes, at);
    offsets[scale] = halfAt(bytes, at + 2);
    spreadNibbles(bytes, at + 4, 16, codes, code);
  },
};

/** Eight blocks, each with a scale and a minimum of 6 bits, which two f16 numbers multiply. */
const Q4_K: GgmlType = {
  ...SUPER,
  ...unsigned(4, 0),
  name: 'Q4_K',
  bytes: 144,
  blockLength: 32,
  hasOffsets: true,
  unpack(bytes, at, { codes, scales, factors, offsets }, code, scale) {
    // The first four lie whole in a byte each. The others have a nibble, and the top two bits of such a byte.
    const sixBits = (block: number, isMinimum: 0 | 1): number => {
      const byte = bytes[at + 4 + 4 * isMinimum + (block % 4)]!;
      return block < 4 ? byte & 0x3f : ((bytes[at + 8 + block]! >> (4 * isMinimum)) & 0xf) | ((byte >> 6) << 4);
    };
    for (let block = 0; block < 8; block++) {
      scales[scale + block] = factors[scale + block] = halfAt(bytes, at) * sixBits(block, 0);
      offsets[scale + block] = -(halfAt(bytes, at + 2) * sixBits(block, 1));
    }
    for (let pair = 0; pair < 4; pair++) spreadNibbles(bytes, at + 16 + 32 * pair, 32, codes, code + 64 * pair);
  },
};

/** Sixteen blocks, each with an i8 scale that one f16 multiplies. A code's low four bits and high two lie apart. */
const Q6_K: GgmlType = {
  ...SUPER,
  ...unsigned(6, 32),
  name: 'Q6_K',
  bytes: 210,
  blockLength: 16,
  unpack(bytes, at, { codes, scales, factors }, code, scale) {
    for (let half = 0; half < 2; half++) {
      const first = code + 128 * half;
      spreadNibbles(bytes, at + 64 * half, 64, codes, first);
      for (let k = 0; k < 128; k++)
        codes[first + k]! |= ((bytes[at + 128 + 32 * half + (k % 32)]! >> (2 * (k >> 5))) & 3) << 4;
    }
    for (let block = 0; block < 16; block++)
      scales[scale + block] = factors[scale + block] =
        halfAt(bytes, at + 208) * ((bytes[at + 192 + block]! << 24) >> 24);
  },
};

/** GGML has no negative zero, and reads the scale 0xFF as 2^128 where OCP has NaN. */
const MXFP4: GgmlType = {
  ...SMALL,
  name: 'MXFP4',
  bytes: 17,
  element: E2M1,
  values: () => valueTable(E2M1).map((value) => value + 0),
  scaleFormat: E8M0,
  makers: SCALE_RULES.map((rule) => `mxfp4/${rule}`),
  unpack(bytes, at, { codes, scales, factors }, code, scale) {
    scales[scale] = valueTable(E8M0)[bytes[at]!]!;
    factors[scale] = powerOfTwo(bytes[at]! - E8M0.bias);
    spreadNibbles(bytes, at + 1, 16, codes, code);
  },
};

/** By their numbers in a file. */
export const GGML_TYPES: ReadonlyMap<number, GgmlType> = new Map([
  [2, Q4_0],
  [3, Q4_1],
  [8, Q8_0],
  [12, Q4_K],
  [14, Q6_K],
  [39, MXFP4],
]);

export function unpackBlocks(type: GgmlType, bytes: Uint8Array): CodedRows {
  const [count, scalesEach] = [bytes.length / type.bytes, type.length / type.blockLength];
  const forScales = (): Float64Array => new Float64Array(count * scalesEach);
  const rows = {
    codes: new Uint8Array(count * type.length),
    scales: forScales(),
    factors: forScales(),
    offsets: forScales(),
  };
  for (let block = 0; block < count; block++)
    type.unpack(bytes, block * type.bytes, rows, block * type.length, block * scalesEach);
  return { ...rows, offsets: type.hasOffsets && rows.offsets };
}
