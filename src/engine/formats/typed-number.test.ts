import { expect, test } from 'vitest';
import { E4M3FN, F32, F64, decode, exactValueOf, readTyped, roundExact, toDecimal, toNumber } from '.';
import { sampleCodes } from './testing';

test.each([
  [' 6.5\t', 6.5],
  ['−1E-3', -0.001],
  ['+.5f', 0.5],
  ['1_000', 1000],
  ['-0', -0],
  ['-1 / 3', -1 / 3],
  ['2^-7', 1 / 128],
  ['-2**3', -8],
  ['1.5 × 2^(3)', 12],
  ['0X1.8P3', 12],
  ['-0x.8', -0.5],
  ['0x1p-2f', 0.25],
  ['0x1.f', 1.9375],
  ['0x1.e8000p+1', 3.8125],
  ['0b110.1', 6.5],
  ['1.101b', 1.625],
  ['-Infinity', -Infinity],
  ['NaN', NaN],
])('reads %j as a number', (text, expected) => {
  expect(toNumber(readTyped(E4M3FN, text).value)).toBe(expected);
});

test.each(['0x4D', '0x004d', '0b1001101', '0b0_1001_101', '0b0 1001 101', '0 1001 101'])('reads %j as bits', (text) => {
  expect(readTyped(E4M3FN, text)).toEqual({ kind: 'bits', code: 0x4dn });
});

test.each([
  ['', 'Type a number'],
  ['1,5', 'comma'],
  ['1 5', 'not a number'],
  ['--1', 'not a number'],
  ['1/2/3', 'not a number'],
  ['1/', 'not a number'],
  ['-NaN', 'sign bit'],
  ['1/0', '0 below the line'],
  ['1e999999999', 'Exponents run'],
  ['0x1.ep999999999', 'Exponents run'],
  ['0x100', 'takes 9 bits'],
  ['0xG', 'After 0x'],
  ['0b2', 'After 0b'],
  ['-0x10', 'no sign'],
  ['1 000', '4 bits'],
])('refuses %j', (text, message) => {
  expect(readTyped(E4M3FN, text).message).toContain(message);
});

test('a decimal is rounded once, not by way of f64', () => {
  const justPastTie = readTyped(E4M3FN, '1.06250000000000000000001').value;
  expect(roundExact(E4M3FN, justPastTie).value).toBe(1.125);
});

test('every digit of a value is printed, and reads back exactly', () => {
  expect(toDecimal(Math.fround(0.1))).toEqual({ text: '0.100000001490116119384765625', isExact: true });
  expect(toDecimal(F32.max).text).toBe('3.4028234663852885981170418348451692544e+38');
  for (const code of sampleCodes(F64, 50).filter((each) => !Number.isNaN(decode(F64, each)))) {
    const { value } = readTyped(F64, toDecimal(exactValueOf(F64, code)).text);
    expect(roundExact(F64, value)).toMatchObject({ code, rule: 'exact' });
  }
});

test.each([
  [9.996, '10'],
  [-0.00012345, '-0.000123'],
  [999_999, '1e+6'],
  [2 ** -30, '9.31e-10'],
])('%d to three digits is %s', (x, text) => {
  expect(toDecimal(x, 3)).toEqual({ text, isExact: false });
});
