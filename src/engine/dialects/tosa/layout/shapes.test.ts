import { expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';
import { program, shape, tensor } from '../testing';

const ofLength = (length) => `!tosa.shape<${length}>`;
const scalar = (value) => tensor('1xi32', `${value}`);

test.each([
  ['add_shape', [shape(7, 8, -1), shape(2, 4, 1)], '9 12 0'],
  ['sub_shape', [shape(7, 8, 0), shape(2, 4, 1)], '5 4 -1'],
  ['mul_shape', [shape(7, 3037000499, 0), shape(2, 3037000499, 5)], '14 9223372030926249001 0'],
  ['max_shape', [shape(7, 1, -2), shape(2, 4, -3)], '7 4 -2'],
  ['min_shape', [shape(7, 1, -2), shape(2, 4, -3)], '2 1 -3'],
  ['div_floor_shape', [shape(7, 8, 0), shape(2, 4, 3)], '3 2 0'],
  ['div_ceil_shape', [shape(7, 8, 0), shape(2, 4, 3)], '4 2 0'],
  ['mod_shape', [shape(7, 8, 2), shape(2, 4, 3)], '1 0 2'],
  ['exp2_shape', [shape(0, 5, 62)], '1 32 4611686018427387904'],
  ['log2_floor_shape', [shape(1, 8, 9)], '0 3 3'],
  ['log2_ceil_shape', [shape(1, 8, 9)], '0 3 4'],
  ['concat_shape', [shape(5), shape(6, 7)], '5 6 7'],
  ['slice_shape', [shape(4, 5, 6, 7, 8), scalar(1), scalar(3)], '5 6 7'],
])('%s', (name, operands, expected) => {
  const [result] = resultsOf(program(name, operands, '', ofLength(3)));
  expect(result.values.join(' ')).toBe(expected);
  expect(result.undefined).toBeUndefined();
});

test.each([
  ['div_floor_shape', [shape(4), shape(0)], 'the divisor is less than 1'],
  ['mod_shape', [shape(-4), shape(3)], 'the size to divide is negative'],
  ['log2_ceil_shape', [shape(0)], 'a size below 1 has no logarithm'],
  ['exp2_shape', [shape(63)], 'the exponent is outside 0 to 62'],
  ['mul_shape', [shape(2 ** 32), shape(2 ** 31)], 'the size overflows 64 bits'],
])('%s marks a broken precondition', (name, operands, reason) => {
  expect(resultsOf(program(name, operands, '', ofLength(1)))[0].undefined).toEqual([{ index: 0, reason }]);
});

test('dim reads a size that is only known at run time, and reshape uses it', () => {
  const source = `
    func.func @main() -> tensor<?x?xi8> {
      %data = "tosa.const"() <{values = dense<1> : tensor<4x3xi8>}> : () -> tensor<4x3xi8>
      %hidden = tensor.cast %data : tensor<4x3xi8> to tensor<?x?xi8>
      %columns = tosa.dim %hidden {axis = 1 : i32} : (tensor<?x?xi8>) -> !tosa.shape<1>
      %rest = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
      %sizes = tosa.concat_shape %columns, %rest : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
      %0 = tosa.reshape %hidden, %sizes : (tensor<?x?xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
      return %0 : tensor<?x?xi8>
    }`;
  expect(resultsOf(source)[0].type).toBe('tensor<3x4xi8>');
});

test('assert_equal_shape stops a run unless the shapes match', () => {
  const compare = (broadcast, ...sizes) =>
    valuesOf(program('assert_equal_shape', [shape(1, 3), shape(...sizes)], `allow_broadcast = ${broadcast}`));
  expect(compare(false, 1, 3)).toEqual([]);
  expect(compare(true, 5, 1)).toEqual([]);
  expect(() => compare(false, 5, 3)).toThrow('the shapes [1, 3] and [5, 3] are not equal');
  expect(() => compare(true, 5, 2)).toThrow('do not broadcast together');
});

test.each([
  ['const_shape', [], 'values = dense<[1, 2]> : tensor<2xindex>', 3, 'values (2) to be equal to the rank (3)'],
  ['const_shape', [], 'values = dense<1> : tensor<1x1xindex>', 1, 'values with rank 1'],
  ['add_shape', [shape(1), shape(1, 2)], '', 1, "operands don't have matching ranks"],
  ['exp2_shape', [shape(1)], '', 2, 'result shape has different rank than operands'],
  ['exp2_shape', [ofLength(1)], '', 1, 'shape operand is not compile time resolvable'],
  ['dim', ['2x3xf32'], 'axis = 2 : i32', 1, 'expect axis to be in the range [0, 2), got 2'],
  ['concat_shape', [shape(1), shape(2)], '', 3, 'sum of the input shape ranks (2), got 3'],
  ['slice_shape', [shape(1, 2), scalar(1), scalar(2)], '', 2, 'input shape rank (2), got 3'],
])('refusal by %s, case %#', (name, operands, attributes, length, message) => {
  const source = program(name, operands, attributes, ofLength(length));
  expect(errorsOf(source, 'llvm-22')).toEqual([expect.stringContaining(message)]);
});

test('concat_shape refuses an empty shape after LLVM 22', () => {
  const source = program('concat_shape', [shape(), shape(2)], '', ofLength(1));
  expect(errorsOf(source, 'llvm-22')).toEqual([]);
  expect(errorsOf(source, 'llvm-2026-07')[0]).toContain('requires all inputs shapes have a rank greater than 0');
});
