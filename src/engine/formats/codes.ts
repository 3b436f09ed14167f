// Between values and bit patterns. Nothing here rounds.
import { exponentOf, isNegative, powerOfTwo } from './format';
import type { FloatFormat, Format, IntegerFormat } from './format';

export interface Fields {
  readonly negative: boolean;
  readonly exponent: number;
  readonly mantissa: number;
}

type CodeClass = 'zero' | 'subnormal' | 'normal' | 'infinity' | 'nan';

export function fieldsOf(format: FloatFormat, code: bigint): Fields {
  const { exponentBits, mantissaBits } = format;
  return {
    negative: format.signed && code >> BigInt(exponentBits + mantissaBits) !== 0n,
    exponent: Number(BigInt.asUintN(exponentBits, code >> BigInt(mantissaBits))),
    mantissa: Number(BigInt.asUintN(mantissaBits, code)),
  };
}

export function codeOfFields(format: FloatFormat, { negative, exponent, mantissa }: Fields): bigint {
  const upper = exponent + (negative && format.signed ? powerOfTwo(format.exponentBits) : 0);
  return (BigInt(upper) << BigInt(format.mantissaBits)) | BigInt(mantissa);
}

const allOnes = (bits: number): number => powerOfTwo(bits) - 1;

export function classify(format: FloatFormat, { negative, exponent, mantissa }: Fields): CodeClass {
  if (exponent === allOnes(format.exponentBits)) {
    if (format.specials === 'ieee') return mantissa === 0 ? 'infinity' : 'nan';
    if (format.specials === 'nan-all-ones' && mantissa === allOnes(format.mantissaBits)) return 'nan';
  }
  if (exponent > 0 || !format.hasSubnormals) return 'normal';
  if (mantissa > 0) return 'subnormal';
  return negative && format.specials === 'nan-negative-zero' ? 'nan' : 'zero';
}

function valueOfFields(format: FloatFormat, fields: Fields): number {
  const kind = classify(format, fields);
  if (kind === 'nan') return NaN;
  const fraction = fields.mantissa * powerOfTwo(-format.mantissaBits);
  const finite =
    kind === 'normal' ? (1 + fraction) * powerOfTwo(fields.exponent - format.bias) : fraction * format.minNormal;
  const magnitude = kind === 'infinity' ? Infinity : finite;
  return fields.negative ? -magnitude : magnitude;
}

/** The integer that a bit pattern holds, before any implicit fraction. */
export function integerOfCode(format: IntegerFormat, code: bigint): bigint {
  return format.signed ? BigInt.asIntN(format.bits, code) : code;
}

/** The value of a bit pattern: exact, except for integers beyond 2^53. */
export function decode(format: Format, code: bigint): number {
  if (format.kind === 'float') return valueOfFields(format, fieldsOf(format, code));
  return Number(integerOfCode(format, code)) * powerOfTwo(-format.fractionBits);
}

function nanFields(format: FloatFormat, negative: boolean): Fields {
  if (format.specials === 'nan-negative-zero') return { negative: true, exponent: 0, mantissa: 0 };
  const mantissa = format.specials === 'ieee' ? powerOfTwo(format.mantissaBits - 1) : allOnes(format.mantissaBits);
  return { negative, exponent: allOnes(format.exponentBits), mantissa };
}

/** The fields of a value that the format holds. NaN becomes the quiet NaN with the given sign. */
export function fieldsOfValue(format: FloatFormat, value: number, negative = isNegative(value)): Fields {
  if (Number.isNaN(value)) return nanFields(format, negative);
  const magnitude = Math.abs(value);
  if (magnitude === Infinity) return { negative, exponent: allOnes(format.exponentBits), mantissa: 0 };
  if (magnitude < format.minNormal) return { negative, exponent: 0, mantissa: magnitude / format.minPositive };
  const exponent = exponentOf(magnitude);
  const mantissa = (magnitude / powerOfTwo(exponent) - 1) * powerOfTwo(format.mantissaBits);
  return { negative, exponent: exponent + format.bias, mantissa };
}

/** The bit pattern of a value that the format holds. */
export function encode(format: Format, value: number): bigint {
  if (format.kind === 'float') return codeOfFields(format, fieldsOfValue(format, value));
  return BigInt.asUintN(format.bits, BigInt(value * powerOfTwo(format.fractionBits)));
}

/** A NaN carried between formats that have one, as APFloat does it: made quiet, with its sign and leading payload bits. */
export function convertNan(from: FloatFormat, to: FloatFormat, code: bigint): bigint {
  const { negative, mantissa } = fieldsOf(from, code);
  const quiet = codeOfFields(to, nanFields(to, negative && from.specials !== 'nan-negative-zero'));
  if (to.specials !== 'ieee') return quiet;
  return quiet | (BigInt(mantissa) << BigInt(to.mantissaBits - from.mantissaBits));
}

const valueTables = new WeakMap<Format, Float64Array>();

function decodeAll(format: Format): Float64Array {
  const table = new Float64Array(1 << format.bits);
  if (format.kind === 'integer') return table.map((_, code) => decode(format, BigInt(code)));
  const { exponentBits, mantissaBits } = format;
  const [exponentMask, mantissaMask] = [allOnes(exponentBits), allOnes(mantissaBits)];
  return table.map((_, code) =>
    valueOfFields(format, {
      negative: code >> (exponentBits + mantissaBits) !== 0,
      exponent: (code >> mantissaBits) & exponentMask,
      mantissa: code & mantissaMask,
    }),
  );
}

/** The value of every code of a format of at most 16 bits. */
export function valueTable(format: Format): Float64Array {
  const table = valueTables.get(format) ?? decodeAll(format);
  valueTables.set(format, table);
  return table;
}
