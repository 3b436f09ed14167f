import { describe, expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';
import { F32_INFINITY, F32_NAN, IGNORE_NAN, oneOp, validating } from '../testing';

/** An op whose operands and result have one type. */
const uniform = (name, type, literals, attributes = '') =>
  oneOp(
    name,
    literals.map((literal) => `${literal} : ${type}`),
    type,
    attributes,
  );
const reasonsOf = (source) => resultsOf(source)[0].undefined?.map(({ index, reason }) => `${index}: ${reason}`) ?? [];

describe('results', () => {
  test.each([
    ['add', '2xf16', ['[2048.0, 2048.0]', '[1.0, 3.0]'], '2048 2052'],
    ['add', '1xi64', ['9007199254740992', '1'], '9007199254740993'],
    ['add', '2xf8E4M3FN', ['[448.0, 16.0]', '[32.0, 1.0]'], 'nan 16'],
    ['sub', '2xbf16', ['[1.0, 512.0]', '[1.0, 0.5]'], '0 512'],
    ['sub', '2xi32', ['[3, -3]', '[5, -5]'], '-2 2'],
    ['intdiv', '3xi32', ['[7, -7, 7]', '[2, 2, -2]'], '3 -3 -3'],
    ['pow', '3xf32', ['[2.0, 9.0, 0.0]', '[-2.0, 0.5, 3.0]'], '0.25 3 0'],
    ['maximum', '3xf32', [`[1.0, ${F32_NAN}, -0.0]`, '[2.0, 1.0, 0.0]'], '2 nan 0'],
    ['minimum', '2xi8', ['[-128, 5]', '[127, 4]'], '-128 4'],
    ['minimum', '2xui8', ['[200, 5]', '[127, 4]'], '127 4'],
    ['bitwise_and', '2xi8', ['[12, -1]', '[10, 5]'], '8 5'],
    ['bitwise_or', '2xi16', ['[12, -8]', '[10, 5]'], '14 -3'],
    ['bitwise_xor', '2xi64', ['[12, -1]', '[10, 5]'], '6 -6'],
    ['logical_and', '4xi1', ['[true, true, false, false]', '[true, false, true, false]'], '1 0 0 0'],
    ['logical_or', '4xi1', ['[true, true, false, false]', '[true, false, true, false]'], '1 1 1 0'],
    ['logical_xor', '4xi1', ['[true, true, false, false]', '[true, false, true, false]'], '0 1 1 0'],
    ['logical_left_shift', '2xi8', ['[3, 3]', '[2, 7]'], '12 -128'],
    ['logical_right_shift', '2xi8', ['[-128, -1]', '[7, 1]'], '1 127'],
    ['logical_right_shift', '1xi64', ['-1', '1'], '9223372036854775807'],
    ['abs', '3xf32', ['[-1.5, -0.0, 2.0]'], '1.5 0 2'],
    ['abs', '2xi32', ['[-7, 7]'], '7 7'],
    ['bitwise_not', '2xi8', ['[0, 127]'], '-1 -128'],
    ['logical_not', '2xi1', ['[true, false]'], '0 1'],
    ['clz', '4xi32', ['[0, 1, 65536, -1]'], '32 31 15 0'],
    ['clz', '1xi64', ['1'], '63'],
    ['ceil', '3xf32', ['[-0.5, 1.25, -1.75]'], '-0 2 -1'],
    ['floor', '3xf32', ['[-0.5, 1.25, -0.0]'], '-1 1 -0'],
    ['reciprocal', '3xf16', ['[3.0, -0.0, 0.25]'], '0.333251953125 -inf 4'],
    ['log', '2xf32', ['[0.0, -1.0]'], '-inf nan'],
    ['rsqrt', '3xf32', ['[0.0, -0.0, -1.0]'], 'inf -inf nan'],
    ['sigmoid', '2xf32', [`[${F32_INFINITY}, -1000.0]`], '1 0'],
    ['erf', '3xf32', [`[${F32_INFINITY}, -0.0, ${F32_NAN}]`], '1 -0 nan'],
  ])('%s of %s', (name, type, literals, expected) => {
    const source = uniform(name, type, literals);
    expect(valuesOf(source)).toEqual([expected]);
    expect(reasonsOf(source)).toEqual([]);
  });

  // From Python's math module, rounded by numpy.
  test.each([
    ['cos', '0.87744140625 -0.416259765625'],
    ['sin', '0.4794921875 0.9091796875'],
    ['exp', '1.6484375 7.390625'],
    ['log', '-0.693359375 0.693359375'],
    ['rsqrt', '1.4140625 0.70703125'],
    ['erf', '0.5205078125 0.9951171875'],
    ['tanh', '0.462158203125 0.9638671875'],
    ['sigmoid', '0.62255859375 0.880859375'],
  ])('%s in f16', (name, expected) => {
    expect(valuesOf(uniform(name, '2xf16', ['[0.5, 2.0]']))).toEqual([expected]);
  });

  test.each([
    ['1.0e-20', 1.1283791670955125e-20],
    ['0.1', 0.1124629160182849],
    ['0.999', 0.8422852702064969],
    ['1.0', 0.8427007929497149],
    ['-1.5', -0.9661051464753108],
    ['3.0', 0.9999779095030014],
    ['5.5', 0.9999999999999927],
  ])('erf(%s) is within one unit of the C library in f64', (x, expected) => {
    const [value] = valuesOf(uniform('erf', 'f64', [x]));
    expect(Math.abs(Number(value) / expected - 1)).toBeLessThanOrEqual(Number.EPSILON);
  });

  test('both operands broadcast', () => {
    const source = oneOp('sub', ['[[10], [20]] : 2x1xi32', '[[1, 2, 3]] : 1x3xi32'], '?x3xi32');
    expect(resultsOf(source)[0]).toMatchObject({ type: 'tensor<2x3xi32>', values: ['9', '8', '7', '19', '18', '17'] });
  });

  test('an ignored NaN loses', () => {
    const literals = [`[${F32_NAN}, 1.0, ${F32_NAN}]`, `[2.0, ${F32_NAN}, ${F32_NAN}]`];
    expect(valuesOf(uniform('maximum', '3xf32', literals, IGNORE_NAN))).toEqual(['2 1 nan']);
    expect(valuesOf(uniform('minimum', '3xf32', literals, IGNORE_NAN))).toEqual(['2 1 nan']);
  });

  test('arithmetic_right_shift rounds ties upward', () => {
    const literals = ['[5, -5, 127, -7]', '[1, 1, 7, 0]'];
    expect(valuesOf(uniform('arithmetic_right_shift', '4xi8', literals, 'round = false'))).toEqual(['2 -3 0 -7']);
    expect(valuesOf(uniform('arithmetic_right_shift', '4xi8', literals, 'round = true'))).toEqual(['3 -2 1 -7']);
  });

  test.each([
    ['equal', '0 1 0 0'],
    ['greater', '0 0 1 0'],
    ['greater_equal', '0 1 1 0'],
  ])('%s', (name, expected) => {
    const operands = [`[-1.0, -0.0, 1.0, ${F32_NAN}] : 4xf32`, '0.0 : 1xf32'];
    expect(valuesOf(oneOp(name, operands, '4xi1'))).toEqual([expected]);
  });

  test('i64 is compared exactly', () => {
    expect(valuesOf(oneOp('greater', ['9007199254740993 : i64', '9007199254740992 : i64'], 'i1'))).toEqual(['1']);
  });

  test('select broadcasts all three operands', () => {
    const operands = ['[[true], [false]] : 2x1xi1', '[[1, 2]] : 1x2xi8', '9 : 1x1xi8'];
    expect(valuesOf(oneOp('select', operands, '2x2xi8'))).toEqual(['1 2 9 9']);
  });

  test('clamp', () => {
    const [input, bounds] = [[`[-3.0, 0.5, 9.0, ${F32_NAN}]`], 'min_val = -1.0 : f32, max_val = 6.0 : f32'];
    expect(valuesOf(uniform('clamp', '4xf32', input, bounds))).toEqual(['-1 0.5 6 nan']);
    expect(valuesOf(uniform('clamp', '4xf32', input, `${bounds}, ${IGNORE_NAN}`))).toEqual(['-1 0.5 6 -1']);
    expect(valuesOf(uniform('clamp', '2xui8', ['[3, 250]'], 'min_val = 10 : ui8, max_val = 200 : ui8'))).toEqual([
      '10 200',
    ]);
  });

  test('mul widens, wraps, and rounds a shifted product', () => {
    const mul = (a, b, shift, result) => valuesOf(oneOp('mul', [a, b, `${shift} : 1xi8`], result));
    expect(mul('[-128, 100] : 2xi8', '[-128, -3] : 2xi8', 0, '2xi32')).toEqual(['16384 -300']);
    expect(mul('65537 : 1xi32', '65537 : 1xi32', 0, '1xi32')).toEqual(['131073']);
    expect(mul('[3, -3, 2147483647] : 3xi32', '[2, 2, 4] : 3xi32', 2, '3xi32')).toEqual(['2 -1 2147483647']);
    expect(mul('[300.0, 1.5] : 2xf16', '[300.0, -0.0] : 2xf16', 0, '2xf16')).toEqual(['inf -0']);
  });

  test('negate mirrors about the zero points and saturates', () => {
    const negate = (...operands) => valuesOf(oneOp('negate', operands, operands[0].split(' : ')[1]));
    expect(negate('[-128, 10, 127] : 3xi8', '10 : 1xi8', '-5 : 1xi8')).toEqual(['127 -5 -122']);
    expect(negate('[0.0, -2.0] : 2xf32', '0.0 : 1xf32', '0.0 : 1xf32')).toEqual(['-0 2']);
  });

  test('table looks an i8 up, and interpolates an i16', () => {
    const entries = (length, entry) => `[${Array.from({ length }, (_, i) => entry(i)).join(', ')}] : ${length}`;
    const bytes = ['[-128, 0, 127] : 3xi8', `${entries(256, (i) => 127 - i)}xi8`];
    expect(valuesOf(oneOp('table', bytes, '3xi8'))).toEqual(['127 -1 -128']);
    const words = ['[-32768, -32704, 32767] : 3xi16', `${entries(513, (i) => 3 * i)}xi16`];
    expect(valuesOf(oneOp('table', words, '3xi32'))).toEqual(['0 192 196605']);
  });
});

describe('broken preconditions', () => {
  test.each([
    ['add', '2xi32', ['[1, 2147483647]', '1'], '1: the result overflows i32'],
    ['abs', '1xi32', ['-2147483648'], '0: the result overflows i32'],
    ['intdiv', '2xi32', ['6', '[2, 0]'], '1: division by zero'],
    ['intdiv', '1xi32', ['-2147483648', '-1'], '0: the result overflows i32'],
    ['logical_left_shift', '2xi8', ['1', '[7, 8]'], '1: the shift is outside 0 to 7'],
    ['logical_right_shift', '1xi64', ['1', '-9000000000'], '0: the shift is outside 0 to 63'],
    ['pow', '2xf32', ['[2.0, -2.0]', '2.0'], '1: the base is negative'],
  ])('%s of %s marks its element', (name, type, literals, reason) => {
    expect(reasonsOf(uniform(name, type, literals))).toEqual([reason]);
  });

  test('a shifted product that does not fit is marked', () => {
    const source = oneOp('mul', ['2147483647 : 1xi32', '4 : 1xi32', '1 : 1xi8'], '1xi32');
    expect(reasonsOf(source)).toEqual(['0: the result overflows i32']);
  });

  test('a type that verifies but has no meaning stops the run', () => {
    expect(() => valuesOf(uniform('tanh', 'i8', ['1']))).toThrow('TOSA does not define tosa.tanh for i8');
    expect(() => valuesOf(uniform('bitwise_not', 'f32', ['1.0']))).toThrow('does not define tosa.bitwise_not for f32');
  });

  test('dynamic sizes that turn out to clash stop the run', () => {
    const inputs = new Map([['0', { shape: [3], format: 'f32', bytes: new Uint8Array(12) }]]);
    expect(() => valuesOf(oneOp('add', ['?xf32', '5xf32'], '5xf32'), { inputs })).toThrow(
      "don't have broadcast-compatible shapes",
    );
  });
});

describe('refusals', () => {
  test.each([
    ['add', ['2xf32', '2xf16'], '2xf32', '', 'requires the same element type for all operands and results'],
    ['add', ['2xf32', '3xf32'], '2xf32', '', "operands don't have broadcast-compatible shapes"],
    ['sub', ['1x2xf32', '2xf32'], '1x2xf32', '', "operands don't have matching ranks"],
    ['exp', ['2xf32'], '3xf32', '', 'requires the same shape for all operands and results'],
    [
      'sin',
      ['2xi8'],
      '2xi8',
      '',
      "operand #0 must be tosa-conformant tensor of floating-point values, but got 'tensor<2xi8>'",
    ],
    ['greater', ['2xf32', '2xf16'], '2xi1', '', 'requires the same element type for all operands'],
    [
      'select',
      ['2xi1', '2xf32', '2xf16'],
      '2xf32',
      '',
      "expect input and output to have same element type, got 'f16' and 'f32'",
    ],
    [
      'clamp',
      ['2xi8'],
      '2xi8',
      'min_val = 0, max_val = 6',
      'min/max attributes types are incompatible with input/output element types.',
    ],
    [
      'clamp',
      ['2xf32'],
      '2xf32',
      'min_val = 2.0 : f32, max_val = 1.0 : f32',
      'expected min_val <= max_val, got min_val=2.000000e+00 : f32, max_val=1.000000e+00 : f32',
    ],
    ['mul', ['2xi16', '2xi16', '1xi8'], '2xi8', '', 'invalid data type size for operands or result'],
    ['mul', ['2xf32', '1x2xf32', '1xi8'], '2xf32', '', "a and b operands don't have matching ranks, got 1 and 2"],
    [
      'negate',
      ['2xi16', '1 : 1xi16', '0 : 1xi16'],
      '2xi16',
      '',
      'input1 zero point must be zero for non-int8 integer types',
    ],
    ['table', ['2xi8', '256xi8'], '3xi8', '', "dim(result, 0) = 3 doesn't match dim(input, 0) = 2"],
  ])('%s of %s', (name, operands, result, attributes, message) => {
    expect(errorsOf(oneOp(name, operands, result, attributes), 'llvm-22')).toEqual([`'tosa.${name}' op ${message}`]);
  });

  test("mul's result shape is checked only after LLVM 22", () => {
    const source = oneOp('mul', ['2x1xf32', '1x?xf32', '1xi8'], '3x4xf32');
    expect(errorsOf(source, 'llvm-22')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07')).toEqual([
      "'tosa.mul' op expected output shape 3, 4 to be compatible with inferred shape 2, ?",
    ]);
  });

  test("the check of a float mul's shift moves to validation", () => {
    const source = oneOp('mul', ['2xf32', '2xf32', '1 : 1xi8'], '2xf32');
    expect(errorsOf(source, 'llvm-2026-07')).toEqual(["'tosa.mul' op require shift to be 0 for float type"]);
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11', ...validating())).toEqual([
      "'tosa.mul' op requires shift = 0 for all input data types that are not int32_t, but got: 1",
    ]);
  });

  test("validation checks a table's size", () => {
    expect(errorsOf(oneOp('table', ['2xi8', '0 : 255xi8'], '2xi8'), 'llvm-22', ...validating())).toEqual([
      "'tosa.table' op requires table size of 256, got 255",
    ]);
  });
});
