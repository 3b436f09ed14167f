// How elements lie in a file, and the names that users and other tools give them.
import { E2M1, FLOAT_FORMATS, MXINT8, findFormat, integerFormat } from '../formats';
import type { Format } from '../formats';
import { MXINT8_TYPE, bytesPerCode, floatType, integerType } from '../ir';
import type { Codes, Shape, Type } from '../ir';
import type { Tensor } from '../tensor';
import { DataError, quote } from './source';

export interface Encoding {
  readonly name: string;
  readonly format: Format;
  /** Two 4-bit elements share a byte, the first in the low nibble. */
  readonly packed: boolean;
}

export const plain = (format: Format): Encoding => ({ name: format.name, format, packed: false });
const packed = (format: Format): Encoding => ({ name: `${format.name}x2`, format, packed: true });

export const PACKED_FP4 = packed(E2M1);

const ENCODINGS: readonly Encoding[] = [
  ...FLOAT_FORMATS.filter(({ name }) => name !== 'tf32').map(plain),
  PACKED_FP4,
  plain(MXINT8),
  ...[4, 8, 16, 32, 64].flatMap((bits) => [true, false].map((signed) => plain(integerFormat(bits, signed)))),
  ...[true, false].map((signed) => packed(integerFormat(4, signed))),
];

/** The encodings whose storage unit has the given size, or all of them. */
export const encodingsOfWidth = (bytes: number | undefined): Encoding[] =>
  ENCODINGS.filter(({ format }) => bytes === undefined || bytesPerCode(format) === bytes);

/** One spelling for MLIR's, numpy's and PyTorch's names: `torch.float8_e4m3fn` and `f8E4M3FN` meet here. */
const normalized = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^!?\w+\.|_/g, '')
    .replace(/float|^fp/, 'f')
    .replace(/^(u?)int/, '$1i');

export function findEncoding(name: string): Encoding | undefined {
  const wanted = normalized(name);
  const other = findFormat(wanted === 'bool' || wanted === 'i1' ? 'ui1' : wanted);
  return ENCODINGS.find((encoding) => normalized(encoding.name) === wanted) ?? (other && plain(other));
}

export function requireEncoding(name: string): Encoding {
  const encoding = findEncoding(name);
  if (!encoding) throw new DataError(`${quote(name)} is not an element type, such as f32, bf16, f8E4M3FN or i8`);
  return encoding;
}

export function elementTypeOf(format: Format): Type {
  if (format.kind === 'float') return floatType(format);
  if (format === MXINT8) return MXINT8_TYPE;
  return integerType(format.bits, format.signed || format.bits === 1 ? 'signless' : 'unsigned');
}

export function tensorOf(shape: Shape, format: Format, codes: Codes): Tensor {
  return { element: elementTypeOf(format), shape, format, codes };
}
