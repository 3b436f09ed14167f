// From number tokens to values and codes.
import { F64, createEncoder, decode, parseDecimal, roundExact } from '../../formats';
import type { FloatFormat } from '../../formats';
import { integerType } from '../../ir';
import type { FloatAttribute, FloatType, IndexType, IntegerType, Span } from '../../ir';
import type { Advice, Cursor } from './cursor';

/** A number token, with whether a minus sign came before it. */
export interface Literal {
  readonly negative: boolean;
  readonly text: string;
  readonly isFloat: boolean;
  readonly span: Span;
}

export const atNumber = ({ kind }: Cursor): boolean => kind === 'integer-literal' || kind === 'float-literal';

export function takeLiteral(cursor: Cursor, negative: boolean): Literal {
  return { negative, isFloat: cursor.kind === 'float-literal', span: cursor.span, text: cursor.take() };
}

const SI64 = integerType(64, 'signed');

export const storedAs = (type: IntegerType | IndexType): IntegerType => (type.kind === 'index' ? SI64 : type);

/** The value as the IR holds it, or undefined if the type cannot. A signless type takes either reading. */
export function integerValue({ negative, text }: Literal, type: IntegerType | IndexType): bigint | undefined {
  const { width, signedness } = storedAs(type);
  const value = negative ? -BigInt(text) : BigInt(text);
  const [asSigned, asUnsigned] = [BigInt.asIntN(width, value), BigInt.asUintN(width, value)];
  const fits = negative
    ? value < 0n && asSigned === value
    : (signedness === 'signed' ? asSigned : asUnsigned) === value;
  if (!fits) return undefined;
  return signedness === 'unsigned' || (signedness === 'signless' && width === 1) ? asUnsigned : asSigned;
}

export function rangeAdvice(type: IntegerType | IndexType): Advice {
  const { width, signedness } = storedAs(type);
  if (width === 0 || width > 64) return {};
  const half = 1n << BigInt(width - 1);
  const [lowest, highest] = [signedness === 'unsigned' ? 0n : -half, (signedness === 'signed' ? half : 2n * half) - 1n];
  return { help: `A literal of ${type.text} lies between ${lowest} and ${highest}; zero takes no minus sign.` };
}

/** An integer without a type, for a C++ integer of `bits` bits. */
export function parseInteger(cursor: Cursor, bits = 64): bigint {
  const { span } = cursor;
  if (cursor.at('true') || cursor.at('false')) return BigInt(cursor.take() === 'true');
  const negative = cursor.accept('-');
  if (cursor.kind !== 'integer-literal') {
    if (negative) cursor.failMissing('expected integer value');
    cursor.refuse('expected integer value');
  }
  const value = BigInt(cursor.take()) * (negative ? -1n : 1n);
  if (BigInt.asIntN(bits, value) !== value) cursor.refuse('integer value too large', span);
  return value;
}

function hexCode(cursor: Cursor, { text, negative, span }: Literal, width: number): bigint {
  if (text[1] !== 'x') {
    const mended = `${negative ? '-' : ''}${text}.0`;
    const edits = [{ span: { start: span.end, end: span.end }, text: '.0' }];
    cursor.fail('unexpected decimal integer literal for a floating point value', span, {
      notes: [{ span, message: 'add a trailing dot to make the literal a float' }],
      help: `A float literal needs a dot: ${mended}`,
      remedies: [{ kind: 'edit', title: `Write ${mended}`, edits }],
    });
  }
  if (negative) cursor.fail('hexadecimal float literal should not have a leading minus', span);
  const code = BigInt(text);
  if (code >> BigInt(width) !== 0n) cursor.fail('hexadecimal float constant out of range for type', span);
  return code;
}

const double = new Float64Array(1);
const doubleBits = new BigUint64Array(double.buffer);
const encoders = new Map<FloatFormat, (x: number) => number>();

function encoderOf(format: FloatFormat): (x: number) => number {
  const encoder = encoders.get(format) ?? createEncoder(format);
  encoders.set(format, encoder);
  return encoder;
}

/** f80 and f128 are never computed with, so a double stands in for them. */
export function floatCode(cursor: Cursor, literal: Literal, { format = F64, width }: FloatType): number | bigint {
  if (!literal.isFloat) return hexCode(cursor, literal, width);
  const { negative, text } = literal;
  if (negative && !format.signed && cursor.rules.refusesNegativeUnsignedFloats) {
    cursor.fail('negative floating point literal for a type with no signed representation', literal.span);
  }
  const value = negative ? -Number(text) : Number(text);
  if (format === F64) {
    double[0] = value;
    return doubleBits[0]!;
  }
  const encode = encoderOf(format);
  // Going through a double changes the result only where the double is next to a rounding boundary.
  const isDelicate =
    cursor.rules.directFloatLiterals && encode(value * (1 - Number.EPSILON)) !== encode(value * (1 + Number.EPSILON));
  return isDelicate ? roundExact(format, parseDecimal(negative ? `-${text}` : text)!).code : encode(value);
}

/** NaN for a bit pattern, which loses nothing when it is stored. */
export const writtenValue = ({ isFloat, negative, text }: Literal): number =>
  isFloat ? Number(text) * (negative ? -1 : 1) : NaN;

export function floatAttribute(cursor: Cursor, literal: Literal, type: FloatType): FloatAttribute {
  const code = BigInt(floatCode(cursor, literal, type));
  const value = type.format || literal.isFloat ? decode(type.format ?? F64, code) : NaN;
  return { kind: 'float', type, code, value, written: writtenValue(literal) };
}

/** A double as C's `%e` prints it, which is how it appears in upstream's errors. */
export const printInMessage = (x: number): string => x.toExponential(6).replace(/e([+-])(\d)$/, 'e$10$2');

/** A float without a type. */
export function parseDouble(cursor: Cursor): number {
  const negative = cursor.accept('-');
  if (!atNumber(cursor)) cursor.fail('expected floating point literal');
  const literal = takeLiteral(cursor, negative);
  if (!literal.isFloat) return decode(F64, hexCode(cursor, literal, F64.bits));
  return negative ? -Number(literal.text) : Number(literal.text);
}
