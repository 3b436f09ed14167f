import { expect, test } from 'vitest';
import { FLOAT_FORMATS, createRounder, roundExact } from '../formats';
import { probesOf } from '../formats/testing';
import { floatDot } from './dot';

test.each(FLOAT_FORMATS)('a step of a dot product in $name rounds as the exact core does', (format) => {
  const dot = floatDot(format, createRounder(format));
  const round = (x) => roundExact(format, x).value;
  const one = Float64Array.of(1);
  const probes = probesOf(format);
  const wrong = probes.flatMap((x, i) =>
    [-0, 0, round(x), -round(probes[(i + 12) % probes.length]) + 0, round(probes[(7 * i) % probes.length])]
      .filter((sum) => !Object.is(dot(sum, Float64Array.of(x), 0, one, 0, 1, 1), round(sum + round(x))))
      .map((sum) => ({ sum, x })),
  );
  expect(wrong).toEqual([]);
});
