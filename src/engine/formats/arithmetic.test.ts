import { expect, test } from 'vitest';
import {
  F16,
  F32,
  F64,
  FLOAT_FORMATS,
  ROUNDING_MODES,
  addExact,
  createArithmetic,
  decode,
  divideExact,
  multiplyExact,
  roundExact,
  subtractExact,
  toNumber,
} from '.';
import { sampleCodes } from './testing';

const EXACT = { add: addExact, subtract: subtractExact, multiply: multiplyExact, divide: divideExact };

/** Each sampled value with itself, its neighbour, and others from across the range. */
function pairsOf(format, partners) {
  const codes = sampleCodes(format, 128);
  return codes.flatMap((code, i) =>
    [code, code ^ 1n, ...Array.from({ length: partners }, (_, k) => codes[(i * 7 + k * 37) % codes.length])].map(
      (other) => [decode(format, code), decode(format, other)],
    ),
  );
}

test.each(FLOAT_FORMATS)('arithmetic in $name is the exact result, rounded once', (format) => {
  const wrong = ROUNDING_MODES.flatMap((mode) => {
    const arithmetic = createArithmetic(format, mode);
    const pairs = pairsOf(format, mode === 'to_nearest_even' ? 16 : 4);
    return Object.entries(EXACT).flatMap(([step, exact]) =>
      pairs
        .filter(([a, b]) => {
          const { value } = roundExact(format, exact(a, b), { mode, saturate: false });
          const result = arithmetic[step](a, b);
          return !Object.is(result, value) && !(mode === 'downward' && result === value);
        })
        .map((pair) => ({ mode, step, pair })),
    );
  });
  expect(wrong).toEqual([]);
});

test("the exact operations agree with the processor's", () => {
  const specials = [0, -0, 1, -1, Infinity, -Infinity, NaN];
  const pairs = [...pairsOf(F64, 2), ...specials.flatMap((a) => specials.map((b) => [a, b]))];
  const results = pairs.map(([a, b]) => Object.values(EXACT).map((exact) => toNumber(exact(a, b))));
  expect(results).toEqual(pairs.map(([a, b]) => [a + b, a - b, a * b, a / b]));
});

test.each(ROUNDING_MODES)('an f32 sum is right however far apart its terms are (%s)', (mode) => {
  const { add } = createArithmetic(F32, mode);
  const significands = [1, 1 + 2 ** -23, 2 - 2 ** -23, Math.fround(Math.SQRT2)].flatMap((x) => [x, -x]);
  const pairs = significands.flatMap((a) =>
    significands.flatMap((b) => Array.from({ length: 60 }, (_, gap) => [a, b * 2 ** -(gap + 1)])),
  );
  const exact = (a, b) => roundExact(F32, addExact(a, b), { mode, saturate: false }).value;
  expect(pairs.filter(([a, b]) => add(a, b) !== exact(a, b) || add(b, a) !== exact(a, b))).toEqual([]);
});

test('a directed rounding sees a term that f64 would lose', () => {
  expect(createArithmetic(F32, 'upward').add(1, 2 ** -100)).toBe(1 + 2 ** -23);
  expect(createArithmetic(F32, 'toward_zero').subtract(1, 2 ** -100)).toBe(1 - 2 ** -24);
  expect(createArithmetic(F64, 'upward').divide(1, 3)).toBe(1 / 3 + 2 ** -54);
  expect(createArithmetic(F64, 'downward').multiply(Number.MAX_VALUE, 2)).toBe(Number.MAX_VALUE);
});

test.each(ROUNDING_MODES)('a sum that cancels is -0 only when rounding downward (%s)', (mode) => {
  const { add, subtract } = createArithmetic(F16, mode);
  const zero = mode === 'downward' ? -0 : 0;
  expect([subtract(1, 1), add(0, -0), add(0, 0), add(-0, -0)]).toEqual([zero, zero, 0, -0]);
});

test.each(FLOAT_FORMATS)('a fused multiply-add in $name rounds once', (format) => {
  const { fma, multiply } = createArithmetic(format);
  const wrong = pairsOf(format, 2).flatMap(([a, b]) =>
    [a, b, -multiply(a, b)].filter(
      (c) => !Object.is(fma(a, b, c), roundExact(format, addExact(multiplyExact(a, b), c)).value),
    ),
  );
  expect(wrong).toEqual([]);
});
