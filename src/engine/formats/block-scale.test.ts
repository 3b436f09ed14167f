import { expect, test } from 'vitest';
import {
  MX_ELEMENT_FORMATS,
  SATURATING,
  SCALE_RULES,
  createScaleChooser,
  findFormat,
  roundExact,
  scaleCode,
  scaleThreshold,
} from '.';

test.each([
  ['f4E2M1FN', '>1.5', '>=1.75', '>=1.75'],
  ['f6E2M3FN', '>1.875', '>=1.9375', '>=1.9375'],
  ['f6E3M2FN', '>1.75', '>=1.875', '>=1.875'],
  ['f8E5M2', '>1.75', '>=1.875', '>=1.875'],
  ['f8E4M3FN', '>1.75', '>=1.9375', '>1.8125'],
  ['mxint8', `>${127 / 64}`, `>=${255 / 128}`, `>=${255 / 128}`],
])('the scale of %s doubles at %s (rceil), %s (even) and %s (tosa)', (name, ...expected) => {
  const thresholds = ['ceil', 'rceil', 'even', 'tosa'].map((rule) => scaleThreshold(findFormat(name), rule));
  expect(thresholds.map(({ significand, inclusive }) => `${inclusive ? '>=' : '>'}${significand}`)).toEqual([
    '>1',
    ...expected,
  ]);
});

// For floor, ceil, even, rceil and tosa: the scale's exponent, and what the largest value comes back as.
test.each([
  ['f4E2M1FN', 5, [0, 1, 0, 0, 0], [4, 4, 4, 4, 4]],
  ['f4E2M1FN', 6, [0, 1, 0, 0, 0], [6, 6, 6, 6, 6]],
  ['f4E2M1FN', 6.5, [0, 1, 0, 1, 0], [6, 6, 6, 6, 6]],
  ['f4E2M1FN', 7, [0, 1, 1, 1, 1], [6, 8, 8, 8, 8]],
  ['f8E4M3FN', 150, [-1, 0, -1, -1, -1], [144, 144, 144, 144, 144]],
  ['f8E4M3FN', 464, [0, 1, 0, 1, 0], [448, 448, 448, 448, 448]],
  ['f8E4M3FN', 480, [0, 1, 0, 1, 1], [448, 480, 448, 480, 480]],
  ['f8E4M3FN', 496, [0, 1, 1, 1, 1], [448, 512, 512, 512, 512]],
  ['f8E5M2', 127.99999, [-9, -8, -8, -8, -8], [112, 128, 128, 128, 128]],
])('a block of %s whose largest value is %s', (name, largest, exponents, restored) => {
  const format = findFormat(name);
  const scales = SCALE_RULES.map((rule) => createScaleChooser(format, rule)(largest));
  expect(scales.map((scale) => scaleCode(scale) - 127)).toEqual(exponents);
  expect(scales.map((scale) => roundExact(format, largest / scale, SATURATING).value * scale)).toEqual(restored);
});

test.each(MX_ELEMENT_FORMATS)(
  "TOSA's scale for $name is the smallest at which the block does not overflow",
  (format) => {
    const choose = createScaleChooser(format, 'tosa');
    const overflows = (x) => roundExact(format, x, SATURATING).rule === 'saturated';
    const largestValues = Array.from({ length: 512 }, (_, i) => 32 + i / 16);
    expect(largestValues.filter((x) => overflows(x / choose(x)) || !overflows((2 * x) / choose(x)))).toEqual([]);
  },
);

test.each(SCALE_RULES)('the %s rule keeps to the codes of E8M0', (rule) => {
  const choose = createScaleChooser(findFormat('f4E2M1FN'), rule);
  expect([0, 1e-300, 1e300, Infinity, NaN].map((largest) => scaleCode(choose(largest)))).toEqual([0, 0, 254, 255, 255]);
});
