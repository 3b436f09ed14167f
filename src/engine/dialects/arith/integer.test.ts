import { expect, test } from 'vitest';
import { resultsOf, valuesOf } from '../../api/testing';
import { applied, dense, onLists } from './testing';

const SIGNS = ['7, -7, 7, -7, 6', '2, 2, -2, -2, -2'];

test.each([
  ['addi', 'i8', '127, -1', '1, -1', '-128 -2'],
  ['addi', 'i64', '9007199254740992', '1', '9007199254740993'],
  ['addi', 'i1', 'true, true', 'true, false', '0 1'],
  ['subi', 'i4', '-8, 2', '1, 5', '7 -3'],
  ['muli', 'i32', '2147483647, 65536', '2147483647, 65536', '1 0'],
  ['muli', 'index', '4294967297', '4294967297', '8589934593'],
  ['divsi', 'i8', ...SIGNS, '3 -3 -3 3 -3'],
  ['ceildivsi', 'i8', ...SIGNS, '4 -3 -3 4 -3'],
  ['floordivsi', 'i8', ...SIGNS, '3 -4 -4 3 -3'],
  ['remsi', 'i8', ...SIGNS, '1 -1 1 -1 0'],
  // Unsigned, -7 is 249 and -2 is 254.
  ['divui', 'i8', ...SIGNS, '3 124 0 0 0'],
  ['ceildivui', 'i8', ...SIGNS, '4 125 1 1 1'],
  ['remui', 'i8', ...SIGNS, '1 1 7 -7 6'],
  ['maxsi', 'i8', ...SIGNS, '7 2 7 -2 6'],
  ['minsi', 'i8', ...SIGNS, '2 -7 -2 -7 -2'],
  ['maxui', 'i8', ...SIGNS, '7 -7 -2 -2 -2'],
  ['minui', 'i8', ...SIGNS, '2 2 7 -7 6'],
  ['andi', 'i48', '12, -1', '10, 5', '8 5'],
  ['ori', 'i48', '12, -1', '10, 5', '14 -1'],
  ['xori', 'i48', '12, -1', '10, 5', '6 -6'],
  ['shli', 'i8', '3, 3', '2, 7', '12 -128'],
  ['shrui', 'i8', '-128, 5', '3, 1', '16 2'],
  ['shrsi', 'i8', '-128, -5', '3, 1', '-16 -3'],
])('%s in %s of [%s] and [%s] is %s', (op, type, lhs, rhs, expected) => {
  const [result] = resultsOf(onLists(op, type, lhs, rhs));
  expect(result.values.join(' ')).toBe(expected);
  expect(result.undefined).toBeUndefined();
});

// In each, only the first element is undefined.
test.each([
  ['divui', '1, 1', '0, 1', '0 1', 'division by zero'],
  ['remsi', '1, -128', '0, -1', '0 0', 'division by zero'],
  ['divsi', '-128, -127', '-1, -1', '-128 127', 'overflows'],
  ['floordivsi', '-128, -128', '-1, 1', '-128 -128', 'overflows'],
  ['divsi exact', '7, 8', '2, 2', '3 4', 'exact'],
  ['shrui exact', '6, 6', '2, 1', '1 3', 'exact'],
  ['shli', '1, 1', '8, 7', '0 -128', 'from 0 to 7'],
  ['shrsi', '-5, -5', '-1, 7', '-1 -1', 'from 0 to 7'],
  ['addi overflow<nsw>', '127, -1', '1, 1', '-128 0', 'nsw'],
  ['addi overflow<nuw>', '-1, 127', '1, 1', '0 -128', 'nuw'],
  ['subi overflow<nuw>', '0, -128', '1, 1', '-1 127', 'nuw'],
  ['muli overflow<nsw, nuw>', '16, 15', '8, 8', '-128 120', 'nsw'],
  ['shli overflow<nsw>', '1, -1', '7, 7', '-128 -128', 'nsw'],
  ['shli overflow<nuw>', '2, 1', '7, 7', '0 -128', 'nuw'],
])('%s in i8 of [%s] and [%s] stores %s and warns of %s', (op, lhs, rhs, stored, reason) => {
  const [result] = resultsOf(onLists(op, 'i8', lhs, rhs));
  expect(result.values.join(' ')).toBe(stored);
  expect(result.undefined).toEqual([{ index: 0, reason: expect.stringContaining(reason) }]);
});

test.each([
  ['addui_extended %a, %b : i8, i1', '200 : i8', '100 : i8', ['i8', 'i1'], ['44', '1']],
  ['addui_extended %a, %b : i8, i1', '100 : i8', '100 : i8', ['i8', 'i1'], ['-56', '0']],
  ['subui_extended %a, %b : i8, i1', '1 : i8', '255 : i8', ['i8', 'i1'], ['2', '1']],
  ['subui_extended %a, %b : i8, i1', '255 : i8', '1 : i8', ['i8', 'i1'], ['-2', '0']],
  ['mulsi_extended %a, %b : i64', '-1', '2', ['i64', 'i64'], ['-2', '-1']],
  ['mului_extended %a, %b : i64', '-1', '2', ['i64', 'i64'], ['-2', '1']],
])('%s of %s and %s', (op, lhs, rhs, types, expected) => {
  expect(valuesOf(applied(op, [lhs, rhs], ...types))).toEqual(expected);
});

test.each(
  Object.entries({
    eq: '0 1 0',
    ne: '1 0 1',
    slt: '1 0 0',
    sle: '1 1 0',
    sgt: '0 0 1',
    sge: '0 1 1',
    ult: '0 0 0',
    ule: '0 1 0',
    ugt: '1 0 1',
    uge: '1 1 1',
  }),
)('cmpi %s gives %s', (predicate, expected) => {
  const constants = [dense('-1, 5, 9007199254740993', 'i64'), dense('1, 5, 9007199254740992', 'i64')];
  expect(valuesOf(applied(`cmpi ${predicate}, %a, %b : tensor<3xi64>`, constants, 'tensor<3xi1>'))).toEqual([expected]);
});

test.each([
  ['true', 'tensor<2xi32>', '1 2'],
  ['false', 'tensor<2xi32>', '3 4'],
  [dense('false, true', 'i1'), 'tensor<2xi1>, tensor<2xi32>', '3 2'],
])('select by %s', (condition, types, expected) => {
  const constants = [condition, dense('1, 2', 'i32'), dense('3, 4', 'i32')];
  expect(valuesOf(applied(`select %a, %b, %c : ${types}`, constants, 'tensor<2xi32>'))).toEqual([expected]);
});

test.each(['divui', 'floordivsi', 'remsi', 'shli', 'shrsi'])('generated arguments keep %s defined', (op) => {
  const type = 'tensor<2000xi16>';
  const [result] = resultsOf(`func.func @f(%a: ${type}, %b: ${type}) -> ${type} {
    %0 = arith.${op} %a, %b : ${type}
    return %0 : ${type}
  }`);
  expect(result.undefined).toBeUndefined();
});
