import { describe, expect, test } from 'vitest';
import { run } from '../../api/run';
import { errorsOf, resultsOf, valuesOf } from '../../api/testing';

const T = 'tensor<2x3xi32>';

/** `%t` holds 1 to 6, `%x` is 9, and `%c0` to `%c3` are indices. */
const program = (body, type) => `func.func @f() -> ${type} {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : ${T}
  %x = arith.constant 9 : i32
  ${[0, 1, 2, 3].map((i) => `%c${i} = index.constant ${i}`).join('\n')}
  ${body}
  return %r : ${type}
}`;
const stopOf = (source) => run(source).problems[0]?.message;
const undefinedIn = (source) => (resultsOf(source)[0].undefined ?? []).map(({ index }) => index);
const yielding = (indices, body) => `{ ^bb0(${indices.map((name) => `${name}: index`).join(', ')}): ${body} }`;

test.each([
  [`tensor.extract_slice %t[%c1, 0] [1, 2] [1, %c2] : ${T} to`, 'tensor<2xi32>', '4 6'],
  [`tensor.extract_slice %t[0, 2] [%c2, 3] [1, -1] : ${T} to`, 'tensor<?x3xi32>', '3 2 1 6 5 4'],
  [`tensor.extract_slice %t[2, 0] [%c0, 3] [1, 1] : ${T} to`, 'tensor<?x3xi32>', ''],
  [`tensor.insert %x into %t[%c1, %c0] :`, T, '1 2 3 9 5 6'],
  [`tensor.collapse_shape %t [[0, 1]] : ${T} into`, 'tensor<6xi32>', '1 2 3 4 5 6'],
  [`tensor.expand_shape %t [[0], [1, 2]] output_shape [2, %c3, 1] : ${T} into`, 'tensor<2x?x1xi32>', '1 2 3 4 5 6'],
  [`tensor.concat dim(1) %t, %t : (${T}, ${T}) ->`, 'tensor<2x6xi32>', '1 2 3 1 2 3 4 5 6 4 5 6'],
  [`tensor.splat %x[%c2] :`, 'tensor<?x2xi32>', '9 9 9 9'],
  [`tensor.from_elements %c3, %c1 :`, 'tensor<2xindex>', '3 1'],
  [`tensor.bitcast %t : ${T} to`, 'tensor<2x3xui32>', '1 2 3 4 5 6'],
  [
    `tensor.pad %t low[0, %c1] high[1, 0] ${yielding(['%i', '%j'], 'tensor.yield %x : i32')} : ${T} to`,
    'tensor<3x?xi32>',
    '9 1 2 3 9 4 5 6 9 9 9 9',
  ],
])('%s %s', (op, type, values) => {
  expect(valuesOf(program(`%r = ${op} ${type}`, type))).toEqual([values]);
});

test('a slice of a lower rank is inserted with strides', () => {
  const body = `%s = tensor.splat %x : tensor<2xi32>
  %r = tensor.insert_slice %s into %t[%c1, 0] [1, 2] [1, 2] : tensor<2xi32> into ${T}`;
  expect(valuesOf(program(body, T))).toEqual(['1 2 3 9 5 9']);
});

test('a shape is read and made at run time', () => {
  const body = `%d = tensor.dim %t, %c1 : ${T}
  %n = tensor.rank %t : ${T}
  %s = tensor.from_elements %d, %n : tensor<2xindex>
  %u = tensor.reshape %t(%s) : (${T}, tensor<2xindex>) -> tensor<?x?xi32>
  %r = tensor.extract %u[%c2, %c0] : tensor<?x?xi32>`;
  expect(valuesOf(program(body, 'i32'))).toEqual(['5']);
});

describe('bad structure', () => {
  test.each([
    [`tensor.extract_slice %t[1, 0] [2, 3] [1, 1] : ${T} to`, T, 'goes from 1 to 2 on axis 0, which has 2 elements'],
    [`tensor.extract_slice %t[0] [2] [1] : ${T} to`, T, 'needs 2 offsets, sizes and strides'],
    [`tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : ${T} to`, T, 'has the sizes [2, 2], but its result has'],
    [`tensor.collapse_shape %t [[1, 0]] : ${T} into`, 'tensor<6xi32>', 'in order, each once'],
    [`tensor.concat dim(2) %t, %t : (${T}, ${T}) ->`, T, 'cannot join [2, 3] and [2, 3] along axis 2'],
    [`tensor.insert %x into %t[%c0] :`, T, 'has 1 indices for a tensor of rank 2'],
    [`tensor.from_elements %x :`, T, 'has 1 operands for 6 elements'],
    [`"tensor.insert"(%c0, %t, %c0, %c0) : (index, ${T}, index, index) ->`, T, "needs 'i32' for scalar"],
  ])('%s %s is an error', (op, type, message) => {
    expect(errorsOf(program(`%r = ${op} ${type}`, type))).toEqual([expect.stringContaining(message)]);
  });

  test.each([
    [`tensor.extract_slice %t[0, %c1] [2, 3] [1, 1] : ${T} to`, T, 'goes from 1 to 3 on axis 1'],
    [`tensor.insert_slice %t into %t[%c1, 0] [2, 3] [1, 1] : ${T} into`, T, 'goes from 1 to 2 on axis 0'],
    [`tensor.insert %x into %t[%c0, %c3] :`, T, 'writes at [0, 3], outside the shape [2, 3]'],
    [`tensor.expand_shape %t [[0], [1, 2]] output_shape [2, %c2, 1] : ${T} into`, 'tensor<2x?x1xi32>', 'cannot split'],
  ])('%s %s stops the run', (op, type, message) => {
    expect(stopOf(program(`%r = ${op} ${type}`, type))).toContain(message);
  });

  test('a read outside the tensor is undefined, as is what follows from it', () => {
    const read = `%e = tensor.extract %t[%c0, %c3] : ${T}`;
    expect(undefinedIn(program(`${read}\n%r = arith.addi %e, %x : i32`, 'i32'))).toEqual([0]);
    const slice = `%i = arith.index_cast %e : i32 to index\n%r = tensor.insert %x into %t[%i, %c0] : ${T}`;
    expect(stopOf(program(`${read}\n${slice}`, T))).toContain('depends on %i, which is undefined');
  });
});

// Small tensors are computed element by element, and large ones by kernels.
describe.each([4, 1024])('the marks of tensor.empty, in rows of %i', (n) => {
  const [ROW, BOTH] = [`tensor<${n}xf32>`, `tensor<2x${n}xf32>`];
  const firstRow = [...Array(n).keys()];
  /** The first row of `%half` is unspecified. */
  const half = (body, type) =>
    program(
      `%e = tensor.empty() : ${BOTH}
  %ones = arith.constant dense<1.0> : ${ROW}
  %half = tensor.insert_slice %ones into %e[1, 0] [1, ${n}] [1, 1] : ${ROW} into ${BOTH}
  ${body} ${type}`,
      type,
    );

  test('go with the last unspecified element', () => {
    expect(undefinedIn(half(`%r = tensor.extract_slice %half[1, 0] [1, ${n}] [1, 1] : ${BOTH} to`, ROW))).toEqual([]);
    const filled = half(`%r = tensor.insert_slice %ones into %half[0, 0] [1, ${n}] [1, 1] : ${ROW} into`, BOTH);
    expect(resultsOf(filled)[0].undefined).toBeUndefined();
  });

  test('spread through arithmetic, casts and sums', () => {
    expect(undefinedIn(half('%r = arith.addf %half, %half :', BOTH))).toEqual(firstRow);
    expect(undefinedIn(half(`%r = arith.truncf %half : ${BOTH} to`, `tensor<2x${n}xf16>`))).toEqual(firstRow);
    expect(undefinedIn(half(`%r = tosa.reduce_sum %half {axis = 1 : i32} : (${BOTH}) ->`, 'tensor<2x1xf32>'))).toEqual([
      0,
    ]);
    const product = `%a = tensor.expand_shape %half [[0, 1], [2]] output_shape [1, 2, ${n}] : ${BOTH} into tensor<1x2x${n}xf32>
  %b = arith.constant dense<2.0> : tensor<1x${n}x2xf32>
  %z = arith.constant dense<0.0> : tensor<1xf32>
  %r = tosa.matmul %a, %b, %z, %z : (tensor<1x2x${n}xf32>, tensor<1x${n}x2xf32>, tensor<1xf32>, tensor<1xf32>) ->`;
    expect(undefinedIn(half(product, 'tensor<1x2x2xf32>'))).toEqual([0, 1]);
  });

  test('do not reach what a select leaves out', () => {
    const body = `%p = ub.poison : ${BOTH}\n%yes = arith.constant true\n%r = arith.select %yes, %half, %p :`;
    expect(undefinedIn(half(body, BOTH))).toEqual(firstRow);
  });
});

test('linalg.pack pads its last tiles, and linalg.unpack drops the padding', () => {
  const [PACKED, TILING] = ['tensor<2x2x2xi32>', 'outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]'];
  const packing = (name, padding) => `%e = tensor.empty() : ${PACKED}
  ${name} = linalg.pack %t ${padding} ${TILING} into %e : ${T} -> ${PACKED}`;
  expect(valuesOf(program(packing('%r', 'padding_value(%x : i32)'), PACKED))).toEqual(['1 2 4 5 3 9 6 9']);
  expect(undefinedIn(program(packing('%r', ''), PACKED))).toEqual([5, 7]);
  const back = program(`${packing('%p', '')}\n%r = linalg.unpack %p ${TILING} into %t : ${PACKED} -> ${T}`, T);
  expect([valuesOf(back), undefinedIn(back)]).toEqual([['1 2 3 4 5 6'], []]);
});

describe('a body that gives each element from its indices', () => {
  const tenfoldSum = yielding(
    ['%i', '%j'],
    `%ten = index.constant 10 %tens = arith.muli %i, %ten : index %sum = arith.addi %tens, %j : index
     %n = arith.index_cast %sum : index to i32 %y = arith.addi %n, %x : i32 tensor.yield %y : i32`,
  );
  const generated = (rows, columns) => {
    const type = `tensor<?x${columns}xi32>`;
    return valuesOf(
      program(`%rows = index.constant ${rows} %r = tensor.generate %rows ${tenfoldSum} : ${type}`, type),
    )[0];
  };

  test('fills tensor.generate, whether it is empty, small or large enough for the kernels', () => {
    expect([generated(0, 3), generated(2, 3)]).toEqual(['', '9 10 11 19 20 21']);
    expect(generated(300, 10)).toBe(Array.from({ length: 3000 }, (_, index) => index + 9).join(' '));
  });

  test('fills the border of tensor.pad', () => {
    const type = 'tensor<3x4xi32>';
    const source = program(`%r = tensor.pad %t low[1, 0] high[0, 1] ${tenfoldSum} : ${T} to ${type}`, type);
    expect(valuesOf(source)).toEqual(['9 10 11 12 1 2 3 22 4 5 6 32']);
  });
});
