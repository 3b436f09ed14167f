import { describe, expect, test } from 'vitest';
import { errorsOf, valuesOf } from '../../../api/testing';
import { F32_NAN, dense, program } from '../testing';

describe('fft2d', () => {
  const transform = (type, real, imaginary, inverse) =>
    program('fft2d', [dense(type, ...real), dense(type, ...imaginary)], [`inverse = ${inverse}`], type, type);

  test('transforms rows and columns', () => {
    expect(valuesOf(transform('1x2x2xf32', [1, 2, 3, 4], [0, 1, 0, 0], false))).toEqual(['10 -2 -4 0', '1 -1 1 -1']);
  });

  test('does not normalise its inverse', () => {
    expect(valuesOf(transform('1x4x1xf32', [10, -2, -2, -2], [0, 2, 0, -2], true))).toEqual(['4 8 12 16', '0 0 0 0']);
  });

  test("adds an element's two products before the running sum", () => {
    // Output 1 takes 2^30 from element 0, and 60 times the root of a half from each part of element 1.
    const real = [2 ** 30, 60, 0, 0, 0, 0, 0, 0];
    const [output] = valuesOf(transform('1x1x8xf32', real, [0, 60, 0, 0, 0, 0, 0, 0], false));
    expect(Number(output.split(' ')[1])).toBe(2 ** 30 + 128);
  });

  test('wants powers of two', () => {
    expect(errorsOf(transform('1x2x6xf32', [0], [0], false))).toEqual([
      "'tosa.fft2d' op expected width to be a power of two, got 6",
    ]);
  });
});

describe('rfft2d', () => {
  test('returns half the spectrum of an impulse', () => {
    const root = Math.fround(Math.SQRT1_2);
    const source = program('rfft2d', [dense('1x1x8xf32', 0, 1, 0, 0, 0, 0, 0, 0)], [], '1x1x5xf32', '1x1x5xf32');
    expect(valuesOf(source)).toEqual([`1 ${root} 0 -${root} -1`, `0 -${root} -1 -${root} 0`]);
  });

  test('leaves a term out of the imaginary part only where both angles are half turns', () => {
    const input = dense('1x4x4xf32', ...Array.from({ length: 16 }, (_, i) => (i === 5 ? F32_NAN : 0)));
    const [, imaginary] = valuesOf(program('rfft2d', [input], [], '1x4x3xf32', '1x4x3xf32'));
    expect(imaginary).toBe('0 nan 0 nan nan nan 0 nan 0 nan nan nan');
  });

  test.each([
    ['1x2x8xf32', '1x2x8xf32', 'expected output width to be equal to input_width / 2 + 1, got 8'],
    ['1x2x5xf32', '1x2x4xf32', "expected output shapes to match, got 'tensor<1x2x5xf32>', 'tensor<1x2x4xf32>'"],
  ])('refuses the results %s and %s', (real, imaginary, message) => {
    expect(errorsOf(program('rfft2d', ['1x2x8xf32'], [], real, imaginary))).toEqual([`'tosa.rfft2d' op ${message}`]);
  });
});
