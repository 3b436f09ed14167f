import { describe, expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';
import { BLOCKS_OF_32, MXFP4, STRICT, blocks, program, tensor } from '../testing';

const TABLE = tensor('2x3x2xi8', '[[[1, 2], [3, 4], [5, 6]], [[11, 12], [13, 14], [15, 16]]]');
const COLUMN = tensor('1x3x1xi8', '[[[1], [2], [3]]]');
const rowCount = (count) => tensor('1xi32', `${count}`);
const undefinedIndices = (result) => result.undefined.map(({ index }) => index);

describe('gather', () => {
  test.each(['i32', 'i64'])('picks rows within each batch, by %s indices', (index) => {
    const source = program('gather', [TABLE, tensor(`2x2x${index}`, '[[2, 0], [1, 1]]')], '', '2x2x2xi8');
    expect(valuesOf(source)).toEqual(['5 6 1 2 13 14 13 14']);
  });

  test('an index out of range gives the nearest row, marked undefined', () => {
    const [result] = resultsOf(program('gather', [COLUMN, tensor('1x3xi32', '[[3, 1, -1]]')], '', '1x3x1xi8'));
    expect(result.values).toEqual(['3', '2', '1']);
    expect(result.undefined).toEqual([
      { index: 0, reason: 'index 3 is outside the rows 0 to 2' },
      { index: 2, reason: 'index -1 is outside the rows 0 to 2' },
    ]);
  });
});

describe('row_gather', () => {
  test('each index starts a run of rows', () => {
    const source = program('row_gather', [TABLE, tensor('2x1xi32', '[[1], [0]]'), rowCount(2)], '', '2x2x2xi8');
    expect(valuesOf(source)).toEqual(['3 4 5 6 11 12 13 14']);
  });

  test('a run that passes the last row is undefined as a whole', () => {
    const source = program('row_gather', [COLUMN, tensor('1x2xi32', '[[0, 2]]'), rowCount(2)], '', '1x4x1xi8');
    expect(undefinedIndices(resultsOf(source)[0])).toEqual([2, 3]);
  });

  test('block-scaled rows bring their scales', () => {
    const operands = [blocks('1x3x32', '1.0, 2.0, 4.0', '1.5'), tensor('1x1xi32', '1'), rowCount(2)];
    const [{ values }] = resultsOf(program('row_gather', operands, '', `1x2x32x${MXFP4}`));
    expect([values[0], values[63]]).toEqual(['3', '6']);
  });

  test('the form for pairs gathers data and scales alike', () => {
    const pair = [tensor('1x3x32xf8E5M2', '1.0'), tensor('1x3x1xf8E8M0FNU', '[[[1.0], [2.0], [4.0]]]')];
    const operands = [...pair, tensor('1x2xi32', '[[1, 0]]'), rowCount(2)];
    const source = program('row_gather_block_scaled', operands, BLOCKS_OF_32, '1x4x32xf8E5M2', '1x4x1xf8E8M0FNU');
    expect(valuesOf(source)[1]).toBe('2 4 1 2');
  });
});

describe('scatter', () => {
  const intoColumn = (indices) =>
    program('scatter', [COLUMN, tensor('1x2xi32', indices), tensor('1x2x1xi8', '[[[8], [9]]]')], '', '1x3x1xi8');

  test('replaces rows within each batch', () => {
    const operands = [TABLE, tensor('2x1xi32', '[[2], [0]]'), tensor('2x1x2xi8', '[[[-1, -2]], [[-3, -4]]]')];
    expect(valuesOf(program('scatter', operands, '', '2x3x2xi8'))).toEqual(['1 2 3 4 -1 -2 -3 -4 13 14 15 16']);
  });

  test('a row named twice holds the last write and is undefined, and validation sees it in a constant', () => {
    const [result] = resultsOf(intoColumn('[[1, 1]]'));
    expect(result.values).toEqual(['1', '9', '3']);
    expect(result.undefined).toEqual([{ index: 1, reason: 'index 1 occurs more than once in its batch' }]);
    expect(errorsOf(intoColumn('1'), 'llvm-22', STRICT)).toEqual([
      "'tosa.scatter' op indices values contain duplicates",
    ]);
    expect(errorsOf(intoColumn('[[1, 0]]'), 'llvm-22', STRICT)).toEqual([]);
  });

  test('a write out of range is dropped, and leaves its batch undefined', () => {
    const [result] = resultsOf(intoColumn('[[0, 3]]'));
    expect(result.values).toEqual(['8', '2', '3']);
    expect(undefinedIndices(result)).toEqual([0, 1, 2]);
  });
});

test.each([
  ['gather', ['4x5x2xf32', '4x9xi32'], '4x9x2xf32'],
  ['row_gather', ['4x5x2xf32', '4x9xi32', '1xi32'], '4x27x2xf32'],
  ['scatter', ['4x9x2xf32', '4x9xi32', '4x9x2xf32'], '4x9x2xf32'],
])('generated indices suit %s', (name, operands, result) => {
  expect(resultsOf(program(name, operands, '', result))[0].undefined).toBeUndefined();
});

test.each([
  ['gather', ['1x5x2xf32', '2x3xi32'], '', ['1x3x2xf32'], 'requires indices dimension 0 to have size 1, got 2'],
  ['gather', ['?x5x2xf32', '2x3xi32'], '', ['1x3x2xf32'], 'requires output dimension 0 to have size 2, got 1'],
  ['scatter', ['1x5x2xf32', '1x3xi32', '1x4x2xf32'], '', ['1x5x2xf32'], 'input dimension 1 to have size 3, got 4'],
  ['scatter', ['1x?x2xf32', '1x3xi32', '1x3x2xf32'], '', ['1x2x2xf32'], 'K >= W, got K=2 and W=3'],
  ['row_gather', ['1x5x2xf32', '1x3xi32', rowCount(0)], '', ['1x3x2xf32'], 'requires row_count to be > 0, got 0'],
  ['row_gather', ['1x5x2xf32', '1x3xi32', rowCount(2)], '', ['1x3x2xf32'], 'indices[1]*row_count (6), got 3'],
  ['row_gather', ['1x5x2xf32', '1x3xi32', '1xi32'], '', ['1x3x4xf32'], 'channels of output to match size 2, got 4'],
  ['row_gather_block_scaled', ['1x5x32xf32', '1x3xi32', '1xi32'], BLOCKS_OF_32, ['1x3x32xf32'], 'to be BLOCK_SIZE_1'],
  [
    'row_gather_block_scaled',
    ['1x5x32xf8E5M2', '1x5x2xf8E8M0FNU', '1x3xi32', '1xi32'],
    BLOCKS_OF_32,
    ['1x3x32xf8E5M2', '1x3x2xf8E8M0FNU'],
    'equal C/block_size (32/32), got 2',
  ],
])('refusal by %s, case %#', (name, operands, attributes, results, message) => {
  expect(errorsOf(program(name, operands, attributes, ...results))).toEqual([expect.stringContaining(message)]);
});
