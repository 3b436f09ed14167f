import { defineFloat, defineInteger } from './format';
import type { FloatFields, FloatFormat, Format, IntegerFormat, Specials } from './format';

function row(
  name: string,
  exponentBits: number,
  mantissaBits: number,
  bias: number,
  specials: Specials,
  unusual: Partial<FloatFields> = {},
): FloatFormat {
  return defineFloat({
    name,
    exponentBits,
    mantissaBits,
    bias,
    specials,
    signed: true,
    hasSubnormals: true,
    ...unusual,
  });
}

export const F64 = row('f64', 11, 52, 1023, 'ieee');
export const F32 = row('f32', 8, 23, 127, 'ieee');
export const F16 = row('f16', 5, 10, 15, 'ieee');
export const BF16 = row('bf16', 8, 7, 127, 'ieee');
export const E5M2 = row('f8E5M2', 5, 2, 15, 'ieee');
export const E4M3FN = row('f8E4M3FN', 4, 3, 7, 'nan-all-ones');
export const E8M0 = row('f8E8M0FNU', 8, 0, 127, 'nan-all-ones', { signed: false, hasSubnormals: false });
export const E2M3 = row('f6E2M3FN', 2, 3, 1, 'finite');
export const E3M2 = row('f6E3M2FN', 3, 2, 3, 'finite');
export const E2M1 = row('f4E2M1FN', 2, 1, 1, 'finite');
export const MXINT8 = defineInteger('mxint8', 8, true, 6);

export const FLOAT_FORMATS: readonly FloatFormat[] = [
  F64,
  F32,
  row('tf32', 8, 10, 127, 'ieee'),
  F16,
  BF16,
  E5M2,
  row('f8E4M3', 4, 3, 7, 'ieee'),
  E4M3FN,
  row('f8E5M2FNUZ', 5, 2, 16, 'nan-negative-zero'),
  row('f8E4M3FNUZ', 4, 3, 8, 'nan-negative-zero'),
  row('f8E4M3B11FNUZ', 4, 3, 11, 'nan-negative-zero'),
  row('f8E3M4', 3, 4, 3, 'ieee'),
  E8M0,
  row('f8E5M3FNU', 5, 3, 15, 'nan-all-ones', { signed: false }),
  E2M3,
  E3M2,
  E2M1,
];

/** The element formats of the six OCP microscaling (MX) formats. */
export const MX_ELEMENT_FORMATS: readonly Format[] = [E4M3FN, E5M2, E2M3, E3M2, E2M1, MXINT8];

export const MAX_INTEGER_BITS = 64;

const integerFormats = new Map<string, IntegerFormat>();

export function integerFormat(bits: number, signed: boolean): IntegerFormat {
  const name = `${signed ? 'i' : 'ui'}${bits}`;
  const format = integerFormats.get(name) ?? defineInteger(name, bits, signed);
  integerFormats.set(name, format);
  return format;
}

const floatFormats = new Map(FLOAT_FORMATS.map((format) => [format.name, format]));

export function findFloatFormat(name: string): FloatFormat | undefined {
  return floatFormats.get(name);
}

/** The format of a name such as `bf16`, `mxint8`, `i48` or `ui8`. */
export function findFormat(name: string): Format | undefined {
  if (name === MXINT8.name) return MXINT8;
  const integer = /^(u?)i([1-9]\d?)$/.exec(name);
  if (!integer) return findFloatFormat(name);
  const bits = Number(integer[2]);
  return bits <= MAX_INTEGER_BITS ? integerFormat(bits, integer[1] === '') : undefined;
}
