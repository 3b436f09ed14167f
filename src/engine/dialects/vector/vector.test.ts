import { describe, expect, test } from 'vitest';
import { run } from '../../api/run';
import { errorsOf, resultsOf, valuesOf } from '../../api/testing';

const [V, M] = ['vector<4xi32>', 'vector<2x2xi32>'];

const program = (body, type) => `func.func @f() -> ${type} {
  %v = arith.constant dense<[1, 2, 3, 4]> : ${V}
  %m = arith.constant dense<[[1, 2], [3, 4]]> : ${M}
  %t = arith.constant dense<[5, 6, 7]> : tensor<3xi32>
  %x = arith.constant 9 : i32
  %c1 = index.constant 1
  %c9 = index.constant 9
  %mask = vector.constant_mask [2] : vector<4xi1>
  ${body}
  return %r : ${type}
}`;
const MATMUL = `indexing_maps = [${['i, k', 'k, j', 'i, j'].map((axes) => `affine_map<(i, j, k) -> (${axes})>`).join()}],
  iterator_types = ["parallel", "parallel", "reduction"]`;

test.each([
  [`vector.broadcast %x : i32 to`, M, '9 9 9 9'],
  [`vector.transpose %m, [1, 0] : ${M} to`, M, '1 3 2 4'],
  [`vector.shuffle %v, %v [7, 0] : ${V}, ${V} //`, 'vector<2xi32>', '4 1'],
  [`vector.extract %m[%c1, 0] : i32 from ${M} //`, 'i32', '3'],
  [`vector.insert %x, %v[2] : i32 into`, V, '1 2 9 4'],
  [`vector.bitcast %v : ${V} to`, 'vector<8xi16>', '1 0 2 0 3 0 4 0'],
  [`vector.reduction <mul>, %v, %x : ${V} into`, 'i32', '216'],
  [`vector.mask %mask { vector.reduction <add>, %v : ${V} into i32 } : vector<4xi1> ->`, 'i32', '3'],
  [`vector.contract {${MATMUL}} %m, %m, %m : ${M}, ${M} into`, M, '8 12 18 26'],
  [`vector.outerproduct %v, %x : ${V}, i32 //`, V, '9 18 27 36'],
  [`vector.transfer_read %t[%c1], %x : tensor<3xi32>,`, V, '6 7 9 9'],
  [`vector.transfer_write %v, %t[%c1] : ${V},`, 'tensor<3xi32>', '5 1 2'],
])('%s %s', (op, type, values) => {
  expect(valuesOf(program(`%r = ${op} ${type}`, type))).toEqual([values]);
});

test('a position outside the vector is an error if it is written, and undefined if it is computed', () => {
  expect(errorsOf(program(`%r = vector.extract %v[4] : i32 from ${V}`, 'i32'))).toHaveLength(1);
  expect(resultsOf(program(`%r = vector.extract %v[%c9] : i32 from ${V}`, 'i32'))[0].undefined).toHaveLength(1);
});

describe('printing', () => {
  const printed = (body, more = '') =>
    run(`${more}\nfunc.func @main() {\n${body}\nreturn\n}`, { printed: true }).runs.map((outcome) => outcome.printed);

  test.each([
    ['dense<[[1, -2], [3, 4]]>', 'vector<2x2xi8>', '( ( 1, -2 ), ( 3, 4 ) )'],
    ['dense<[true, false]>', 'vector<2xi1>', '( 1, 0 )'],
    ['-1', 'index', '18446744073709551615'],
    ['dense<[1.015625, 1.0e-5, -0.0, 1234567.0]>', 'vector<4xf32>', '( 1.01562, 1e-05, -0, 1.23457e+06 )'],
    ['dense<[0x7F800000, 0xFFC00000]>', 'vector<2xf32>', '( inf, -nan )'],
  ])('writes %s : %s as mlir-runner does', (data, type, text) => {
    expect(printed(`%0 = arith.constant ${data} : ${type}\nvector.print %0 : ${type}`)).toEqual([`${text}\n`]);
  });

  test('starts at main, and follows loops and calls', () => {
    const show = 'func.func @show(%i: index) { vector.print %i : index punctuation <comma> return }';
    const loop = `%0 = index.constant 0 %1 = index.constant 1 %3 = index.constant 3
      scf.for %i = %0 to %3 step %1 { func.call @show(%i) : (index) -> () }`;
    expect(printed(loop, show)).toEqual(['0, 1, 2, ']);
  });

  test('of a tensor has the layout of printMemref', () => {
    const body = `%0 = arith.constant dense<[[1.5, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
      %1 = tensor.cast %0 : tensor<2x2xf32> to tensor<*xf32>
      func.call @printMemrefF32(%1) : (tensor<*xf32>) -> ()`;
    expect(printed(body, 'func.func private @printMemrefF32(tensor<*xf32>)')[0]).toContain(
      'sizes = [2, 2] strides = [2, 1] data = \n[[1.5,   2], \n [3,   4]]\n',
    );
  });
});
