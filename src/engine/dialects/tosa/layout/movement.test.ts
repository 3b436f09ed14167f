import { describe, expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';
import { BLOCKS_OF_32, MXFP4, STRICT, blocks, program, shape, tensor } from '../testing';

const GRID = tensor('2x3xi32', '[[1, 2, 3], [4, 5, 6]]');

describe('results', () => {
  test.each([
    ['concat', [GRID, tensor('1x3xi32', '[[7, 8, 9]]')], 'axis = 0 : i32', '3x3xi32', '1 2 3 4 5 6 7 8 9'],
    [
      'concat',
      [GRID, tensor('2x1xi32', '[[7], [8]]'), GRID],
      'axis = 1 : i32',
      '2x?xi32',
      '1 2 3 7 1 2 3 4 5 6 8 4 5 6',
    ],
    ['pad', [GRID, shape(1, 0, 0, 1), tensor('1xi32', '-9')], '', '3x4xi32', '-9 -9 -9 -9 1 2 3 -9 4 5 6 -9'],
    ['reverse', [GRID], 'axis = 0 : i32', '2x3xi32', '4 5 6 1 2 3'],
    ['reverse', [GRID], 'axis = 1 : i32', '2x3xi32', '3 2 1 6 5 4'],
    ['slice', [GRID, shape(0, 1), shape(2, 2)], '', '2x2xi32', '2 3 5 6'],
    ['slice', [GRID, shape(1, 1), shape(1, -1)], '', '?x?xi32', '5 6'],
    ['tile', [GRID, shape(2, 1)], '', '4x3xi32', '1 2 3 4 5 6 1 2 3 4 5 6'],
    ['tile', [GRID, shape(1, -1)], '', '2x6xi32', '1 2 3 1 2 3 4 5 6 4 5 6'],
    ['transpose', [GRID], 'perms = array<i32: 1, 0>', '3x2xi32', '1 4 2 5 3 6'],
    [
      'transpose',
      [tensor('2x1x3xi8', '[[[1, 2, 3]], [[4, 5, 6]]]')],
      'perms = array<i32: 2, 0, 1>',
      '3x2x1xi8',
      '1 4 2 5 3 6',
    ],
    ['reverse', [tensor('2xi64', '[9007199254740993, -1]')], 'axis = 0 : i32', '2xi64', '-1 9007199254740993'],
  ])('%s, case %#', (name, operands, attributes, result, expected) => {
    expect(valuesOf(program(name, operands, attributes, result))).toEqual([expected]);
  });

  test('reshape works -1 out from the run-time shape', () => {
    const [result] = resultsOf(program('reshape', [GRID, shape(-1, 2)], '', '?x2xi32'));
    expect(result).toMatchObject({ type: 'tensor<3x2xi32>', values: ['1', '2', '3', '4', '5', '6'] });
  });

  test('bits move unchanged, signalling NaN and -0 included', () => {
    const source = program('reverse', [tensor('2xf16', '[0x7C01, 0x8000]')], 'axis = 0 : i32', '2xf16');
    expect(resultsOf(source)[0].bits.map(Number)).toEqual([0x8000, 0x7c01]);
  });

  test('blocks keep their scales', () => {
    const [small, large] = [blocks('1x32', '0.25', '1.5'), blocks('1x64', '2.0, 8.0', '0.5')];
    const [joined] = resultsOf(program('concat', [large, small], 'axis = 1 : i32', `1x96x${MXFP4}`));
    expect([0, 31, 32, 64, 95].map((index) => joined.values[index])).toEqual(['1', '1', '4', '0.375', '0.375']);
    const [cut] = resultsOf(program('slice', [large, shape(0, 32), shape(1, 32)], '', `1x32x${MXFP4}`));
    expect(new Set(cut.values)).toEqual(new Set(['4']));
  });

  test('reshape_block_scaled reshapes the scales with the data', () => {
    const operands = [tensor('2x32xf8E5M2', '1.5'), tensor('2x1xf8E8M0FNU', '[[2.0], [0.5]]'), shape(64)];
    const source = program('reshape_block_scaled', operands, BLOCKS_OF_32, '?xf8E5M2', '?xf8E8M0FNU');
    expect(resultsOf(source)).toMatchObject([
      { type: 'tensor<64xf8E5M2>' },
      { type: 'tensor<2xf8E8M0FNU>', values: ['2', '0.5'] },
    ]);
  });

  test.each([
    ['reshape', [GRID, shape(4, -1)], '*xi32', 'do not fill the shape [4, -1]'],
    ['slice', [GRID, shape(1, 2), shape(1, 2)], '1x2xi32', 'start 2 and size 2 do not fit axis 1'],
    ['tile', [GRID, shape(1, -1)], '2x?xi32', 'the result type does not settle it'],
    ['pad', [GRID, shape(0, -1, 0, 0), tensor('1xi32', '0')], '?x3xi32', 'values of 0 or more'],
  ])('%s says why it cannot run', (name, operands, result, reason) => {
    expect(() => valuesOf(program(name, operands, '', result), { release: 'llvm-22' })).toThrow(reason);
  });
});

describe('refusals', () => {
  test.each([
    ['concat', ['2x3xf32', '2x3xf16'], 'axis = 0 : i32', '4x3xf32', "same element type, got 'f16' and 'f32'"],
    ['concat', ['2x3xf32'], 'axis = 2 : i32', '2x3xf32', 'expect axis to be within range'],
    ['concat', ['2x3xf32', '2x4xf32'], 'axis = 0 : i32', '4x3xf32', 'but got 4 vs 3 at index 1 on operands 0 and 1'],
    ['concat', ['2x3xf32', '2x3xf32'], 'axis = 0 : i32', '5x3xf32', 'output axis dimension, got 4 and 5'],
    ['concat', ['2x3xf32', '2x3xf32'], 'axis = 0 : i32', '4x2xf32', "inferred type(s) 'tensor<4x3xf32>'"],
    ['concat', ['2x?xf32', '2x3xf32', '2x4xf32'], 'axis = 0 : i32', '6x?xf32', 'on the non-axis dimension 1'],
    ['pad', ['2xf32', shape(1), '1xf32'], '', '3xf32', 'must have 1 * 2 = 2 elements, but got 1'],
    ['pad', ['2xf32', shape(1, -2), '1xf32'], '', '1xf32', 'invalid padding values at dimension 0'],
    ['pad', ['2xf32', shape(1, 2), '1xf32'], '', '4xf32', 'expected 2 + 1 + 2 = 5, but got 4'],
    ['reshape', ['6xf32', shape(-1, -1)], '', '?x?xf32', 'at most one target dimension to be -1'],
    ['reshape', ['6xf32', shape(2, 3)], '', '3x2xf32', 'new shape is inconsistent with result shape'],
    ['reshape', ['6xf32', shape(2, 4)], '', '?x4xf32', 'cannot reshape 6 elements into 8'],
    ['reverse', ['6xf32'], 'axis = 1 : i32', '6xf32', 'rank (1) to be larger than reverse axis (1)'],
    ['slice', ['6xf32', shape(0, 0), shape(1)], '', '1xf32', 'length of start is not equal to rank'],
    ['tile', ['6xf32', shape(1, 1)], '', '6xf32', "expect 'multiples' to have rank 1 but got 2."],
    ['transpose', ['2x3xf32'], 'perms = array<i32: 1, 1>', '3x2xf32', 'expected valid permutation indices'],
    ['transpose', ['2x3xf32'], 'perms = array<i32: 1, 0>', '2x3xf32', 'dim 0 to match input dim 1 with value of 3'],
  ])('%s, case %#', (name, operands, attributes, result, message) => {
    for (const release of ['llvm-22', 'llvm-2026-07', 'llvm-2026-11']) {
      expect(errorsOf(program(name, operands, attributes, result), release)[0]).toContain(message);
    }
  });

  test.each([
    [['2x32xf8E5M2', shape(64)], ['64xf8E5M2'], 'expect block size to be 1, got 32'],
    [['2x32xf8E5M2', '2x2xf8E8M0FNU', shape(64)], ['64xf8E5M2', '2xf8E8M0FNU'], 'scale_data (2) to be 32/32'],
    [
      ['2x32xf8E5M2', '2x1xf8E8M0FNU', shape(4, 16)],
      ['4x16xf8E5M2', '4x1xf8E8M0FNU'],
      'new shape (16) to be divisible',
    ],
    [['2x32xf8E5M2', '2x1xf8E8M0FNU', shape(64)], ['64xf8E5M2', '1xf8E8M0FNU'], 'result scale shape is inconsistent'],
  ])('reshape_block_scaled, case %#', (operands, results, message) => {
    expect(errorsOf(program('reshape_block_scaled', operands, BLOCKS_OF_32, ...results))[0]).toContain(message);
  });
});

describe('differences between releases', () => {
  test('an overlong slice passes in LLVM 22, fails the verifier in July and validation in November', () => {
    const source = program('slice', ['6xf32', shape(4), shape(3)], '', '3xf32');
    const refusal = [expect.stringContaining('got start=4, size=3 vs input dim size=6 at dimension 0')];
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07')).toEqual(refusal);
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11', STRICT)).toEqual(refusal);
  });

  test("tile's multiples move from the verifier to validation", () => {
    const source = program('tile', ['2xf32', shape(0)], '', '2xf32');
    expect(errorsOf(source, 'llvm-2026-07')[0]).toContain('to be positive integer or -1.');
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11', STRICT)[0]).toContain('multiples values must be > 0 or -1, got [0]');
  });

  test('reverse may not change its shape after LLVM 22', () => {
    const source = program('reverse', ['2xf32'], 'axis = 0 : i32', '3xf32');
    expect(errorsOf(source, 'llvm-22')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07')[0]).toContain('requires the same shape for all operands and results');
  });

  test('validation refuses -1 in a reshape after LLVM 22', () => {
    const source = program('reshape', ['6xf32', shape(-1, 2)], '', '3x2xf32');
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07', STRICT)[0]).toContain('shape input contains inferable dimension (-1)');
  });

  test('a transpose must leave blocks on the last axis in November', () => {
    const source = program('transpose', [`32x32x${MXFP4}`], 'perms = array<i32: 1, 0>', `32x32x${MXFP4}`);
    expect(errorsOf(source, 'llvm-2026-07')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11')[0]).toContain('expected no-op permutation on innermost dimension');
  });
});
