// Numbers, vectors and tensors as the support libraries of mlir-runner write them.
import { codeAt } from '../../ir';
import type { Type } from '../../ir';
import { integerReader, stridesOf, textReader, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';

const DIGITS = 6;

/** JavaScript rounds a tie away from zero, and C to even. Narrow floats, such as 1.015625, often are ties. */
function roundedDigits(x: number, count: number): [digits: string, exponent: number] {
  // oxlint-disable-next-line oxc/number-arg-out-of-range -- the limit has been 100 since ES2018
  const isTieDown = /[02468]5e/.test(x.toExponential(count)) && /^50*e/.test(x.toExponential(100).slice(count + 1));
  const [mantissa, exponent] = x.toExponential(isTieDown ? count : count - 1).split('e');
  return [mantissa!.replace('.', '').slice(0, count), Number(exponent)];
}

const printExponent = (exponent: number): string =>
  `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;

/** C's `%g`, of a number that is not negative. */
function printGeneral(x: number): string {
  if (!Number.isFinite(x)) return Number.isNaN(x) ? 'nan' : 'inf';
  const [digits, exponent] = roundedDigits(x, DIGITS);
  if (exponent >= -4 && exponent < DIGITS) return String(Number(`${digits}e${exponent - DIGITS + 1}`));
  return Number(`${digits}e${1 - DIGITS}`) + printExponent(exponent);
}

/** An index or a single bit is written without a sign, and so is any integer if `isUnsigned`. */
export function elementText(
  tensor: Tensor,
  isUnsigned = tensor.element.kind === 'index' || tensor.format.bits === 1,
): Reader<string> {
  const { format, codes } = tensor;
  if (format.kind !== 'float') {
    const read = isUnsigned ? integerReader(tensor, false) : textReader(tensor);
    return (index) => String(read(index));
  }
  const read = valueReader(tensor);
  const hasSignBit = (index: number): boolean =>
    format.signed && codeAt(codes, index) >> BigInt(format.bits - 1) === 1n;
  return (index) => (hasSignBit(index) ? '-' : '') + printGeneral(Math.abs(read(index)));
}

/** mlir-runner itself prints what its entry point returns, which can be one i32, i64 or f32. */
export function returnedText(tensor: Tensor, { text }: Type): string {
  if (text !== 'f32') return text === 'i32' || text === 'i64' ? `${textReader(tensor)(0)}\n` : '';
  const x = valueReader(tensor)(0);
  const sign = x < 0 || Object.is(x, -0) ? '-' : '';
  if (!Number.isFinite(x)) return Number.isNaN(x) ? 'nan\n' : `${sign}INF\n`;
  const [digits, exponent] = roundedDigits(Math.abs(x), DIGITS + 1);
  return `${sign}${digits[0]}.${digits.slice(1)}${printExponent(exponent)}\n`;
}

interface Nesting {
  readonly open: string;
  readonly close: string;
  /** Between two items of a list along this axis. */
  readonly separator: (axis: number) => string;
}

/** A scalar is written as a list of one. */
function* nested(tensor: Tensor, read: Reader<string>, { open, close, separator }: Nesting): Generator<string> {
  const shape = tensor.shape.length > 0 ? tensor.shape : [1];
  const strides = stridesOf(shape);
  yield open.repeat(shape.length);
  for (let index = 0; index < tensor.codes.length; index++) {
    const axis = strides.findIndex((stride) => index % stride === 0);
    const ended = shape.length - 1 - axis;
    yield index === 0 ? read(0) : close.repeat(ended) + separator(axis) + open.repeat(ended) + read(index);
  }
  yield close.repeat(shape.length);
}

export const PUNCTUATION = { newline: '\n', comma: ', ', open: '( ', close: ' )' } as const;

export const vectorText = (tensor: Tensor): Iterable<string> =>
  nested(tensor, elementText(tensor), { ...PUNCTUATION, separator: () => PUNCTUATION.comma });

/** A value has no address, so that is always zero. */
export function memrefHeader({ shape }: Tensor, isRanked: boolean): string {
  const layout = `sizes = [${shape.join(', ')}] strides = [${stridesOf(shape).join(', ')}]`;
  return `${isRanked ? '' : 'Unranked '}Memref base@ = 0x0 rank = ${shape.length} offset = 0 ${layout}`;
}

export function memrefData(tensor: Tensor, isUnsigned: boolean): Iterable<string> {
  const rank = Math.max(1, tensor.shape.length);
  // C++ streams take 8-bit integers for characters.
  const read: Reader<string> =
    tensor.element.text === 'i8'
      ? (index) => String.fromCharCode(Number(tensor.codes[index]))
      : elementText(tensor, isUnsigned);
  const separator = (axis: number): string => `, ${axis < rank - 1 ? '\n' : ''}${' '.repeat(axis + 1)}`;
  return nested(tensor, read, { open: '[', close: ']', separator });
}
