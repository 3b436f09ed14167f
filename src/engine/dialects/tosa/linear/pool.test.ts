import { describe, expect, test } from 'vitest';
import { errorsOf, valuesOf } from '../../../api/testing';
import { STRICT, dense, program, sizes, zero } from '../testing';

const window = (kernel, stride = [1, 1], pad = [0, 0, 0, 0]) => [
  sizes('kernel', ...kernel),
  sizes('stride', ...stride),
  sizes('pad', ...pad),
];

const average = (input, element, attributes, accumulator, output) =>
  program('avg_pool2d', [input, zero(element), zero(element)], [...attributes, `acc_type = ${accumulator}`], output);

describe('avg_pool2d', () => {
  test('does not count padding', () => {
    const source = average(
      dense('1x2x2x1xf32', 1, 2, 3, 6),
      'f32',
      window([2, 2], [1, 1], [1, 0, 0, 1]),
      'f32',
      '?x?x?x?xf32',
    );
    expect(valuesOf(source)).toEqual(['1.5 2 3 4']);
  });

  test.each([
    ['f16', '0.5'],
    ['f32', '1'],
  ])('averages 4096 f16 ones in %s to %s', (accumulator, mean) => {
    const source = average(dense('1x64x64x1xf16', 1), 'f16', window([64, 64]), accumulator, '1x1x1x1xf16');
    expect(valuesOf(source)).toEqual([mean]);
  });

  test('rounds integer halves away from zero, then offsets and clips', () => {
    // Less the zero point, the channels average 1.5, -1.5 and 116.5.
    const operands = [dense('1x1x2x3xi8', 11, 9, 127, 12, 8, 126), dense('1xi8', 10), dense('1xi8', 20)];
    const source = program('avg_pool2d', operands, [...window([1, 2]), 'acc_type = i32'], '1x1x1x3xi8');
    expect(valuesOf(source)).toEqual(['22 18 127']);
  });

  test.each([
    [window([0, 2]), 'f32', 'expect all kernel values to be >= 1, got 0, 2'],
    [
      window([2, 2], [1, 1], [2, 0, 0, 2]),
      'f32',
      'expected left/right padding to be less than the width of the kernel, got pad_left=0, pad_right=2, kernel_x=2',
    ],
    [
      window([2, 2], [3, 1]),
      'f32',
      'expected input_height + pad_top + pad_bottom - kernel_y to be wholly divisible by stride_y, got (4 + 0 + 0 - 2) / 3',
    ],
    [window([2, 3]), 'f32', 'calculated output width did not match expected: calculated=2, expected=3'],
    [window([2, 2]), 'f16', 'accumulator type for f32 tensor is not f32'],
  ])('refuses %j with %s', (attributes, accumulator, message) => {
    const source = average('1x4x4x1xf32', 'f32', attributes, accumulator, '1x3x3x1xf32');
    expect(errorsOf(source)).toEqual([`'tosa.avg_pool2d' op ${message}`]);
  });

  test('may change the element type only in LLVM 22', () => {
    const operands = ['1x1x1x1xf16', zero('f16'), zero('f32')];
    const source = program('avg_pool2d', operands, [...window([1, 1]), 'acc_type = f32'], '1x1x1x1xf32');
    expect(errorsOf(source, 'llvm-22')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07')).toEqual([
      "'tosa.avg_pool2d' op expect input and output to have same element type, got 'f16' and 'f32'",
    ]);
  });

  test('stops a run whose kernel is larger than its input', () => {
    const source = average('1x2x2x1xf32', 'f32', window([3, 1]), 'f32', '?x?x?x?xf32');
    expect(() => valuesOf(source)).toThrow("the output's height would be 0");
  });
});

describe('max_pool2d', () => {
  test('lets no padding win over negative values', () => {
    const source = program(
      'max_pool2d',
      [dense('1x1x3x1xi8', -5, -7, -6)],
      window([1, 2], [1, 1], [0, 0, 1, 1]),
      '1x1x4x1xi8',
    );
    expect(valuesOf(source)).toEqual(['-5 -5 -6 -6']);
  });

  test.each([
    ['PROPAGATE', 'nan nan nan'],
    ['IGNORE', '1 nan -2'],
  ])('treats NaN as %s says', (mode, values) => {
    const input = dense('1x1x4x1xf16', 1, '0x7E00', '0x7E00', -2);
    const source = program(
      'max_pool2d',
      [input],
      [...window([1, 2]), `nan_mode = #tosa.nan_mode<${mode}>`],
      '1x1x3x1xf16',
    );
    expect(valuesOf(source)).toEqual([values]);
  });

  test('orders -0 below +0', () => {
    const input = dense('1x1x4x1xf16', '0x8000', 0, '0x8000', '0x8000');
    expect(valuesOf(program('max_pool2d', [input], window([1, 2]), '1x1x3x1xf16'))).toEqual(['0 0 -0']);
  });

  test('keeps its kernel within the level', () => {
    const source = program('max_pool2d', ['1x9000x1x1xf32'], window([9000, 1]), '1x1x1x1xf32');
    expect(errorsOf(source, 'llvm-2026-07', STRICT)).toEqual([
      "'tosa.max_pool2d' op failed level check: kernel <= MAX_KERNEL (8192), got 9000",
    ]);
  });
});

describe('adaptive pools', () => {
  const input = dense('1x2x4x1xf32', 1, 2, 3, 4, 5, 6, 7, 12);
  const shapes = [
    [2, 2],
    [1, 2],
    [0, 0, 0, 0],
  ];

  test('take their window from shape operands', () => {
    const operands = [input, zero('f32'), zero('f32'), ...shapes];
    expect(valuesOf(program('avg_pool2d_adaptive', operands, ['acc_type = f32'], '1x1x2x1xf32'))).toEqual(['3.5 6.5']);
    expect(valuesOf(program('max_pool2d_adaptive', [input, ...shapes], [], '1x1x2x1xf32'))).toEqual(['6 12']);
  });

  test('check constant shape operands', () => {
    expect(errorsOf(program('max_pool2d_adaptive', [input, ...shapes], [], '1x2x2x1xf32'))).toEqual([
      "'tosa.max_pool2d_adaptive' op calculated output height did not match expected: calculated=1, expected=2",
    ]);
  });
});
