// Whole numbers as values or as codes: frameworks carry the codes of the types that they lack as integers.
import { isWholeFormat, printNumber } from '../formats';
import type { Format } from '../formats';
import { allocateCodes, bytesPerCode } from '../ir';
import { integerReader, valueReader } from '../tensor';
import type { Tensor } from '../tensor';
import { tensorOf } from './encodings';
import type { Encoding } from './encodings';
import type { Expected, Remarks } from './readings';
import { DataError } from './source';

export interface Numbers {
  readonly tensor: Tensor;
  /** Written or typed as bit patterns are, so that codes are the likelier reading. */
  readonly looksLikeCodes?: boolean;
  /** Written with a point or an exponent somewhere, or of a float type. */
  readonly isFractional: boolean;
}

const MOST_VALUES_QUOTED = 5;

function rangeOf(tensor: Tensor): [least: number, most: number] {
  const read = valueReader(tensor);
  let [least, most] = [0, 0];
  for (let i = 0; i < tensor.codes.length; i++) [least, most] = [Math.min(least, read(i)), Math.max(most, read(i))];
  return [least, most];
}

function preview(tensor: Tensor): string {
  const read = valueReader(tensor);
  const length = Math.min(tensor.codes.length, MOST_VALUES_QUOTED);
  const values = Array.from({ length }, (_, index) => printNumber(read(index)));
  return values.join(', ') + (length < tensor.codes.length ? ', …' : '');
}

const start = (tensor: Tensor): Tensor => {
  const codes = tensor.codes.subarray(0, MOST_VALUES_QUOTED + 1);
  return { ...tensor, shape: [codes.length], codes };
};

/** A negative number stands for its two's complement, as when codes are viewed as int8. */
function asCodes(tensor: Tensor, { format, packed, name }: Encoding): Tensor {
  const bits = packed ? 8 : format.bits;
  const [readValue, readInteger] = [valueReader(tensor), integerReader(tensor, tensor.format.signed)];
  const codes = allocateCodes(format, tensor.codes.length * (packed ? 2 : 1));
  for (let i = 0; i < tensor.codes.length; i++) {
    const value = readValue(i);
    if (!Number.isInteger(value) || value < -(2 ** (bits - 1)) || value > 2 ** bits - 1) {
      throw new DataError(`element ${i} is ${printNumber(value)}, which is not a code of ${name}`, ['values']);
    }
    if (codes instanceof BigUint64Array) codes[i] = isWholeFormat(tensor.format) ? readInteger(i) : BigInt(value);
    else if (packed) [codes[2 * i], codes[2 * i + 1]] = [value & 0xf, (value >> 4) & 0xf];
    else codes[i] = value < 0 ? value + 2 ** bits : value;
  }
  const { shape } = tensor;
  return tensorOf(packed ? [...shape.slice(0, -1), 2 * (shape.at(-1) ?? 1)] : shape, format, codes);
}

/** Small numbers would be tiny codes of a wide format, which nobody means. */
function couldBeCodes({ format: own }: Tensor, [least, most]: readonly [number, number], format: Format): boolean {
  const bits = format.bits === 4 ? 8 : format.bits;
  const isViewed = isWholeFormat(own) && own.bits === bits;
  if (most >= 2 ** bits || (least < 0 && !isViewed)) return false;
  return Math.max(most, -least) >= (bits <= 8 ? 1 : 2 ** (bits - 4));
}

/** The numbers as codes of the encoding, or undefined if they are meant as values. */
export function readAsCodes(
  { tensor, looksLikeCodes, isFractional }: Numbers,
  wanted: Encoding,
  { count, prefersCodes, isNamed }: Expected & { readonly isNamed: boolean },
  remarks: Remarks,
): Tensor | undefined {
  const { format } = wanted;
  const chosen = remarks.chosen('meaning') ?? (wanted.packed || (isNamed && looksLikeCodes) ? 'codes' : undefined);
  if (chosen === 'values' || (!chosen && (isFractional || (isWholeFormat(format) && !looksLikeCodes)))) return;
  const range = rangeOf(tensor);
  if (!chosen && !looksLikeCodes && !couldBeCodes(tensor, range, format)) return;
  const fillsCount = count === 2 * tensor.codes.length;
  const isPacked =
    format.bits === 4 && !wanted.packed && (range[1] > 0xf || fillsCount) && count !== tensor.codes.length;
  const encoding = isPacked ? { format, packed: true, name: `${format.name}x2` } : wanted;
  if (!chosen && !isWholeFormat(format)) {
    if (!encoding.packed && range[1] >= 2 ** format.bits && !looksLikeCodes) return;
    const [values, codes] = [preview(tensor), preview(asCodes(start(tensor), encoding))];
    if (looksLikeCodes || prefersCodes || (isPacked && fillsCount)) {
      remarks.decide(
        'codes',
        `The numbers are read as codes of ${format.name}: ${codes}. As values they are ${values}.`,
      );
    } else {
      remarks.decide(
        'values',
        `The numbers are read as values: ${values}. As codes of ${format.name} they are ${codes}.`,
      );
      return;
    }
  }
  if (isPacked) remarks.notes.push('Each byte is read as two codes, the first in its low nibble.');
  return asCodes(tensor, encoding);
}

/** Hex that is as wide as a format's codes is most likely its codes; `0x38` for an f32 is not. */
export const hasWidthOf = ({ format: own }: Tensor, format: Format): boolean =>
  bytesPerCode(own) === bytesPerCode(format);
