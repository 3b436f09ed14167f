import { expect, test } from 'vitest';
import { FLOAT_FORMATS, createRounder, roundExact } from '../formats';
import { probesOf } from '../formats/testing';
import { floatDot } from './dot';

test.each(FLOAT_FORMATS)('a step of a dot product in $name rounds as the exact core does', (format) => {
  const dot = floatDot(format, createRounder(format));
  const one = Float64Array.of(1);
  const wrong = probesOf(format).filter(
    (x) => !Object.is(dot(-0, Float64Array.of(x), 0, one, 0, 1, 1), roundExact(format, x).value),
  );
  expect(wrong).toEqual([]);
});
