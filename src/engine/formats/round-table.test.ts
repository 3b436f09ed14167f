import { expect, test } from 'vitest';
import { FLOAT_FORMATS, SATURATING, createArrayRounder, findFormat, roundExact } from '.';
import { probesOf } from './testing';

test.each([...FLOAT_FORMATS, ...['mxint8', 'i4', 'i8', 'ui8', 'i32'].map(findFormat)])(
  'the table for $name equals the exact core',
  (format) => {
    const input = Float64Array.from(probesOf(format).filter((x) => format.signed || !(x < 0)));
    const output = new Float64Array(input.length);
    createArrayRounder(format, input, output)(input.length);
    const expected = input.map((x) => (Number.isNaN(x) ? NaN : roundExact(format, x, SATURATING).value + 0));
    expect([...output].map((x) => x + 0)).toEqual([...expected]);
  },
);
