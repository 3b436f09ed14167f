import { strToU8 } from 'fflate';
import { F16, F32, F64, integerFormat, printNumber, isWholeFormat } from '../formats';
import type { Format } from '../formats';
import { bytesPerCode } from '../ir';
import { StoredNumerics, integerReader, valueReader } from '../tensor';
import type { Tensor } from '../tensor';
import { elementTypeOf } from './encodings';
import { NPY_MAGIC } from './npy';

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

/** An .npy file that numpy loads without ml_dtypes: values of types that it lacks are widened, exactly. */
export function writeNpy(tensor: Tensor): Uint8Array<ArrayBuffer> {
  const format = numpyFormat(tensor);
  const isAsStored = format === tensor.format && !tensor.scales;
  const { codes } = isAsStored ? tensor : new StoredNumerics().convert(tensor, elementTypeOf(format));
  const shape = tensor.shape.join(', ') + (tensor.shape.length === 1 ? ',' : '');
  const fields = `{'descr': '${descrOf(format)}', 'fortran_order': False, 'shape': (${shape}), }`;
  const prefixLength = NPY_MAGIC.length + 4;
  const dataStart = Math.ceil((prefixLength + fields.length + 1) / NPY_ALIGNMENT) * NPY_ALIGNMENT;
  const length = dataStart - prefixLength;
  const header = `${NPY_MAGIC}${String.fromCharCode(1, 0, length & 0xff, length >> 8)}${fields.padEnd(length - 1)}\n`;
  const file = new Uint8Array(dataStart + codes.byteLength);
  file.set(strToU8(header, true));
  file.set(new Uint8Array(codes.buffer, codes.byteOffset, codes.byteLength), dataStart);
  return file;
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
