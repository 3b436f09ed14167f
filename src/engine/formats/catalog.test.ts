import { describe, expect, test } from 'vitest';
import {
  FLOAT_FORMATS,
  MXINT8,
  convertNan,
  decode,
  encode,
  findFormat,
  printBinary,
  printHex,
  printNumber,
  valueTable,
} from '.';

// name, bits, largest, smallest normal, smallest positive, NaN codes, infinite codes
const LIMITS = [
  ['f64', 64, 1.7976931348623157e308, 2.2250738585072014e-308, 5e-324],
  ['f32', 32, 3.4028234663852886e38, 2 ** -126, 2 ** -149],
  ['tf32', 19, 2047 * 2 ** 117, 2 ** -126, 2 ** -136],
  ['f16', 16, 65504, 2 ** -14, 2 ** -24, 2046, 2],
  ['bf16', 16, 3.3895313892515355e38, 2 ** -126, 2 ** -133, 254, 2],
  ['f8E5M2', 8, 57344, 2 ** -14, 2 ** -16, 6, 2],
  ['f8E4M3', 8, 240, 2 ** -6, 2 ** -9, 14, 2],
  ['f8E4M3FN', 8, 448, 2 ** -6, 2 ** -9, 2, 0],
  ['f8E5M2FNUZ', 8, 57344, 2 ** -15, 2 ** -17, 1, 0],
  ['f8E4M3FNUZ', 8, 240, 2 ** -7, 2 ** -10, 1, 0],
  ['f8E4M3B11FNUZ', 8, 30, 2 ** -10, 2 ** -13, 1, 0],
  ['f8E3M4', 8, 15.5, 0.25, 2 ** -6, 30, 2],
  ['f8E8M0FNU', 8, 2 ** 127, 2 ** -127, 2 ** -127, 1, 0],
  ['f8E5M3FNU', 8, 114688, 2 ** -14, 2 ** -17, 1, 0],
  ['f6E2M3FN', 6, 7.5, 1, 0.125, 0, 0],
  ['f6E3M2FN', 6, 28, 0.25, 0.0625, 0, 0],
  ['f4E2M1FN', 4, 6, 1, 0.5, 0, 0],
];

describe('limits', () => {
  test('are listed for every float format', () => {
    expect(LIMITS.map(([name]) => name)).toEqual(FLOAT_FORMATS.map(({ name }) => name));
  });

  test.each(LIMITS)('of %s are the published ones', (name, bits, max, minNormal, minPositive) => {
    const format = findFormat(name);
    expect(format).toMatchObject({ bits, max, minNormal, minPositive });
    for (const limit of [max, minNormal, minPositive]) expect(decode(format, encode(format, limit))).toBe(limit);
  });

  test.each(LIMITS.filter(([, bits]) => bits <= 16))(
    'of %s agree with its codes',
    (name, _, max, __, minPositive, nans, infinities) => {
      const format = findFormat(name);
      const values = [...valueTable(format)];
      const positive = values.filter((value) => value > 0 && value < Infinity);
      expect([positive[0], positive.at(-1)]).toEqual([minPositive, max]);
      expect(positive.every((value, i) => i === 0 || value > positive[i - 1])).toBe(true);
      expect(values.filter(Number.isNaN)).toHaveLength(nans);
      expect(values.filter((value) => Math.abs(value) === Infinity)).toHaveLength(infinities);
      expect(values.filter((value, code) => !Number.isNaN(value) && encode(format, value) !== BigInt(code))).toEqual(
        [],
      );
    },
  );

  test.each([
    ['i1', -1n, 0n],
    ['i8', -128n, 127n],
    ['ui16', 0n, 65535n],
    ['i48', -140737488355328n, 140737488355327n],
    ['ui64', 0n, 18446744073709551615n],
  ])('of %s are those of its width', (name, minCode, maxCode) => {
    expect(findFormat(name)).toMatchObject({ minCode, maxCode });
  });

  test.each(['i0', 'i65', 'f80', 'F16', ''])("'%s' names no format", (name) => {
    expect(findFormat(name)).toBeUndefined();
  });
});

test.each([
  ['f4E2M1FN', { 0: 0, 1: 0.5, 2: 1, 3: 1.5, 4: 2, 5: 3, 6: 4, 7: 6, 8: -0, 15: -6 }],
  ['f8E8M0FNU', { 0x00: 2 ** -127, 0x7f: 1, 0x80: 2, 0xfe: 2 ** 127, 0xff: NaN }],
  [
    'f8E5M3FNU',
    { 0x00: 0, 0x01: 2 ** -17, 0x07: 7 * 2 ** -17, 0x08: 2 ** -14, 0x78: 1, 0xf8: 65536, 0xfe: 114688, 0xff: NaN },
  ],
  ['f8E4M3FN', { 0x38: 1, 0x78: 256, 0x7e: 448, 0x7f: NaN, 0x80: -0 }],
  ['f8E4M3FNUZ', { 0x40: 1, 0x7f: 240, 0x80: NaN, 0xff: -240 }],
  ['f16', { 0x3c00: 1, 0x3555: 0.333251953125, 0xfc00: -Infinity }],
  [MXINT8.name, { 0x01: 1 / 64, 0x40: 1, 0x7f: 127 / 64, 0x80: -2, 0xff: -1 / 64 }],
])('known codes of %s', (name, values) => {
  for (const [code, value] of Object.entries(values)) expect(decode(findFormat(name), BigInt(code))).toBe(value);
});

test.each([
  ['f8E4M3FN', 0x7fn, 'f32', 0x7ff00000n],
  ['f8E4M3FN', 0xffn, 'f16', 0xff80n],
  ['f8E4M3FNUZ', 0x80n, 'f32', 0x7fc00000n],
  ['f8E8M0FNU', 0xffn, 'f32', 0x7fc00000n],
  ['f16', 0x7c01n, 'f32', 0x7fc02000n],
  ['f32', 0xffe00000n, 'f8E5M2', 0xffn],
  ['f32', 0x7f800001n, 'bf16', 0x7fc0n],
  ['f32', 0xffc00000n, 'f8E4M3FN', 0xffn],
  ['f32', 0x7fc00000n, 'f8E5M2FNUZ', 0x80n],
  ['f32', 0xffc00000n, 'f8E5M3FNU', 0xffn],
])('the %s NaN %s becomes the %s NaN %s', (from, code, to, expected) => {
  expect(convertNan(findFormat(from), findFormat(to), code)).toBe(expected);
});

test('numbers and codes print in full', () => {
  expect([0.1, -0, NaN, Infinity, -Infinity].map(printNumber)).toEqual(['0.1', '-0', 'nan', 'inf', '-inf']);
  expect(printHex(findFormat('tf32'), 0xabn)).toBe('0x000AB');
  expect(printBinary(findFormat('f6E2M3FN'), 5n)).toBe('000101');
});
