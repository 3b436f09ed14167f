// Values that are worked out by hand, for the ops whose samples mlir-runner does not run.
import { expect, test } from 'vitest';
import { run } from '../api';
import { valuesOf } from '../api/testing';

/** Each constant is `literal : type`, and is named %a, %b and so on. The op's last result has the type `type`. */
function program(constants, op, type) {
  const lines = constants.map((constant, i) => `%${'abcde'[i]} = arith.constant ${constant}`);
  return `func.func @f() -> ${type} { ${lines.join('\n')}\n${op}\nreturn %r : ${type} }`;
}

const pooling = (name, input, window, output) => [
  [
    `dense<[[${input}]]> : tensor<${window[0]}xi8>`,
    `dense<0> : tensor<${window[1]}xi8>`,
    `dense<2> : tensor<${output}xi8>`,
  ],
  `%r = ${name} ins(%a, %b : tensor<${window[0]}xi8>, tensor<${window[1]}xi8>) outs(%c : tensor<${output}xi8>) -> tensor<${output}xi8>`,
  `tensor<${output}xi8>`,
];
const inOneAxis = (name) => pooling(name, '[-1], [1]', ['1x2x1', '2'], '1x1x1');
const inTwoAxes = (name) => pooling(name, '[[-1], [1]]', ['1x1x2x1', '1x2'], '1x1x1x1');
const LANES = [
  'dense<[1, 2, 3]> : tensor<3xi32>',
  '0 : index',
  'dense<[2, 0]> : vector<2xi32>',
  'dense<[true, false]> : vector<2xi1>',
  'dense<[8, 9]> : vector<2xi32>',
];
const MATRIX = 'dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>';

test.each([
  [
    ['dense<[-3.0, 0.5, 3.0]> : vector<3xf32>', 'dense<-1.0> : vector<3xf32>', 'dense<2.0> : vector<3xf32>'],
    '%r = math.clampf %a to [%b, %c] : vector<3xf32>',
    'vector<3xf32>',
    '-1 0.5 2',
  ],
  [['0x7FC00000 : f32', '2.0 : f32'], '%r = arith.minimumnumf %a, %b : f32', 'f32', '2'],
  [
    ['dense<[0xFF800000, 0x7FC00000, 1.0]> : vector<3xf32>'],
    '%r = math.isinf %a : vector<3xf32>',
    'vector<3xi1>',
    '1 0 0',
  ],
  [['dense<[1.0e-40, 0.0, 1.0]> : vector<3xf32>'], '%r = math.isnormal %a : vector<3xf32>', 'vector<3xi1>', '0 0 1'],
  [...inOneAxis('linalg.pooling_nwc_max_unsigned'), '-1'],
  [...inOneAxis('linalg.pooling_nwc_min_unsigned'), '1'],
  [...inTwoAxes('linalg.pooling_nhwc_max_unsigned'), '-1'],
  [...inTwoAxes('linalg.pooling_nhwc_min_unsigned'), '1'],
  [
    ['dense<[[3.0, 3.0], [0.0, -200.0]]> : tensor<2x2xf32>'],
    '%r = linalg.softmax dimension(1) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>',
    'tensor<2x2xf32>',
    '0.5 0.5 1 0',
  ],
  [['7 : i32'], '%r = vector.splat %a : vector<2xi32>', 'vector<2xi32>', '7 7'],
  [
    ['dense<[[1, 2, 3]]> : vector<1x3xi32>', 'dense<10> : vector<1xi32>'],
    '%r, %last = vector.scan <add>, %a, %b {inclusive = false, reduction_dim = 1 : i64} : vector<1x3xi32>, vector<1xi32>',
    'vector<1x3xi32>',
    '10 11 13',
  ],
  [
    LANES,
    '%r = vector.gather %a[%b][%c], %d, %e : tensor<3xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>',
    'vector<2xi32>',
    '3 9',
  ],
  [
    LANES,
    '%r = vector.scatter %a[%b][%c], %d, %e : tensor<3xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<3xi32>',
    'tensor<3xi32>',
    '1 2 8',
  ],
  // These two hold their matrices column by column.
  [
    [MATRIX],
    '%r = llvm.intr.matrix.transpose %a {rows = 2 : i32, columns = 3 : i32} : vector<6xi32> into vector<6xi32>',
    'vector<6xi32>',
    '1 3 5 2 4 6',
  ],
  [
    [MATRIX, 'dense<[1, 10, 100]> : vector<3xi32>'],
    '%r = llvm.intr.matrix.multiply %a, %b {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 1 : i32} : (vector<6xi32>, vector<3xi32>) -> vector<2xi32>',
    'vector<2xi32>',
    '531 642',
  ],
  [[], '%r = flow.tensor.constant dense<[4, 5]> : tensor<2xi32>', 'tensor<2xi32>', '4 5'],
])('%j: %s', (constants, op, type, expected) => {
  expect(valuesOf(program(constants, op, type), { release: 'llvm-2026-11' })).toEqual([expected]);
});

test.each([
  ['check.expect_eq_const', '1.0', 'met'],
  ['check.expect_eq_const', '1.00001', 'unmet'],
  ['check.expect_almost_eq_const', '1.00001', 'met'],
  ['check.expect_almost_eq_const', '1.1', 'unmet'],
])('%s of 1 against %s is %s', (name, value, verdict) => {
  const source = `func.func @f() { %a = arith.constant dense<1.0> : tensor<f32>\n${name}(%a, dense<${value}> : tensor<f32>) : tensor<f32>\nreturn }`;
  expect(run(source).runs[0].expectations).toMatchObject([{ verdict }]);
});
