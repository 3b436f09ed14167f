import { expect, test } from 'vitest';
import { toPlainTensor } from '../../api/data';
import { valuesOf } from '../../api/testing';
import { parseNumbers } from '../../data';
import { run } from '../../api/library';

function identity(type, text, key = 'x') {
  const inputs = new Map([[key, toPlainTensor(parseNumbers(text).tensor)]]);
  return valuesOf(`func.func @f(%x: ${type}) -> ${type} { return %x : ${type} }`, { inputs })[0];
}

test.each([
  ['tensor<2x2xf4E2M1FN>', '5 0.3 1 -9', '4 0.5 1 -6'],
  ['tensor<?x2xi8>', '[[1, -2], [255, 4]]', '1 -2 -1 4'],
  ['tensor<1x2x2xf32>', '1,2\n3,4.5', '1 2 3 4.5'],
  ['tensor<1x2x1x3x2xi8>', '1,2\n3,4\n5,6\n7,8\n9,10\n11,12', '1 2 3 4 5 6 7 8 9 10 11 12'],
  ['tensor<?x2x?xi8>', '[[1, 2], [3, 4]]', '1 2 3 4'],
  ['i64', '[9007199254740993]', '9007199254740993'],
])('%s takes %s', (type, text, values) => {
  expect(identity(type, text)).toBe(values);
});

test('the library notes integers that could be codes', () => {
  const inputs = new Map([['x', { shape: [], format: 'ui8', bytes: Uint8Array.of(127) }]]);
  const notes = (type) => run(`func.func @f(%x: ${type}) -> ${type} { return %x : ${type} }`, { inputs }).notes;
  expect(notes('f8E8M0FNU')).toEqual([expect.stringContaining('As codes of f8E8M0FNU they are 1.')]);
  expect(notes('f32')).toBeUndefined();
});

test('an argument is named with or without %, or counted', () => {
  expect(['%x', '0'].map((key) => identity('f32', '2', key))).toEqual(['2', '2']);
  expect(() => identity('f32', '2', 'y')).toThrow(/argument y/);
});

test.each([
  ['tensor<3x2xf32>', '[[1, 2, 3], [4, 5, 6]]', /\[2, 3\] does not fit %x/],
  ['tensor<1x3x2xf32>', '[[1, 2, 3], [4, 5, 6]]', /does not fit/],
  ['tensor<2xi8>', '1 2.5', /element 1 .* is 2.5/],
  ['tensor<1xi8>', '256', /is 256/],
])('%s refuses %s', (type, text, cause) => {
  expect(() => identity(type, text)).toThrow(cause);
});
