import { describe, expect, test } from 'vitest';
import { errorsOf, valuesOf } from '../../../api/testing';
import { BLOCKS_OF_32, STRICT, blocks, dense, program, sizes, zero } from '../testing';

const window = ({ pad = [0, 0, 0, 0], stride = [1, 1], dilation = [1, 1], accumulator = 'f32' } = {}) => [
  sizes('pad', ...pad),
  sizes('stride', ...stride),
  sizes('dilation', ...dilation),
  `acc_type = ${accumulator}`,
];
const F32_ZEROS = [zero('f32'), zero('f32')];

describe('conv2d', () => {
  test('casts a block-scaled factor to the accumulator first', () => {
    const [input, weight] = [blocks('1x1x1x32', '1.701412e38', '6.0'), blocks('1x1x1x32', '5.877472e-39', '1.0')];
    const operands = [input, weight, dense('1xf32', 0), ...F32_ZEROS];
    expect(valuesOf(program('conv2d', operands, window(), '1x1x1x1xf32'))).toEqual(['inf']);
  });

  test('strides, dilates and adds a bias for each filter', () => {
    const operands = [dense('1x1x5x1xf32', 1, 2, 3, 4, 5), dense('2x1x2x1xf32', 1, 10, -1, 1), dense('2xf32', 0.5, 0)];
    const attributes = window({ stride: [1, 2], dilation: [1, 2] });
    expect(valuesOf(program('conv2d', [...operands, ...F32_ZEROS], attributes, '?x?x?x?xf32'))).toEqual([
      '31.5 2 53.5 2',
    ]);
  });

  test('subtracts zero points from the data but not from the padding', () => {
    // The inputs act as 1 and 2, the weights as 3 and 4.
    const operands = [
      dense('1x1x2x1xi8', 11, 12),
      dense('1x1x2x1xi8', 2, 3),
      dense('1xi32', 100),
      dense('1xi8', 10),
      dense('1xi8', -1),
    ];
    const attributes = window({ pad: [0, 0, 1, 1], accumulator: 'i32' });
    expect(valuesOf(program('conv2d', operands, attributes, '1x1x3x1xi32'))).toEqual(['104 111 106']);
  });

  test('computes on the stored integers of quantized types', () => {
    const [input, weight, output] = ['!quant.uniform<u8:f32, 0.5:3>', '!quant.any<i8<-8:7>>', '!quant.any<i32>'];
    const convolved = (operandTypes, outputType) =>
      program(
        'conv2d',
        [...operandTypes.map((type) => `1x1x1x4x${type}`), zero('i32'), dense('1xui8', 3), zero('i8')],
        window({ accumulator: 'i32' }),
        `1x1x1x1x${outputType}`,
      );
    expect(valuesOf(convolved([input, weight], output))).toEqual(valuesOf(convolved(['ui8', 'i8'], 'i32')));
  });

  test('sums i16 past 32 bits', () => {
    const operands = [
      dense('1x1x1x1024xi16', -32768),
      dense('1x1x1x1024xi8', -128),
      dense('1xi48', 1),
      zero('i16'),
      zero('i8'),
    ];
    expect(valuesOf(program('conv2d', operands, window({ accumulator: 'i48' }), '1x1x1x1xi48'))).toEqual([
      '4294967297',
    ]);
  });

  test('rounds the sum to the result type before it adds the bias', () => {
    // 2049 ties down to 2048 twice, where one rounding would give 2050.
    const operands = [
      dense('1x1x1x2xf16', 2048, 1),
      dense('1x1x1x2xf16', 1),
      dense('1xf16', 1),
      zero('f16'),
      zero('f16'),
    ];
    expect(valuesOf(program('conv2d', operands, window(), '1x1x1x1xf16'))).toEqual(['2048']);
  });

  test.each([
    [{ stride: [1, 0] }, '2', 'expect all stride values to be >= 1, got 1, 0'],
    [
      { stride: [2, 1] },
      '2',
      'expected input_height - 1 + pad_top + pad_bottom - (kernel_height - 1) * dilation_y to be wholly divisible by stride_y, got (4 - 1 + 0 + 0 - (3 - 1) * 1) / 2',
    ],
    [{ pad: [0, 0, 1, 1] }, '2', 'calculated output width did not match expected: calculated=4, expected=2'],
    [{}, '3', 'bias channels expected to be equal to output channels (2) or 1, got 3'],
  ])('refuses %j with a bias of %s', (settings, bias, message) => {
    const operands = ['1x4x4x1xf32', '2x3x3x1xf32', `${bias}xf32`, ...F32_ZEROS];
    expect(errorsOf(program('conv2d', operands, window(settings), '1x2x2x2xf32'))).toEqual([
      `'tosa.conv2d' op ${message}`,
    ]);
  });

  test('leaves the accumulator to validation after LLVM 22', () => {
    const operands = ['1x1x1x1xf32', '1x1x1x1xf32', '1xf32', ...F32_ZEROS];
    const source = program('conv2d', operands, window({ accumulator: 'f16' }), '1x1x1x1xf32');
    expect(errorsOf(source, 'llvm-22')).toEqual(["'tosa.conv2d' op accumulator type for f32 tensor is not f32"]);
    expect(errorsOf(source, 'llvm-2026-07')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07', STRICT)[0]).toContain('got (f32,f32,f32,f32,f32,f16,f32)');
  });

  test('keeps the dilated kernel within the level', () => {
    const operands = ['1x5001x1x1xf32', '1x2x1x1xf32', '1xf32', ...F32_ZEROS];
    const source = program('conv2d', operands, window({ dilation: [5000, 1] }), '1x1x1x1xf32');
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([
      "'tosa.conv2d' op failed level check: dilation_y * KH <= MAX_KERNEL)",
    ]);
  });

  test('stops a run on channels that the verifier does not compare', () => {
    const source = program('conv2d', ['1x1x1x2xf32', '1x1x1x3xf32', '1xf32', ...F32_ZEROS], window(), '1x1x1x1xf32');
    expect(() => valuesOf(source)).toThrow('the input has 2 channels, but the weight is for 3');
  });
});

describe('conv3d', () => {
  const attributes = window({ pad: [1, 0, 0, 0, 0, 0], stride: [1, 1, 1], dilation: [1, 1, 1] });
  const operands = [
    dense('1x2x1x2x1xf32', 1, 2, 3, 4),
    dense('1x2x1x2x1xf32', 1000, 100, 10, 1),
    zero('f32'),
    ...F32_ZEROS,
  ];

  test('slides along depth', () => {
    expect(valuesOf(program('conv3d', operands, attributes, '1x2x1x1x1xf32'))).toEqual(['12 1234']);
  });

  test('refuses a wrong depth', () => {
    expect(errorsOf(program('conv3d', operands, attributes, '1x1x1x1x1xf32'))).toEqual([
      "'tosa.conv3d' op calculated output depth did not match expected: calculated=2, expected=1",
    ]);
  });
});

describe('depthwise_conv2d', () => {
  const operands = [
    dense('1x1x2x2xf32', 1, 2, 3, 4),
    dense('1x2x2x2xf32', 10, 100, 10, -10, 1, 1, 1, 0),
    zero('f32'),
    ...F32_ZEROS,
  ];

  test('gives each channel its own outputs', () => {
    expect(valuesOf(program('depthwise_conv2d', operands, window(), '1x1x1x4xf32'))).toEqual(['13 103 24 -20']);
  });

  test("reads the kernel's size from the weight's first dimensions", () => {
    expect(errorsOf(program('depthwise_conv2d', operands, window(), '1x1x2x4xf32'))).toEqual([
      "'tosa.depthwise_conv2d' op calculated output width did not match expected: calculated=1, expected=2",
    ]);
  });
});

describe('transpose_conv2d', () => {
  const transposed = (left, right, output) =>
    program(
      'transpose_conv2d',
      [dense('1x1x2x1xf32', 1, 10), dense('1x1x3x1xf32', 1, 2, 3), dense('1xf32', 0.5), ...F32_ZEROS],
      [sizes('out_pad', 0, 0, left, right), sizes('stride', 1, 2), 'acc_type = f32'],
      output,
    );

  test('adds overlapping copies of the filter', () => {
    expect(valuesOf(transposed(0, 0, '1x1x5x1xf32'))).toEqual(['1.5 2.5 13.5 20.5 30.5']);
  });

  test('crops by negative padding and fills positive padding with the bias', () => {
    expect(valuesOf(transposed(-2, 1, '1x1x4x1xf32'))).toEqual(['13.5 20.5 30.5 0.5']);
  });

  test.each([
    [-3, 'expected out_pad_left > -KW, but got: out_pad_left=-3 and KW=3'],
    [
      1,
      'dimension mismatch: expected OW == (IW - 1) * stride_x + out_pad_left + out_pad_right + KW, but got 5 != (2 - 1) * 2 + 1 + 0 + 3',
    ],
  ])('refuses a left padding of %i', (left, message) => {
    expect(errorsOf(transposed(left, 0, '1x1x5x1xf32'))).toEqual([`'tosa.transpose_conv2d' op ${message}`]);
  });
});

describe('conv2d_block_scaled', () => {
  const scaled = (weightScale) =>
    program(
      'conv2d_block_scaled',
      [
        dense('1x1x2x32xf4E2M1FN', 1.5),
        dense('1x1x2x1xf8E8M0FNU', 2, 4),
        dense('1x1x2x32xf4E2M1FN', 0.5),
        weightScale,
        dense('1xf32', 1),
        [0, 0, 1, 0],
        [1, 1],
        [1, 1],
      ],
      BLOCKS_OF_32,
      '1x1x2x1xf32',
    );

  test('scales each block by both scales', () => {
    // Every block sums to 24.
    expect(valuesOf(scaled(dense('1x1x2x1xf8E8M0FNU', 0.25, 8)))).toEqual(['385 781']);
  });

  test('scales a block that lies over padding too', () => {
    expect(valuesOf(scaled(dense('1x1x2x1xf8E8M0FNU', '0xFF', 8)))).toEqual(['nan nan']);
  });

  test('wants scales that fit the data', () => {
    expect(errorsOf(scaled('1x1x3x1xf8E8M0FNU'))).toEqual([
      "'tosa.conv2d_block_scaled' op expected kernel width of weight_scale to match size 2, got 3",
    ]);
  });
});
