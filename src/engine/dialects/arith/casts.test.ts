import { expect, test } from 'vitest';
import { resultsOf } from '../../api/testing';
import { applied, dense, tensorFor } from './testing';

function cast(op, from, to, list) {
  const [input, output] = [tensorFor(list, from), tensorFor(list, to)];
  return resultsOf(applied(`${op.replace(/^\w+/, '$& %a')} : ${input} to ${output}`, [dense(list, from)], output))[0];
}

const TIES = '2.5, -2.5, 0.25';
// 2^60 + 2^36 + 1 is just above a tie in f32, and on it once it has been through f64.
const ABOVE_TIE = '1152921573326323713';

test.each([
  ['extf', 'f4E2M1FN', 'f32', '0x1, 0x7, 0x8', '0.5 6 -0'],
  ['extf', 'f8E8M0FNU', 'f16', '0x00, 0x8E, 0x8F, 0xFF', '0 32768 inf nan'],
  ['truncf', 'f32', 'f4E2M1FN', TIES, '2 -2 0'],
  ['truncf to_nearest_even', 'f32', 'f4E2M1FN', TIES, '2 -2 0'],
  ['truncf to_nearest_away', 'f32', 'f4E2M1FN', TIES, '3 -3 0.5'],
  ['truncf upward', 'f32', 'f4E2M1FN', TIES, '3 -2 0.5'],
  ['truncf downward', 'f32', 'f4E2M1FN', TIES, '2 -3 0'],
  ['truncf toward_zero', 'f32', 'f4E2M1FN', '2.9, -2.9', '2 -2'],
  ['truncf upward fastmath<nnan>', 'f32', 'f4E2M1FN', TIES, '3 -2 0.5'],
  ['truncf', 'f64', 'f16', '2049.0000001', '2050'],
  ['convertf', 'f16', 'bf16', '257.0, 65504.0', '256 65536'],
  ['convertf upward', 'bf16', 'f16', '1.0e5, -1.0e5', 'inf -65504'],
  ['sitofp', 'i32', 'f16', '2049, -2051, 70000', '2048 -2052 inf'],
  ['sitofp', 'i1', 'f32', 'true, false', '-1 0'],
  ['sitofp', 'i64', 'f32', ABOVE_TIE, String(2 ** 60 + 2 ** 37)],
  ['uitofp', 'i8', 'f32', '-1, 5', '255 5'],
  ['uitofp', 'i64', 'f32', '-1', String(2 ** 64)],
  ['uitofp nneg', 'i64', 'f32', ABOVE_TIE, String(2 ** 60 + 2 ** 37)],
  ['fptosi', 'f32', 'i8', '127.9, -128.9, -0.5', '127 -128 0'],
  ['fptosi', 'f64', 'i64', '-9223372036854775808.0', '-9223372036854775808'],
  ['fptoui', 'f32', 'i8', '255.9, -0.9', '-1 0'],
  ['bitcast', 'f32', 'i32', '1.0, 0x7F800001', '1065353216 2139095041'],
  ['bitcast', 'f16', 'bf16', '1.0', '0.0078125'],
  ['bitcast', 'i4', 'f4E2M1FN', '-1, 3', '-6 1.5'],
  ['extsi', 'i1', 'i8', 'true, false', '-1 0'],
  ['extui', 'i8', 'i64', '-1, 1', '255 1'],
  ['trunci', 'i32', 'i8', '257, 128', '1 -128'],
  ['index_cast', 'i8', 'index', '-1', '-1'],
  ['index_cast', 'index', 'i8', '258', '2'],
  ['index_castui', 'i8', 'index', '-1', '255'],
])('%s from %s to %s of [%s] is %s', (op, from, to, list, expected) => {
  const result = cast(op, from, to, list);
  expect(result.values.join(' ')).toBe(expected);
  expect(result.undefined).toBeUndefined();
});

// In each, only the first element is undefined.
test.each([
  ['truncf', 'f32', 'f4E2M1FN', '0x7FC00000, 100.0', '0 6', 'has no NaN'],
  ['truncf', 'f32', 'f8E8M0FNU', '-2.0, 3.0', '2 4', 'has no sign'],
  ['truncf fastmath<ninf>', 'f32', 'f16', '1.0e5, 1.0', 'inf 1', 'ninf'],
  ['fptosi', 'f32', 'i8', '128.0, 127.0', '127 127', 'outside -128 to 127'],
  ['fptosi', 'f64', 'i64', '9223372036854775808.0, 0.0', '9223372036854775807 0', 'outside'],
  ['fptosi', 'f32', 'i8', '0x7FC00000, 1.0', '0 1', 'NaN'],
  ['fptoui', 'f32', 'i8', '-1.0, 1.0', '0 1', 'outside 0 to 255'],
  ['uitofp nneg', 'i8', 'f32', '-1, 1', '255 1', 'nneg'],
  ['extui nneg', 'i8', 'i16', '-128, 127', '128 127', 'nneg'],
  ['index_castui nneg', 'i8', 'index', '-1, 1', '255 1', 'nneg'],
  ['trunci overflow<nsw>', 'i16', 'i8', '128, -128', '-128 -128', 'nsw'],
  ['trunci overflow<nuw>', 'i16', 'i8', '-1, 255', '-1 -1', 'nuw'],
])('%s from %s to %s of [%s] stores %s and warns of %s', (op, from, to, list, stored, reason) => {
  const result = cast(op, from, to, list);
  expect(result.values.join(' ')).toBe(stored);
  expect(result.undefined).toEqual([{ index: 0, reason: expect.stringContaining(reason) }]);
});

test('a widened NaN keeps its sign and payload', () => {
  expect(cast('extf', 'f8E4M3FN', 'f32', '0x7F, 0xFF').bits).toEqual(['0x7FF00000', '0xFFF00000']);
});
