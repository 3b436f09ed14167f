import { describe, expect, test } from 'vitest';
import {
  F32,
  F64,
  FLOAT_FORMATS,
  ROUNDING_MODES,
  SATURATING,
  decode,
  findFormat,
  parseDecimal,
  ratio,
  roundExact,
  toNumber,
} from '.';
import { magnitudesOf, probesOf } from './testing';

const round = (name, x, mode = 'to_nearest_even') => roundExact(findFormat(name), x, { mode, saturate: false });

/** Rounding by looking through the sorted values, which shares nothing with the core. */
function roundBySearch(magnitudes, x, mode) {
  const size = Math.abs(x);
  const place = magnitudes.findLastIndex((magnitude) => magnitude <= size);
  const [lower, upper] = [magnitudes[place], magnitudes[place + 1]];
  const middle = (lower + upper) / 2;
  const goesUp = {
    to_nearest_even: size > middle || (size === middle && place % 2 === 1),
    to_nearest_away: size >= middle,
    upward: x > 0,
    downward: x < 0,
    toward_zero: false,
  }[mode];
  return goesUp && lower !== size ? upper : lower;
}

describe.each(FLOAT_FORMATS.filter(({ bits, hasSubnormals }) => bits <= 8 && hasSubnormals))('$name', (format) => {
  test.each(ROUNDING_MODES)('rounds %s to the neighbour that a search finds', (mode) => {
    const magnitudes = magnitudesOf(format);
    const wrong = probesOf(format)
      .filter((x) => Math.abs(x) <= format.max)
      .filter((x) => {
        const { value, code } = round(format.name, x, mode);
        return Math.abs(value) !== roundBySearch(magnitudes, x, mode) || !Object.is(decode(format, code), value);
      });
    expect(wrong).toEqual([]);
  });
});

test('f32 and f64 round as the processor does', () => {
  expect(probesOf(F32).filter((x) => !Object.is(roundExact(F32, x).value, Math.fround(x)))).toEqual([]);
  expect(probesOf(F64).filter((x) => !Object.is(roundExact(F64, x).value, x))).toEqual([]);
});

test.each([
  ['f8E8M0FNU', 1.4, 'to_nearest_even', 0x7fn],
  ['f8E8M0FNU', 0.75, 'to_nearest_even', 0x7fn],
  ['f8E8M0FNU', 1.5, 'to_nearest_even', 0x80n],
  ['f8E8M0FNU', 3, 'to_nearest_even', 0x81n],
  ['f8E8M0FNU', 6, 'to_nearest_away', 0x82n],
  ['f8E8M0FNU', 7, 'toward_zero', 0x81n],
  ['f8E8M0FNU', 7, 'downward', 0x81n],
  ['f8E8M0FNU', 4.1, 'upward', 0x82n],
  ['f8E8M0FNU', 2 ** -130, 'upward', 0x00n],
  ['f8E8M0FNU', 0, 'to_nearest_even', 0x00n],
  ['f8E8M0FNU', -0, 'downward', 0x00n],
  ['f8E8M0FNU', -2, 'to_nearest_even', 0x80n],
  ['f8E8M0FNU', 1.5 * 2 ** 127, 'to_nearest_even', 0xffn],
  ['f8E8M0FNU', 1.5 * 2 ** 127, 'toward_zero', 0xfen],
  ['f8E8M0FNU', 1.1 * 2 ** 127, 'upward', 0xffn],
  ['f8E8M0FNU', Infinity, 'toward_zero', 0xffn],
  ['f8E5M3FNU', 118784, 'to_nearest_even', 0xfen],
  ['f8E5M3FNU', 118785, 'to_nearest_even', 0xffn],
  ['f8E5M3FNU', Infinity, 'to_nearest_even', 0xffn],
  ['f8E5M3FNU', -1, 'to_nearest_even', 0x78n],
  ['f8E4M3FN', 464, 'to_nearest_even', 0x7en],
  ['f8E4M3FN', 464, 'to_nearest_away', 0x7fn],
  ['f8E4M3FN', 465, 'to_nearest_even', 0x7fn],
  ['f8E4M3FN', -465, 'to_nearest_even', 0xffn],
  ['f8E4M3FN', -1000, 'upward', 0xfen],
  ['f8E4M3FNUZ', -1e-9, 'to_nearest_even', 0x00n],
  ['f8E4M3FNUZ', 248, 'to_nearest_even', 0x80n],
  ['f16', 65519.99, 'to_nearest_even', 0x7bffn],
  ['f16', 65520, 'to_nearest_even', 0x7c00n],
  ['f16', -1e-9, 'to_nearest_even', 0x8000n],
  ['f16', 1e9, 'downward', 0x7bffn],
  ['f4E2M1FN', 100, 'upward', 0x7n],
  ['mxint8', -1.999, 'to_nearest_even', 0x80n],
  ['i8', -2.5, 'to_nearest_even', 0xfen],
  ['i8', -2.5, 'to_nearest_away', 0xfdn],
])('%s of %s, %s, has the code %s', (name, x, mode, code) => {
  expect(round(name, x, mode).code).toBe(code);
});

test.each([
  ['f4E2M1FN', 3, 'exact'],
  ['f4E2M1FN', 2.6, 'nearest'],
  ['f4E2M1FN', 2.5, 'tie-to-even'],
  ['f4E2M1FN', 0.25, 'underflow-to-zero'],
  ['f4E2M1FN', 9, 'saturated'],
  ['f8E5M2', 1e6, 'overflow-to-infinity'],
  ['f8E4M3FN', 1e6, 'overflow-to-nan'],
  ['f8E8M0FNU', 0, 'raised-to-smallest'],
])('%s of %s is decided by the rule %s, and is defined', (name, x, rule) => {
  expect(round(name, x)).toMatchObject({ rule });
  expect(round(name, x).undefinedBecause).toBeUndefined();
});

test.each([
  ['f4E2M1FN', NaN, 0, 'has no NaN'],
  ['f6E3M2FN', -Infinity, -28, 'has no infinity'],
  ['f8E8M0FNU', -4, 4, 'has no sign'],
  ['i8', 127.5, 127, 'does not fit'],
])('%s of %s is undefined, and stored as %s', (name, x, value, reason) => {
  expect(round(name, x)).toMatchObject({ value, undefinedBecause: expect.stringContaining(reason) });
});

test.each(FLOAT_FORMATS)('saturation clamps $name at its largest value', (format) => {
  for (const x of [Infinity, parseDecimal('1e400')]) expect(roundExact(format, x, SATURATING).value).toBe(format.max);
});

test('a wide integer or a long decimal is rounded once', () => {
  // Each is just above a tie in f32, and on that tie once it has been through f64.
  expect(roundExact(F32, ratio(2n ** 60n + 2n ** 36n + 1n)).value).toBe(2 ** 60 + 2 ** 37);
  expect(roundExact(F32, parseDecimal('1.00000005960464477539062500001')).value).toBe(1 + 2 ** -23);
  expect(round('i64', ratio(2n ** 63n - 1n)).code).toBe(2n ** 63n - 1n);
});

test.each([
  '0.1',
  '-1.25E-3',
  '.5',
  '5.',
  '-0.0',
  '2.4703282292062328e-324',
  '1.7976931348623159e308',
  '1e999999999',
  '-1e-999999999',
])('the decimal %s reads as JavaScript reads it', (text) => {
  expect(toNumber(parseDecimal(text))).toBe(Number(text));
});

test.each(['', '.', 'e5', '1e', '1,5', '0x10', 'nan'])("'%s' is not a decimal", (text) => {
  expect(parseDecimal(text)).toBeUndefined();
});
