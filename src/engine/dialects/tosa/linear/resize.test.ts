import { describe, expect, test } from 'vitest';
import { check } from '../../../api';
import { errorsOf, valuesOf } from '../../../api/testing';
import { MXFP4, STRICT, dense, program } from '../testing';

const resize = (mode, input, output, scale, offset = [0, 0], border = [0, 0]) =>
  program('resize', [input, scale, offset, border], [`mode = #tosa.resize_mode<${mode}>`], output);
const BLOCKS = `32x${MXFP4}`;

describe('resize', () => {
  test('blends four floats', () => {
    const source = resize('BILINEAR', dense('1x2x2x1xf32', 0, 2, 4, 10), '?x?x?x?xf32', [2, 1, 2, 1]);
    expect(valuesOf(source)).toEqual(['0 1 2 2 4 6 4 7 10']);
  });

  test('repeats the edge at a negative offset, and leaves integers scaled', () => {
    const source = resize('BILINEAR', dense('1x1x2x1xi8', 10, -10), '1x1x4x1xi32', [1, 1, 4, 2], [0, -1], [0, 1]);
    expect(valuesOf(source)).toEqual(['40 20 -20 -40']);
  });

  test('blends pixels of -0 into -0', () => {
    const source = resize('BILINEAR', dense('1x1x3x1xf16', '0x8000', '0x8000', 0), '1x1x5x1xf16', [1, 1, 2, 1]);
    expect(valuesOf(source)).toEqual(['-0 -0 0 0 0']);
  });

  test('rounds a blend of fp8 once', () => {
    // 1.75, 2.5 and 3.25 exactly; the last is a tie between 3 and 3.5.
    const source = resize('BILINEAR', dense('1x1x2x1xf8E5M2', 1, 4), '1x1x5x1xf8E5M2', [1, 1, 4, 1]);
    expect(valuesOf(source)).toEqual(['1 1.75 2.5 3 4']);
  });

  test('takes the later pixel when two are equally near', () => {
    const source = resize('NEAREST_NEIGHBOR', dense('1x1x2x1xi8', 1, 2), '1x1x5x1xi8', [1, 1, 4, 1]);
    expect(valuesOf(source)).toEqual(['1 1 2 2 2']);
  });

  test('copies blocks with their scales, and refuses to blend them', () => {
    const doubled = (mode) => resize(mode, `1x1x2x${BLOCKS}`, `1x1x3x${BLOCKS}`, [1, 1, 2, 1]);
    const input = valuesOf(resize('NEAREST_NEIGHBOR', `1x1x2x${BLOCKS}`, `1x1x2x${BLOCKS}`, [1, 1, 1, 1]))[0].split(
      ' ',
    );
    expect(valuesOf(doubled('NEAREST_NEIGHBOR'))).toEqual([[...input, ...input.slice(32)].join(' ')]);
    expect(errorsOf(doubled('BILINEAR'))).toEqual([
      "'tosa.resize' op requires NEAREST_NEIGHBOR mode for block scaled input",
    ]);
  });

  test('broadcasts a size of 1, which validation refuses', () => {
    const source = resize('NEAREST_NEIGHBOR', dense('1x1x1x1xf32', 7), '1x3x1x1xf32', [1, 1, 1, 1]);
    expect(valuesOf(source)).toEqual(['7 7 7']);
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([
      "'tosa.resize' op calculated output height did not match expected: calculated=1, expected=3",
    ]);
  });

  test('leaves its sizes to validation from November', () => {
    const source = resize('BILINEAR', '1x2x2x1xf32', '1x4x3x1xf32', [2, 1, 2, 1]);
    const errors = ["'tosa.resize' op calculated output height did not match expected: calculated=3, expected=4"];
    expect(errorsOf(source, 'llvm-2026-07')).toEqual(errors);
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11', '-tosa-validate')).toEqual(errors);
  });

  test('has its offset limited only by strict validation', () => {
    const source = resize('BILINEAR', '1x1x1x1xf32', '1x3x1x1xf32', [1, 1, 1, 1], [-2, 0]);
    expect(errorsOf(source, 'llvm-2026-11', '-tosa-validate')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-11', STRICT)).toHaveLength(1);
  });

  test('offers to mend the mode', () => {
    const remediesOf = (source) => check(source).problems[0].remedies;
    expect(remediesOf(resize('BILINEAR', `1x1x1x${BLOCKS}`, `1x1x1x${BLOCKS}`, [1, 1, 1, 1]))).toEqual([
      { kind: 'enum-case', attribute: 'mode', enumCase: 'NEAREST_NEIGHBOR' },
    ]);
  });

  test.each([
    [[0, 1, 1, 1], [0, 0], 'expect all scale values to be > 0, got 0, 1, 1, 1'],
    [[1, 1, 257, 1], [0, 0], 'failed level check: scale_x_n/scale_x_d <= MAX_SCALE (256), got 257'],
    [[1, 16, 1, 1], [0, 0], 'expect a downscale ratio larger than 1/16, got y=1/16, x=1/1'],
    [[1, 1, 1, 1], [-2, 0], 'expect offsetY / scaleYNumerator to be in range [-1, 16), got -2/1'],
  ])('refuses the scale %j at the offset %j', (scale, offset, message) => {
    const source = resize('BILINEAR', '1x1x1x1xf32', '1x1x1x1xf32', scale, offset, offset);
    expect(errorsOf(source, 'llvm-2026-07', STRICT)).toEqual([`'tosa.resize' op ${message}`]);
  });
});
