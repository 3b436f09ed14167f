import { expect, test } from 'vitest';
import { F16, F32, F64, appliedScale } from '.';

test.each([
  ['value', [1.6, 3, 7]],
  ['exponent', [1, 2, 4]],
  ['nearest', [2, 4, 8]],
])('read by %s, the scales 1.6, 3 and 7 act as %j', (reading, factors) => {
  expect([1.6, 3, 7].map((scale) => appliedScale(reading, scale, F64))).toEqual(factors);
});

test('the scale is cast to the wide type once it is read', () => {
  expect(appliedScale('value', 1.6, F16)).toBe(1.599609375);
  expect(appliedScale('exponent', 60000, F16)).toBe(32768);
  expect(appliedScale('nearest', 60000, F16)).toBe(Infinity);
});

test('the exponent reading keeps the exponent field of the scale as an f32', () => {
  const scales = [
    0,
    2 ** -140,
    1.5 * 2 ** -127,
    1.9 * 2 ** -126,
    -3,
    2 - 2 ** -23,
    2 - 2 ** -40,
    3e38,
    1e300,
    Infinity,
    NaN,
  ];
  const fields = [...new Uint32Array(Float32Array.from(scales).buffer)].map((bits) => (bits >>> 23) & 0xff);
  expect(scales.map((scale) => appliedScale('exponent', scale, F32))).toEqual(
    fields.map((field) => (field === 0xff ? NaN : 2 ** (field - 127))),
  );
});
