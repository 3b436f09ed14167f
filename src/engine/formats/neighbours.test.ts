import { expect, test } from 'vitest';
import {
  E2M1,
  E4M3FN,
  E8M0,
  FLOAT_FORMATS,
  MXINT8,
  decode,
  defineFloat,
  findFormat,
  neighboursOf,
  ratio,
  roundExact,
  roundingError,
  stepCode,
  toNumber,
  valueTable,
} from '.';

const SIGNED_WITHOUT_ZERO = defineFloat({ ...E2M1, name: 'no zero', hasSubnormals: false });
const NARROW = [...FLOAT_FORMATS.filter(({ bits }) => bits <= 8), SIGNED_WITHOUT_ZERO, MXINT8, findFormat('ui4')];

test.each(NARROW)('each code of $name steps to the next value either way', (format) => {
  const values = [...valueTable(format)];
  const sorted = values.filter((value) => !Number.isNaN(value)).toSorted((a, b) => a - b);
  const stepped = (direction) =>
    values.map((_, code) => {
      const next = stepCode(format, BigInt(code), direction);
      return next === undefined ? undefined : decode(format, next) + 0;
    });
  const unsignedZero = (value) => (value === 0 ? 0 : value);
  expect(stepped(1)).toEqual(values.map((value) => unsignedZero(sorted.find((other) => other > value))));
  expect(stepped(-1)).toEqual(values.map((value) => unsignedZero(sorted.findLast((other) => other < value))));
});

test.each([
  [E4M3FN, 3.1, [3, 3.25]],
  [E4M3FN, -3.1, [-3.25, -3]],
  [E4M3FN, 3, [3, 3]],
  [E4M3FN, 1e9, [448, 448]],
  [E8M0, -3, [2 ** -127, 2 ** -127]],
  [SIGNED_WITHOUT_ZERO, 0.1, [-0.5, 0.5]],
])('finds the values around a number (%#)', (format, x, expected) => {
  expect(neighboursOf(format, x).map((code) => decode(format, code))).toEqual(expected);
});

test.each([
  ['f8E4M3FN', 3.9375, [0.0625, 1 / 63, 0.25]],
  ['f4E2M1FN', -0.125, [0.125, 1, 0.25]],
  ['i64', ratio(2n ** 63n + 1n, 2n), [-0.5, -(2 ** -63), -0.5]],
])('measures the error in %s by the gap where the number lies', (name, x, expected) => {
  const format = findFormat(name);
  const { absolute, relative, ulps } = roundingError(format, roundExact(format, x).code, x);
  expect([absolute, relative, ulps].map(toNumber)).toEqual(expected);
});
