import { expect, test } from 'vitest';
import { errorsOf, resultsOf } from '../../api/testing';
import { using } from './testing';

function generic(name, signature, attributes = '') {
  const [operands, results] = signature.split(' -> ').map((types) => types.split('; ').filter(Boolean));
  const names = operands.map((_, i) => `%${'abc'[i]}`).join(', ');
  return using(
    `%0:${results.length} = "arith.${name}"(${names}) {${attributes}} : (${operands.join(', ')}) -> (${results.join(', ')})`,
    ...operands,
  );
}

const INCOMPATIBLE = 'are cast incompatible';
const NOT_ELEMENTWISE = 'all non-scalar operands/results must have the same shape and base type';

test.each(
  [
    ['addf', 'i32; i32 -> i32', "operand #0 must be floating-point-like, but got 'i32'"],
    ['addi', 'si8; si8 -> si8', "operand #0 must be signless-integer-like, but got 'si8'"],
    ['mulf', 'f16; f32 -> f32', 'requires the same type for all operands and results'],
    ['mulf', 'tensor<2xf32>; f32 -> tensor<2xf32>', 'requires the same type for all operands and results'],
    ['negf', 'tensor<2xf32> -> tensor<2xf32, "x">', 'requires the same encoding for all operands and results'],
    ['negf', 'tensor<2xf32> -> vector<2xf32>', NOT_ELEMENTWISE],
    ['negf', 'tensor<2xf32> -> tensor<?xf32>', "inferred type(s) 'tensor<2xf32>' are incompatible"],
    ['extf', 'f16 -> bf16', "operand type 'f16' and result type 'bf16' are cast incompatible"],
    ['truncf', 'f16 -> f32', INCOMPATIBLE],
    ['truncf', 'tensor<?xf32> -> tensor<2xf16>', 'input and output have the same tensor dimensions'],
    ['sitofp', 'vector<2xi8> -> vector<3xf32>', 'requires the same shape for all operands and results'],
    ['sitofp', 'index -> f32', "operand #0 must be signless-fixed-width-integer-like, but got 'index'"],
    ['fptoui', 'tensor<2xf32, "x"> -> tensor<2xi8>', INCOMPATIBLE],
    ['truncf', 'tensor<*xf32> -> tensor<*xf16>', 'input and output have the same tensor dimensions'],
    ['extsi', 'i8 -> i8', INCOMPATIBLE],
    ['trunci', 'i8 -> i16', INCOMPATIBLE],
    ['index_cast', 'i32 -> i64', INCOMPATIBLE],
    ['bitcast', 'tf32 -> i32', INCOMPATIBLE],
    ['scaling_extf', 'f32; f16 -> f16', "operand types 'f32', 'f16' and result type 'f16' are cast incompatible"],
    ['scaling_truncf', 'vector<4xf32>; vector<2xf32> -> vector<4xf16>', NOT_ELEMENTWISE],
    ['scaling_truncf', 'f32; vector<2xf32> -> f16', 'there must be at least one non-scalar result'],
    ['addui_extended', 'i8; i16 -> i8; i1', 'all of {lhs, rhs, sum} have same type'],
    ['addui_extended', 'vector<2xi8>; vector<2xi8> -> vector<2xi8>; i1', 'all results must be non-scalar'],
    ['mulsi_extended', 'i8; i8 -> i8; i16', 'all of {lhs, rhs, low, high} have same type'],
    ['select', 'i1; f16; f32 -> f32', 'all of {true_value, false_value, result} have same type'],
    [
      'select',
      'vector<2xi1>; vector<3xi8>; vector<3xi8> -> vector<3xi8>',
      'condition is signless i1 or has matching shape',
    ],
    [
      'select',
      'tensor<2xi1, "x">; tensor<2xi8>; tensor<2xi8> -> tensor<2xi8>',
      'expected condition type to have the same shape',
    ],
    ['cmpi', 'i8; i8 -> i1', "requires attribute 'predicate'"],
    ['cmpi', 'i8; i8 -> i1', 'allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9', 'predicate = 10'],
    ['cmpf', 'f16; f32 -> i1', 'requires all operands to have the same type', 'predicate = 10'],
    ['cmpf', 'f16; f16 -> vector<2xi1>', 'result type has i1 element type and same shape as operands', 'predicate = 1'],
    ['constant', ' -> i32', 'all of {value, result} have same type', 'value = 1'],
    ['constant', ' -> ui8', 'integer return type must be signless', 'value = 1 : ui8'],
    ['constant', ' -> none', 'value must be an integer, float, or elements attribute', 'value = "one"'],
  ].map(([name, signature, message, attributes]) => ({ name, signature, message, attributes })),
)('$name refuses $signature: $message', ({ name, signature, message, attributes }) => {
  expect(errorsOf(generic(name, signature, attributes), 'llvm-22')[0]).toContain(message);
});

test.each(['f16 -> f16', 'f16 -> f32'])('convertf refuses %s', (signature) => {
  expect(errorsOf(generic('convertf', signature))[0]).toContain(INCOMPATIBLE);
});

// Whether LLVM 22, July 2026 and November 2026 accept it.
test.each([
  ['%0 = arith.convertf %a : f16 to bf16', 'f16', [false, true, true]],
  ['%0 = arith.flush_denormals %a : f16', 'f16', [false, true, true]],
  ['%0:2 = arith.subui_extended %a, %a : i8, i1', 'i8', [false, true, true]],
  ['%0 = arith.maximumnumf %a, %a : f16', 'f16', [false, false, true]],
  ['%0 = arith.addf %a, %a downward : f16', 'f16', [false, true, true]],
  ['%0 = arith.remf %a, %a downward : f16', 'f16', [false, false, false]],
  ['%0 = arith.extui %a nneg : i8 to i16', 'i8', [false, true, true]],
  ['%0 = arith.addi %a, %a : i0', 'i0', [true, false, false]],
  ['%0 = arith.constant dense<1> : tensor<2xui8>', 'i8', [true, false, false]],
  ['%0 = arith.negf %a {fastmath = #arith.fastmath<nsz>} : f16', 'f16', [true, true, false]],
  ['%0 = arith.constant sparse<[[0]], [1]> : tensor<2xi8>', 'i8', [true, true, true]],
  ['%0 = arith.constant dense<1> : vector<[2]xi8>', 'i8', [true, true, true]],
  ['%0 = arith.constant dense<[1, 2]> : vector<[2]xi8>', 'i8', [false, false, false]],
])('releases judge %s', (line, type, accepted) => {
  const releases = ['llvm-22', 'llvm-2026-07', 'llvm-2026-11'];
  expect(releases.map((release) => errorsOf(using(line, type), release).length === 0)).toEqual(accepted);
});

test('ops run on dynamic shapes', () => {
  const [floats, halves, bools] = ['f32', 'f16', 'i1'].map((element) => `tensor<?x3x${element}>`);
  const program = `func.func @f(%a: ${floats}) -> ${halves} {
    %0 = arith.cmpf oeq, %a, %a : ${floats}
    %1 = arith.scaling_truncf %a, %a : ${floats}, ${floats} to ${halves}
    %2 = arith.truncf %a : ${floats} to ${halves}
    %3 = arith.select %0, %1, %2 : ${bools}, ${halves}
    return %3 : ${halves}
  }`;
  expect(new Set(resultsOf(program)[0].values)).toEqual(new Set(['1']));
});

test('sizes that turn out to differ stop the run', () => {
  const program = `func.func @f(%two: tensor<2xf32>) -> tensor<?xf32> {
    %a = tensor.cast %two : tensor<2xf32> to tensor<?xf32>
    %0 = arith.constant dense<1.0> : tensor<7xf32>
    %1 = tensor.cast %0 : tensor<7xf32> to tensor<?xf32>
    %2 = arith.addf %a, %1 : tensor<?xf32>
    return %2 : tensor<?xf32>
  }`;
  expect(() => resultsOf(program)).toThrow('the operands must have one shape');
});
