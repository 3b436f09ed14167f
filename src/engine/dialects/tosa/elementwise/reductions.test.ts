import { describe, expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';
import { F32_NAN, IGNORE_NAN, oneOp, validating } from '../testing';

const along = (name, axis, input, result, more = '') =>
  oneOp(name, [input], result, `axis = ${axis} : i32${more && `, ${more}`}`);
const CUBE = '[[[1, 8], [3, -2]], [[5, 6], [-7, 6]]] : 2x2x2xi32';
const FLAGS = '[[true, true], [true, false], [false, false]] : 3x2xi1';
const WITH_NAN = `[[1.0, ${F32_NAN}, 3.0], [${F32_NAN}, ${F32_NAN}, ${F32_NAN}]] : 2x3xf32`;

describe('results', () => {
  test.each([
    ['reduce_sum', 0, CUBE, '1x2x2xi32', '6 14 -4 4'],
    ['reduce_sum', 1, CUBE, '2x1x2xi32', '4 6 -2 12'],
    ['reduce_sum', 2, CUBE, '2x2x1xi32', '9 1 11 -1'],
    ['reduce_product', 1, CUBE, '2x1x2xi32', '3 -16 -35 36'],
    ['reduce_max', 1, CUBE, '2x1x2xi32', '3 8 5 6'],
    ['reduce_min', 1, CUBE, '2x1x2xi32', '1 -2 -7 6'],
    ['reduce_all', 1, FLAGS, '3x1xi1', '1 0 0'],
    ['reduce_any', 1, FLAGS, '3x1xi1', '1 1 0'],
    ['argmax', 1, CUBE, '2x2xi32', '1 0 0 0'],
    ['argmin', 1, CUBE, '2x2xi64', '0 1 1 0'],
    ['reduce_sum', 0, '1.0 : 4096xf16', '1xf16', '2048'],
    ['reduce_sum', 0, '1.0 : 4096xbf16', '1xbf16', '4096'],
    ['reduce_sum', 0, '[9007199254740992, 1] : 2xi64', '1xi64', '9007199254740993'],
    ['reduce_product', 0, '[256.0, 256.0, 0.25] : 3xf16', '1xf16', 'inf'],
  ])('%s along %i of %s', (name, axis, input, result, expected) => {
    expect(valuesOf(along(name, axis, input, result), { release: 'llvm-2026-11' })).toEqual([expected]);
  });

  test.each([
    ['reduce_max', '2x1xf32', 'nan nan', '3 nan'],
    ['reduce_min', '2x1xf32', 'nan nan', '1 nan'],
    ['argmax', '2xi32', '1 0', '2 0'],
    ['argmin', '2xi32', '1 0', '0 0'],
  ])('%s propagates or ignores NaN', (name, result, propagated, ignored) => {
    const options = { release: 'llvm-2026-11' };
    expect(valuesOf(along(name, 1, WITH_NAN, result), options)).toEqual([propagated]);
    expect(valuesOf(along(name, 1, WITH_NAN, result, IGNORE_NAN), options)).toEqual([ignored]);
  });

  test('a partial sum that overflows is marked, even if the total fits', () => {
    const [sum] = resultsOf(along('reduce_sum', 0, '[2147483647, 1, -1] : 3xi32', '1xi32'));
    expect(sum.values).toEqual(['2147483647']);
    expect(sum.undefined).toEqual([{ index: 0, reason: 'the sum overflows its i32 accumulator' }]);
  });
});

describe('refusals', () => {
  test.each([
    ['reduce_sum', -1, '2x3xf32', '2x1xf32', 'reduce axis must not be negative'],
    ['reduce_max', 2, '2x3xf32', '2x1xf32', 'expect input tensor rank (2) to be larger than reduce axis (2)'],
    ['reduce_min', 1, '2x3xf32', '2xf32', 'expect output tensor rank to be equal to input tensor rank'],
    ['reduce_all', 1, '*xi1', '2xi1', 'expect output tensor rank (1) to be larger than reduce axis (1)'],
    ['reduce_any', 1, '2x3xi1', '2x3xi1', 'expect reduced dimension size to be 1, got 3'],
    ['argmax', 1, '2x3xf32', '2xf32', 'result tensor is not of integer type'],
    ['argmax', 2, '2x3xf32', '2xi32', 'specified axis is outside the rank of the tensor'],
    ['argmax', 1, '2x3xf32', '2x1xi32', "expected output shape '2', got '2, 1'"],
  ])('%s along %i of %s into %s', (name, axis, input, result, message) => {
    expect(errorsOf(along(name, axis, input, result), 'llvm-22')).toEqual([`'tosa.${name}' op ${message}`]);
  });

  test('a result that differs elsewhere is compared with the inferred type', () => {
    expect(errorsOf(along('reduce_product', 1, '2x3xf32', '2x1xf16'), 'llvm-22')).toEqual([
      "'tosa.reduce_product' op inferred type(s) 'tensor<2x1xf32>' are incompatible with return type(s) of operation 'tensor<2x1xf16>'",
      "'tosa.reduce_product' op failed to infer returned types",
    ]);
  });

  test('argmin is new in November 2026', () => {
    const source = along('argmin', 1, '2x3xf32', '2xi32');
    expect(errorsOf(source, 'llvm-2026-07').join()).toContain('tosa.argmin');
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
  });

  test("validation limits argmax's rank", () => {
    expect(errorsOf(along('argmax', 0, '1x1x1x1x1x1x1xf32', '1x1x1x1x1x1xi32'), 'llvm-22', ...validating())).toEqual([
      "'tosa.argmax' op failed level check: operand rank(shape) <= MAX_RANK",
    ]);
  });
});
