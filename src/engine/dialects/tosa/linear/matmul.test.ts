import { describe, expect, test } from 'vitest';
import { errorsOf, valuesOf } from '../../../api/testing';
import { BLOCKS_OF_32, MXFP4, STRICT, blocks, dense, program, zero } from '../testing';

const inF32 = (name, a, b, output) => program(name, [a, b, zero('f32'), zero('f32')], [], output);
const NOVEMBER = 'llvm-2026-11';

describe('matmul', () => {
  test('subtracts the zero points', () => {
    // [[1, 2], [3, 4]] by [[5, 6], [7, 8]]
    const operands = [
      dense('1x2x2xi8', 2, 3, 4, 5),
      dense('1x2x2xi8', 3, 4, 5, 6),
      dense('1xi8', 1),
      dense('1xi8', -2),
    ];
    expect(valuesOf(program('matmul', operands, [], '1x2x2xi32'))).toEqual(['19 22 43 50']);
  });

  test.each([
    ['f16', '2048'],
    ['f32', '2050'],
  ])('sums mixed fp8 in index order, in %s', (output, sum) => {
    const operands = [
      dense('1x1x3xf8E4M3FN', 256, 1, 1),
      dense('1x3x1xf8E5M2', 8, 1, 1),
      zero('f8E4M3FN'),
      zero('f8E5M2'),
    ];
    expect(valuesOf(program('matmul', operands, [], `1x1x1x${output}`))).toEqual([sum]);
  });

  test('allows a zero point only for i8', () => {
    expect(
      errorsOf(program('matmul', ['1x1x1xi16', '1x1x1xi16', zero('i16'), dense('1xi16', 3)], [], '1x1x1xi48')),
    ).toEqual(["'tosa.matmul' op b zero point must be zero for non-int8 integer types"]);
  });

  test('has its shapes verified only after LLVM 22, but never runs on wrong ones', () => {
    const source = inF32('matmul', '1x2x3xf32', '1x4x5xf32', '1x2x5xf32');
    const message = 'expected channels of b to match size 3, got 4';
    expect(errorsOf(source, 'llvm-22')).toEqual([]);
    expect(() => valuesOf(source, { release: 'llvm-22' })).toThrow(message);
    expect(errorsOf(source, 'llvm-2026-07')).toEqual([`'tosa.matmul' op ${message}`]);
  });

  test('broadcasts batches of any rank from November', () => {
    const source = inF32('matmul', dense('2x1x1x2xf32', 1, 2, 3, 4), dense('2x2x1xf32', 10, 1, 100, 1), '2x2x1x1xf32');
    expect(valuesOf(source, { release: NOVEMBER })).toEqual(['12 102 34 304']);
    expect(errorsOf(source, 'llvm-2026-07')[0]).toContain('operand #0 must be 3-d tosa-conformant tensor');
    expect(errorsOf(source, NOVEMBER, STRICT)).toEqual([
      "'tosa.matmul' op MATMUL ranks other than 3 or batch broadcasting require TOSA specification version 1.1.draft",
    ]);
  });

  test.each([
    ['2x3x4', '5x4x6', '?x3x6', 'expected batch dimensions of a and b to be broadcast compatible, got a=[2] and b=[5]'],
    ['*', '5x4x6', '3x6', 'expected output rank of at least 3, got 2'],
    ['?x4', '5x4x6', '5x3x7', 'expected output shape 5, 3, 7 to be compatible with inferred shape 5, ?, 6'],
  ])('refuses %s by %s as %s', (a, b, output, message) => {
    expect(errorsOf(inF32('matmul', `${a}xf32`, `${b}xf32`, `${output}xf32`), NOVEMBER)).toEqual([
      `'tosa.matmul' op ${message}`,
    ]);
  });
});

describe('matmul_t', () => {
  const BLOCKS = `1x1x32x${MXFP4}`;

  test('shares one transposed matrix between batches', () => {
    const source = inF32('matmul_t', dense('2x1x2xf32', 1, 2, 3, 4), dense('1x2x2xf32', 10, 1, 100, 1), '2x1x2xf32');
    expect(valuesOf(source)).toEqual(['12 102 34 304']);
  });

  test('casts its factors to the result type first', () => {
    // In bf16, 257 is 256; the exact product 771 would round to 772.
    const operands = [dense('1x1x1xf16', 257), dense('1x1x1xf16', 3), zero('f16'), zero('f16')];
    expect(valuesOf(program('matmul_t', operands, [], '1x1x1xbf16'))).toEqual(['768']);
  });

  test('multiplies block-scaled values', () => {
    const source = `func.func @main() -> tensor<1x1x1xf32> {
      %wide = "tosa.const"() <{values = dense<12.0> : tensor<1x1x32xf32>}> : () -> tensor<1x1x32xf32>
      %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
      %a = tosa.cast %wide : (tensor<1x1x32xf32>) -> tensor<${BLOCKS}>
      %r = tosa.matmul_t %a, %a, %zp, %zp : (tensor<${BLOCKS}>, tensor<${BLOCKS}>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
      return %r : tensor<1x1x1xf32>
    }`;
    expect(valuesOf(source)).toEqual([String(32 * 144)]);
  });

  test.each([
    ['2^-135 is 0 in bf16', 'bf16', ['5.877472e-39', '0.00390625'], ['8.507059e37', '1.0'], '0'],
    ['2^-135 is a subnormal of f32', 'f32', ['5.877472e-39', '0.00390625'], ['8.507059e37', '1.0'], '0.0625'],
    ['2^129 overflows f32', 'f32', ['1.701412e38', '4.0'], ['5.877472e-39', '1.0'], 'inf'],
    ['a scale of 2^16 overflows f16 on its own', 'f16', ['65536.0', '0.25'], ['1.0', '0.015625'], 'inf'],
  ])('casts a block-scaled factor to the result type first: %s', (_, sum, a, b, expected) => {
    const operands = [a, b].map(([scale, value]) => blocks('1x1x32', scale, value, 'f8E4M3FN'));
    expect(valuesOf(program('matmul_t', [...operands, zero('f32'), zero('f32')], [], `1x1x1x${sum}`))).toEqual([
      expected,
    ]);
  });

  test('wants an f32 zero point for a block-scaled operand', () => {
    const source = program('matmul_t', [BLOCKS, BLOCKS, zero('f16'), zero('f32')], [], '1x1x1xf32');
    expect(errorsOf(source)[0]).toContain('expect input a and a_zp have compatible element types');
  });

  test('broadcasts only its second operand in July', () => {
    expect(errorsOf(inF32('matmul_t', '1x1x2xf32', '2x1x2xf32', '2x1x1xf32'))).toEqual([
      "'tosa.matmul_t' op expect B matrix batch size to be broadcast compatible with A, got D=2 vs N=1",
    ]);
  });
});

describe('matmul_t_block_scaled', () => {
  const scaled = (operands, output) => program('matmul_t_block_scaled', operands, BLOCKS_OF_32, output);

  test('scales each block by both scales', () => {
    // Every block sums to 32 * 1.5 * -2 = -96.
    const a = [dense('1x1x64xf6E2M3FN', 1.5), dense('1x1x2xf8E8M0FNU', 1, 4)];
    const b = [dense('1x2x64xf6E2M3FN', -2), dense('1x2x2xf8E8M0FNU', 1, 1, 0.5, 0.25)];
    expect(valuesOf(scaled([...a, ...b], '1x1x2xf32'))).toEqual(['-480 -144']);
  });

  test.each([
    [48, 1, '1x1x1', 'expect C to be a multiple of block size, got C=48, block_size=32'],
    [64, 1, '1x1x1', 'expect scale operands dimension 2 to equal C/block_size (64/32), got 1'],
    [64, 2, '1x?x2', 'expected output shape 1, ?, 2 to be compatible with expected output shape 1, 1, 1'],
  ])('refuses %i channels with %i scales as %s', (channels, blocks, output, message) => {
    const pair = [`1x1x${channels}xf4E2M1FN`, `1x1x${blocks}xf8E8M0FNU`];
    expect(errorsOf(scaled([...pair, ...pair], `${output}xf32`))).toEqual([
      `'tosa.matmul_t_block_scaled' op ${message}`,
    ]);
  });
});
