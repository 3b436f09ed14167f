import { describe, expect, test } from 'vitest';
import { supportMatrix } from '../../engine/api';
import { layOut, shortType } from './matrix-layout';

const [NEWER, OLDER] = ['llvm-2026-07', 'llvm-22'].map((release) => supportMatrix(release, undefined).rows);
const search = (text, rows = NEWER) => layOut(rows, text, 'all');
const found = (layout) => layout.ops.flatMap(({ cells }) => cells.flatMap((cell) => cell?.rows ?? []));

describe('searching the support matrix', () => {
  test.each([
    ['conv2d int8', 'conv2d i8'],
    ['fp16', 'f16'],
    ['Float32, add', 'f32 add'],
    ['bfloat16 matmul', 'bf16 matmul'],
    ['bool', 'i1'],
    ['float8_e5m2', 'f8E5M2'],
    ['tosa.reduce_sum', 'reduce_sum'],
  ])('%s finds what %s does', (theirs, ours) => {
    expect(found(search(ours)).length).toBeGreaterThan(0);
    expect(found(search(theirs))).toEqual(found(search(ours)));
  });

  test('a whole name finds no longer one', () => {
    expect(search('conv2d int8').types).toContain('i8');
    expect(search('abs fp16').types).toEqual(['f16']);
    expect(search('abs int32').types).toEqual(['i32']);
  });

  test('mxfp4 is a block-scaled type, or fp4 beside its scales', () => {
    expect(search('mxfp4').types.map(shortType)).toContain('MX f4E2M1FN');
    const older = found(search('mxfp4', OLDER));
    expect(older.map(({ op }) => op)).toContain('tosa.matmul_t_block_scaled');
    expect(older.filter(({ types }) => !types.includes('f4E2M1FN') || !types.includes('f8E8M0FNU'))).toEqual([]);
  });

  test('a cell that the search empties is told from one that is unsupported', () => {
    const { ops } = search('bf16');
    const rowOf = (name) => ops.find(({ op }) => op === name);
    expect(rowOf('tosa.add').filteredOut).toContain('f32');
    expect(rowOf('tosa.add').filteredOut).not.toContain('f8E5M2');
    expect(rowOf('tosa.cast').cells.find((cell) => cell?.type === 'f32').hidden).toBeGreaterThan(0);
  });
});
