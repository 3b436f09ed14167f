import { strToU8, zipSync } from 'fflate';
import { F16, F32, F64, integerFormat, printNumber, isWholeFormat } from '../formats';
import type { Format } from '../formats';
import { bytesPerCode } from '../ir';
import type { Codes, Shape } from '../ir';
import { StoredNumerics, integerReader, valueReader } from '../tensor';
import type { Tensor } from '../tensor';
import { elementTypeOf } from './encodings';
import { NPY_MAGIC } from './npy';
import { DataError } from './source';

const isWhole = ({ format, scales }: Tensor): boolean => isWholeFormat(format) && !scales;

/** The narrowest type of plain numpy that holds every value exactly. */
function numpyFormat(tensor: Tensor): Format {
  const { format, scales } = tensor;
  if (isWhole(tensor)) return format.bits === 1 ? format : integerFormat(8 * bytesPerCode(format), format.signed);
  if (scales || format === F64) return F64;
  return format === F16 ? F16 : F32;
}

function descrOf(format: Format): string {
  const kind = format.kind === 'float' ? 'f' : format.bits === 1 ? 'b' : format.signed ? 'i' : 'u';
  return `${format.bits <= 8 ? '|' : '<'}${kind}${bytesPerCode(format)}`;
}

const NPY_ALIGNMENT = 64;

function npyFile(descr: string, sizes: Shape, codes: Codes): Uint8Array<ArrayBuffer> {
  const shape = sizes.join(', ') + (sizes.length === 1 ? ',' : '');
  const fields = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape}), }`;
  const prefixLength = NPY_MAGIC.length + 4;
  const dataStart = Math.ceil((prefixLength + fields.length + 1) / NPY_ALIGNMENT) * NPY_ALIGNMENT;
  const length = dataStart - prefixLength;
  const header = `${NPY_MAGIC}${String.fromCharCode(1, 0, length & 0xff, length >> 8)}${fields.padEnd(length - 1)}\n`;
  const file = new Uint8Array(dataStart + codes.byteLength);
  file.set(strToU8(header, true));
  file.set(new Uint8Array(codes.buffer, codes.byteOffset, codes.byteLength), dataStart);
  return file;
}

/** An .npy file that numpy loads without ml_dtypes: values of types that it lacks are widened, exactly. */
export function writeNpy(tensor: Tensor): Uint8Array<ArrayBuffer> {
  const format = numpyFormat(tensor);
  const isAsStored = format === tensor.format && !tensor.scales;
  const { codes } = isAsStored ? tensor : new StoredNumerics().convert(tensor, elementTypeOf(format));
  return npyFile(descrOf(format), tensor.shape, codes);
}

/** What numpy loads as one string. */
function npyOfText(text: string): Uint8Array {
  const codes = Uint32Array.from(text, (character) => character.codePointAt(0)!);
  return npyFile(`<U${codes.length}`, [], codes);
}

/** A zip's sizes have 32 bits, and its directory needs some room. */
const MOST_NPZ_BYTES = 2 ** 32 - 2 ** 24;
/** Fixed, so that the same results give the same file. */
const NPZ_DATE = '2000-01-01T12:00';

/** An .npz file of tensors, and of notes as strings. */
export function writeNpz(members: ReadonlyMap<string, Tensor | string>): Uint8Array {
  const files = Array.from(members, ([name, member]): [string, Uint8Array] => [
    `${name}.npy`,
    typeof member === 'string' ? npyOfText(member) : writeNpy(member),
  ]);
  if (files.reduce((sum, [, file]) => sum + file.length, 0) > MOST_NPZ_BYTES) {
    throw new DataError('the results are past the limit of 4 GiB for an .npz file');
  }
  return zipSync(Object.fromEntries(files), { level: 0, mtime: NPZ_DATE });
}

/** Exact values, a line for each run of the last axis; a vector is one column. */
export function writeCsv(tensor: Tensor): string {
  const [readValue, readInteger] = [valueReader(tensor), integerReader(tensor, tensor.format.signed)];
  const print = isWhole(tensor) ? (i: number) => String(readInteger(i)) : (i: number) => printNumber(readValue(i));
  const width = tensor.shape.length > 1 ? tensor.shape.at(-1)! : 1;
  const lines: string[] = [];
  for (let start = 0; start < tensor.codes.length; start += width) {
    lines.push(`${Array.from({ length: width }, (_, column) => print(start + column)).join(',')}\n`);
  }
  return lines.join('');
}
