import { describe, expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';
import { BLOCKS_OF_32, F32_INFINITY, F32_NAN, blockScaled, oneOp, validating } from '../testing';

const NOVEMBER = { release: 'llvm-2026-11' };
/** One block that starts with these elements and goes on with zeros. */
const block = (...first) => Array.from({ length: 32 }, (_, i) => first[i] ?? 0);
const literal = (elements, type) => `[${elements.map((x) => x.toFixed(4)).join(', ')}] : ${elements.length}x${type}`;

describe('const and identity', () => {
  const constant = (values, result) => oneOp('const', [], result, `values = ${values}`);
  const scaled = (scales) => `dense<tensor<64x${blockScaled('f4E2M1FN', scales)}> : 1.5 : f4E2M1FN>`;
  const PACKED = `64x${blockScaled('f4E2M1FN')}`;

  test('a quantized constant holds its storage', () => {
    expect(valuesOf(constant('dense<[0, 255]> : tensor<2xui8>', '2x!quant.uniform<u8:f32, 0.5:128>'))).toEqual([
      '0 255',
    ]);
  });

  test('a block-scaled constant has a scale for each block', () => {
    const [{ values }] = resultsOf(constant(scaled('2.0, 0.25'), PACKED));
    expect(values).toEqual([...Array(32).fill('3'), ...Array(32).fill('0.375')]);
  });

  test('a sparse constant is checked by its type, but does not run', () => {
    const sparse = (result) => constant('sparse<[[0]], [1]> : tensor<2xi8>', result);
    expect(errorsOf(sparse('2xi8'))).toEqual([]);
    expect(errorsOf(sparse('2xf32'))).toEqual(["'tosa.const' op expected same attr/result element types"]);
    expect(() => valuesOf(sparse('2xi8'))).toThrow('write this one as dense<...>');
  });

  test("identity keeps a NaN's payload", () => {
    expect(resultsOf(oneOp('identity', ['0x7D01 : f16'], 'f16'))[0].bits).toEqual(['0x7D01']);
  });

  test.each([
    ['dense<1> : tensor<2xi8>', '?xi8', 'failed to verify that all of {values, output} have same shape'],
    ['dense<1> : tensor<2xi8>', '2xi16', 'expected same attr/result element types'],
    ['dense<1> : vector<2xi8>', '2xi8', 'expected tensors for attr/result type'],
    [scaled(''), PACKED, 'attribute block scaled type must have scale values'],
    [scaled('1.0, 1.0'), '64xf4E2M1FN', 'result type must be block scaled type if attribute is block scaled type'],
  ])('const refuses %s as %s', (values, result, message) => {
    expect(errorsOf(constant(values, result))).toEqual([`'tosa.const' op ${message}`]);
  });

  test('a wrong number of scales is explained only from November 2026', () => {
    const source = constant(scaled('1.0'), PACKED);
    expect(errorsOf(source, 'llvm-2026-07').join()).toContain('block scaled attribute type is not valid, got');
    expect(errorsOf(source, 'llvm-2026-11').join()).toContain('scale values for each block, expected 2, got 1');
  });
});

describe('cast', () => {
  test.each([
    [`[0.5, 1.5, -2.5, 300.0, ${F32_INFINITY}] : 5xf32`, '5xi8', '0 2 -2 127 127'],
    ['[1.0e30, -1.0e30] : 2xf32', '2xi64', '9223372036854775807 -9223372036854775808'],
    [`[464.0, 465.0, ${F32_INFINITY}, -0.0001] : 4xf32`, '4xf8E4M3FN', '448 nan nan -0'],
    ['[61439.0, 61440.0] : 2xf32', '2xf8E5M2', '57344 inf'],
    ['[65519.0, 65520.0] : 2xf32', '2xf16', '65504 inf'],
    ['[257, 259] : 2xi32', '2xbf16', '256 260'],
    ['[300, -129] : 2xi32', '2xi8', '44 127'],
    ['[-1, 5] : 2xi8', '2xi64', '-1 5'],
    ['200 : 1xui8', '1xi16', '200'],
    ['[0, 256, -1] : 3xi32', '3xi1', '0 1 1'],
    [`[-0.0, 0.25, ${F32_NAN}] : 3xf32`, '3xi1', '0 1 1'],
    ['[true, false] : 2xi1', '2xf32', '1 0'],
    ['[true, false] : 2xi1', '2xi8', '1 0'],
    // 2^60 + 2^36 + 1 is just above a tie, which a detour through f64 would lose.
    ['1152921573326323713 : i64', 'f32', String(2 ** 60 + 2 ** 37)],
  ])('%s to %s', (input, result, expected) => {
    const [{ values, undefined: open }] = resultsOf(oneOp('cast', [input], result));
    expect([values.join(' '), open]).toEqual([expected, undefined]);
  });

  test('NaN into an integer is undefined', () => {
    expect(resultsOf(oneOp('cast', [`${F32_NAN} : f32`], 'i32'))[0].undefined).toHaveLength(1);
  });

  test('input_unsigned extends with zeros, and needs integers and the draft', () => {
    const unsigned = (input, result) => oneOp('cast', [input], result, 'input_unsigned = true');
    expect(valuesOf(unsigned('-1 : i8', 'i32'), NOVEMBER)).toEqual(['255']);
    expect(valuesOf(unsigned('-1 : i8', 'f32'), NOVEMBER)).toEqual(['255']);
    expect(errorsOf(unsigned('i1', 'i32'), 'llvm-2026-11')).toEqual([
      "'tosa.cast' op attribute input_unsigned requires integer type inputs. Got: 'i1'",
    ]);
    expect(errorsOf(unsigned('i8', 'i32'), 'llvm-2026-11', ...validating()).join()).toContain(
      'requires version 1.1.draft',
    );
  });

  test('a block-scaled result doubles its scale once the largest element would overflow', () => {
    const input = literal([...block(6.5, 0.5), ...block(7, 0.5)], 'f32');
    const expected = [...block(6, 0.5), ...block(8, 0)].join(' ');
    expect(valuesOf(oneOp('cast', [input], `64x${blockScaled('f4E2M1FN')}`))).toEqual([expected]);
  });

  test('the other side of a block-scaled cast must be a plain float', () => {
    const packed = `32x${blockScaled('f4E2M1FN')}`;
    expect(errorsOf(oneOp('cast', [packed], packed)).join()).toContain('requires exactly one of input or output');
    expect(errorsOf(oneOp('cast', [packed], '32xi8')).join()).toContain("block scaled element type, got 'i8'");
  });
});

describe('data and scale pairs', () => {
  test('cast_to_block_scaled', () => {
    const input = literal([...block(100, -20), ...block()], 'f32');
    expect(valuesOf(oneOp('cast_to_block_scaled', [input], ['64xf4E2M1FN', '2xf8E8M0FNU'], BLOCKS_OF_32))).toEqual([
      [...block(6, -1), ...block()].join(' '),
      `16 ${2 ** -127}`,
    ]);
  });

  test('cast_from_block_scaled', () => {
    const operands = [literal([...block(6, -1), ...block(0.5)], 'f4E2M1FN'), '[16.0, 0.25] : 2xf8E8M0FNU'];
    expect(valuesOf(oneOp('cast_from_block_scaled', operands, '64xbf16', BLOCKS_OF_32))).toEqual([
      [...block(96, -16), ...block(0.125)].join(' '),
    ]);
  });

  test('compose_block_scaled and decompose_block_scaled keep the scale that they are given', () => {
    const packed = `tensor<32x${blockScaled('f4E2M1FN')}>`;
    const parts = 'tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>';
    const source = `func.func @main() -> (${packed}, ${parts}) {
      %data = tosa.const values(dense<0.5> : tensor<32xf4E2M1FN>) : () -> tensor<32xf4E2M1FN>
      %scale = tosa.const values(dense<8.0> : tensor<1xf8E8M0FNU>) : () -> tensor<1xf8E8M0FNU>
      %packed = tosa.compose_block_scaled %data, %scale block_shape<BLOCK_SHAPE_32> : (${parts}) -> ${packed}
      %parts:2 = tosa.decompose_block_scaled %packed : (${packed}) -> (${parts})
      return %packed, %parts#0, %parts#1 : ${packed}, ${parts}
    }`;
    expect(resultsOf(source, NOVEMBER).map(({ values }) => values[0])).toEqual(['4', '0.5', '8']);
  });

  test.each([
    [
      'cast_to_block_scaled',
      ['33xf32'],
      ['33xf4E2M1FN', '1xf8E8M0FNU'],
      'expect last dimension of input_data (33) to be divisible by block_size (32)',
    ],
    [
      'cast_to_block_scaled',
      ['32xf32'],
      ['64xf4E2M1FN', '2xf8E8M0FNU'],
      "require compatible shapes for input_data ('tensor<32xf32>') and output_data",
    ],
    [
      'cast_from_block_scaled',
      ['64xf4E2M1FN', '1xf8E8M0FNU'],
      '64xf32',
      'expect last dimension of input_scale (1) to be equal to last dimension of input_data / block_size (2)',
    ],
    ['cast_from_block_scaled', ['2x32xf4E2M1FN', '3x1xf8E8M0FNU'], '2x32xf32', 'except for the last dimension'],
    [
      'decompose_block_scaled',
      ['32xf32'],
      ['32xf32', '1xf8E8M0FNU'],
      "expect input to have block scaled element type, got 'f32'",
    ],
  ])('%s refuses %s', (name, operands, results, message) => {
    expect(errorsOf(oneOp(name, operands, results, BLOCKS_OF_32), 'llvm-2026-11').join()).toContain(message);
  });
});

describe('rescale and apply_scale', () => {
  const rounding = (mode) => `rounding_mode = #tosa.rounding_mode<${mode}_ROUND>`;
  function rescale(operands, result, { mode = 'SINGLE', ...given } = {}) {
    const flags = { scale32: true, per_channel: false, input_unsigned: false, output_unsigned: false, ...given };
    const attributes = Object.entries(flags).map(([name, value]) => `${name} = ${value}`);
    return oneOp('rescale', operands, result, [...attributes, rounding(mode)].join(', '));
  }
  const byPower = (shift) => ['1073741824 : 1xi32', `${30 + shift} : 1xi8`];

  test('ties go up, the zero point is added and the result saturates', () => {
    const operands = ['[3, -3, 1000, -1000] : 4xi32', ...byPower(1), '0 : 1xi32', '10 : 1xi8'];
    expect(valuesOf(rescale(operands, '4xi8'))).toEqual(['12 9 127 -128']);
  });

  test('double rounding rounds the last two halvings apart', () => {
    const operands = ['[1, 5, -2] : 3xi32', ...byPower(2), '0 : 1xi32', '0 : 1xi32'];
    expect(valuesOf(rescale(operands, '3xi32'))).toEqual(['0 1 0']);
    expect(valuesOf(rescale(operands, '3xi32', { mode: 'DOUBLE' }))).toEqual(['1 2 -1']);
  });

  test('each channel has its own scale', () => {
    const operands = ['[[8, 8], [-4, 4]] : 2x2xi8', '[1, 3] : 2xi16', '[2, 3] : 2xi8', '0 : 1xi8', '0 : 1xi8'];
    expect(valuesOf(rescale(operands, '2x2xi8', { scale32: false, per_channel: true }))).toEqual(['2 3 -1 2']);
  });

  test('the flags, not the types, say what is unsigned', () => {
    const operands = ['[-1, 0] : 2xi8', ...byPower(0), '-128 : 1xi8', '0 : 1xi16'];
    expect(valuesOf(rescale(operands, '2xi16', { input_unsigned: true }))).toEqual(['127 -128']);
    const toUnsigned = ['[300, -5] : 2xi16', ...byPower(0), '0 : 1xi16', '0 : 1xui8'];
    expect(valuesOf(rescale(toUnsigned, '2xui8', { output_unsigned: true }))).toEqual(['255 0']);
  });

  test('products past 2^53 are exact', () => {
    // (2^47 - 1) * 2^14 / 2^62 is just below one half.
    const operands = [
      '[140737488355327, -140737488355328] : 2xi48',
      '16384 : 1xi16',
      '62 : 1xi8',
      '0 : 1xi48',
      '0 : 1xi32',
    ];
    expect(valuesOf(rescale(operands, '2xi32', { scale32: false }))).toEqual(['0 0']);
    // (2^31 - 1)^2 / 2^32 is 2^30 - 1 and a little.
    const largest = ['2147483647 : i32', '2147483647 : i32', '32 : i8'];
    expect(valuesOf(oneOp('apply_scale', largest, 'i32', rounding('SINGLE')))).toEqual(['1073741823']);
  });

  test.each([
    ['8', '-1', '30', 'the multiplier is negative'],
    ['0', '1', '1', 'the shift is outside 2 to 62'],
    ['0', '1', '-128', 'the shift is outside 2 to 62'],
    ['8', '32768', '4', 'the value needs more bits than the shift removes'],
  ])('scaling %s by %s with a shift of %s is undefined', (value, multiplier, shift, reason) => {
    const source = oneOp(
      'apply_scale',
      [`${value} : i32`, `${multiplier} : i32`, `${shift} : i8`],
      'i32',
      rounding('SINGLE'),
    );
    expect(resultsOf(source)[0].undefined).toEqual([{ index: 0, reason }]);
  });

  test.each([
    [['2xf32', '1xi32', '1xi8', '1xf32', '1xi8'], {}, "expect input to have integer element type, got 'f32'"],
    [
      ['2xi32', '1xi32', '1xi8', '1xi8', '1xi8'],
      {},
      "expected input and input_zp to both be integer of the same bitwidth, but got 'i32' vs. 'i8'",
    ],
    [
      ['2xi16', '1xi32', '1xi8', '5 : 1xi16', '1xi8'],
      { input_unsigned: true },
      'expect input_zp of 0 or 32768 for unsigned int16 input, got 5',
    ],
    [
      ['2xi8', '1xi16', '1xi8', '1xi8', '1xi8'],
      {},
      "expect i32 element type for multiplier for scale32=true, got 'i16'",
    ],
    [
      ['2xi8', '2xi32', '1xi8', '1xi8', '1xi8'],
      { per_channel: true },
      'expect shape of { 2 } for shift input, got { 1 }',
    ],
    [
      ['2xi8', '1xi32', '1xi8', '1xi8', '1xi8'],
      { mode: 'DOUBLE' },
      'failed attribute check: rounding_mode = DOUBLE_ROUND requires extension [doubleround]',
    ],
    [['2xi32', '1xi32', '1xi8', '1xi32', '1xi8'], { input_unsigned: true }, 'i32 input type cannot be unsigned.'],
  ])('rescale refuses %s with %o', (operands, flags, message) => {
    const errors = errorsOf(rescale(operands, '2xi8', flags), 'llvm-22', ...validating('dynamic'));
    expect(errors).toEqual([`'tosa.rescale' op ${message}`]);
  });

  test("the check of rescale's zero points moves to validation", () => {
    const source = rescale(['2xi32', ...byPower(0), '1 : 1xi32', '0 : 1xi8'], '2xi8');
    const refusal = ["'tosa.rescale' op expect input_zp of 0, got 1"];
    expect(errorsOf(source, 'llvm-2026-07')).toEqual(refusal);
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11', ...validating())).toEqual(refusal);
    expect(() => valuesOf(source, NOVEMBER)).toThrow('expect input_zp of 0, got 1');
  });

  test('apply_scale takes a 48-bit value with a 16-bit multiplier in an i32, as a lowered rescale has it', () => {
    const operands = ['4294967296 : i48', '16384 : i32', '20 : i8'];
    const [{ values, undefined: open }] = resultsOf(oneOp('apply_scale', operands, 'i32', rounding('SINGLE')));
    expect([values, open]).toEqual([['67108864'], undefined]);
  });

  test('apply_scale does not broadcast', () => {
    expect(errorsOf(oneOp('apply_scale', ['2xi32', '1xi32', '2xi8'], '2xi32', rounding('SINGLE')))).toEqual([
      "'tosa.apply_scale' op all non-scalar operands/results must have the same shape and base type",
    ]);
  });
});
