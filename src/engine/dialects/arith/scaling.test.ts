import { expect, test } from 'vitest';
import { resultsOf, valuesOf } from '../../api/testing';
import { applied, dense } from './testing';

const scales = dense('1.6, 3.0, 7.0', 'f32');

test.each([
  ['value', '3 1.5 0.5'],
  ['exponent', '4 2 1'],
  ['nearest', '2 1 0.5'],
])('by %s, 5 scaled down by 1.6, 3 and 7 is %s in fp4', (scaleReading, expected) => {
  const op = 'scaling_truncf %a, %b : tensor<3xf32>, tensor<3xf32> to tensor<3xf4E2M1FN>';
  expect(
    valuesOf(applied(op, [dense('5.0, 5.0, 5.0', 'f32'), scales], 'tensor<3xf4E2M1FN>'), { scaleReading }),
  ).toEqual([expected]);
});

test.each([
  ['value', '3.19921875 6 14'],
  ['exponent', '2 4 8'],
  ['nearest', '4 8 16'],
])('by %s, 2 scaled up by 1.6, 3 and 7 is %s in f16', (scaleReading, expected) => {
  const op = 'scaling_extf %a, %b : tensor<3xf4E2M1FN>, tensor<3xf32> to tensor<3xf16>';
  expect(
    valuesOf(applied(op, [dense('2.0, 2.0, 2.0', 'f4E2M1FN'), scales], 'tensor<3xf16>'), { scaleReading }),
  ).toEqual([expected]);
});

test('one scale serves a whole tensor, and the rounding keyword governs the last cast', () => {
  const op = 'scaling_truncf %a, %b upward : tensor<2xf16>, f8E8M0FNU to tensor<2xf4E2M1FN>';
  expect(valuesOf(applied(op, [dense('9.0, -9.0', 'f16'), '4.0 : f8E8M0FNU'], 'tensor<2xf4E2M1FN>'))).toEqual(['3 -2']);
});

test('a scale that the wide type cannot hold overflows before it is applied', () => {
  const op = 'scaling_extf %a, %b : f4E2M1FN, f8E8M0FNU to f16';
  expect(valuesOf(applied(op, ['0.5 : f4E2M1FN', '65536.0 : f8E8M0FNU'], 'f16'))).toEqual(['inf']);
});

test('a negative scale loses its sign where it is read as a power of two', () => {
  const program = applied('scaling_extf %a, %b : f16, f32 to f32', ['1.0 : f16', '-2.0 : f32'], 'f32');
  expect(valuesOf(program)).toEqual(['-2']);
  expect(resultsOf(program, { scaleReading: 'exponent' })).toMatchObject([
    { values: ['2'], undefined: [{ index: 0 }] },
  ]);
});
