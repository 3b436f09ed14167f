import { expect, test } from 'vitest';
import { Session } from '../../api';
import { resultsOf, valuesOf } from '../../api/testing';
import { RELEASES } from '../../releases';

const reportOf = (source, seed = 0) =>
  new Session({ source, release: 'llvm-2026-07', scaleReading: 'value', functionId: null, seed }).report;

/** The shapes chosen for a function's arguments, which must let it run with every element defined. */
function chosenShapes(parameters, body, rest = '') {
  const { failure, status, values } = reportOf(`func.func @f(${parameters}) {\n${body}\nreturn\n}\n${rest}`);
  expect([status, failure?.message]).toEqual(['returned', undefined]);
  expect(values.flatMap((value) => value.undefinedReasons)).toEqual([]);
  return values.filter(({ isInput }) => isInput).map(({ shape }) => shape.join('x'));
}

test.each(['sqrt', 'log', 'log2', 'asin', 'acos'])('the argument of math.%s lies in its domain', (name) => {
  const source = `func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {
    %y = math.${name} %x : tensor<64xf32>
    return %y : tensor<64xf32>
  }`;
  expect(resultsOf(source)[0].values.map(Number).filter(Number.isFinite)).toHaveLength(64);
});

const pool = (result, input, from, to) =>
  `${result} = tosa.max_pool2d ${input} {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<${from}xf32>) -> tensor<${to}xf32>`;

test.each([
  ['a free size', '%a: tensor<?x3xf32>', '', ['2x3']],
  [
    'a size that a neighbour fixes',
    '%a: tensor<?x4xf32>, %b: tensor<5x4xf32>',
    '%0 = tosa.add %a, %b : (tensor<?x4xf32>, tensor<5x4xf32>) -> tensor<?x4xf32>',
    ['5x4', '5x4'],
  ],
  ['a rank and sizes from the result', '%a: tensor<*xf32>', pool('%0', '%a', '*', '1x3x5x7'), ['1x7x11x7']],
  [
    'room for two strided windows',
    '%a: tensor<1x?x?x1xf32>',
    `${pool('%0', '%a', '1x?x?x1', '1x?x?x1')}\n${pool('%1', '%0', '1x?x?x1', '1x?x?x1')}`,
    ['1x7x7x1'],
  ],
  [
    'whole blocks and their scales',
    '%data: tensor<*xf4E2M1FN>, %scale: tensor<*xf8E8M0FNU>',
    '%0 = tosa.cast_from_block_scaled %data, %scale {block_size = BLOCK_SIZE_32} : (tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>',
    ['32', '1'],
  ],
  [
    'a size that only a later op fixes',
    '%a: tensor<?xf32>',
    `%0 = arith.negf %a : tensor<?xf32>
     %1 = tensor.cast %0 : tensor<?xf32> to tensor<100xf32>`,
    ['100'],
  ],
])('chooses %s', (_, parameters, body, shapes) => {
  expect(chosenShapes(parameters, body)).toEqual(shapes);
});

test('sees through a cast and a call to the use of an index', () => {
  const callee = `func.func @put(%rows: tensor<1x9x1xf32>, %at: tensor<1x9xi32>) {
    %0 = tosa.scatter %rows, %at, %rows : (tensor<1x9x1xf32>, tensor<1x9xi32>, tensor<1x9x1xf32>) -> tensor<1x9x1xf32>
    return
  }`;
  const [indices] = valuesOf(`func.func @f(%at: tensor<1x9xf16>, %rows: tensor<1x9x1xf32>) -> tensor<1x9xf16> {
    %0 = tosa.cast %at : (tensor<1x9xf16>) -> tensor<1x9xi32>
    func.call @put(%rows, %0) : (tensor<1x9x1xf32>, tensor<1x9xi32>) -> ()
    return %at : tensor<1x9xf16>
  }\n${callee}`);
  expect(indices.split(' ').sort().join('')).toBe('012345678');
});

test.each([
  '%0 = arith.subi %a, %b overflow<nuw> : tensor<99xi8>',
  '%0 = arith.shli %a, %b overflow<nsw> : tensor<99xi8>',
  '%0 = arith.divsi %a, %b exact : tensor<99xi8>',
  '%0 = arith.extui %a nneg : tensor<99xi8> to tensor<99xi32>',
  '%0 = arith.shrui %a, %b : tensor<99xi8>\n%1 = arith.divui %a, %b : tensor<99xi8>',
])('leaves nothing undefined in %s', (body) => {
  expect(chosenShapes('%a: tensor<99xi8>, %b: tensor<99xi8>', body)).toHaveLength(2);
});

test('every op can be evaluated, but for declarations, terminators and what its parent runs', () => {
  for (const { ops } of Object.values(RELEASES)) {
    const lacking = [...ops.values()].filter(({ evaluate, terminator }) => !evaluate && !terminator);
    expect(lacking.map(({ name }) => name).sort()).toEqual([
      'builtin.module',
      'func.func',
      'linalg.index',
      'tosa.variable',
    ]);
  }
});

test('an endless recursion stops at the limit and keeps its outermost arguments', () => {
  const source = `func.func @f(%n: tensor<2xi32>) {
    %0 = tosa.add %n, %n : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    func.call @f(%0) : (tensor<2xi32>) -> ()
    return
  }`;
  const { failure, values } = reportOf(source);
  expect(failure.message).toMatch(/limit of 256, as in a recursion/);
  expect(values.flatMap((value) => value.undefinedReasons)).toEqual([]);
});

test('refuses an FFT that would take minutes', () => {
  const [plane, half] = ['tensor<1x256x256xf32>', 'tensor<1x256x129xf32>'];
  const source = `func.func @f(%a: ${plane}) { %0:2 = tosa.rfft2d %a : (${plane}) -> (${half}, ${half})\nreturn }`;
  expect(reportOf(source).failure.message).toMatch(/past the limit of 1073741824/);
});

test('runs a quantized convolution layer with 295 kB of hex weights', () => {
  const [outputs, inputs, zeroPoint] = [256, 128, -3];
  const weights = Int8Array.from({ length: outputs * 9 * inputs }, (_, i) => ((i * i + 7 * i) % 251) - 125);
  const bias = Int32Array.from({ length: outputs }, (_, i) => 97 * i - 9000);
  const hex = (array) => `dense<"0x${Buffer.from(array.buffer).toString('hex')}">`;
  const image = `tensor<?x4x4x${inputs}x!quant.uniform<i8:f32, 0.02:${zeroPoint}>>`;
  const filters = `tensor<${outputs}x3x3x${inputs}x!quant.uniform<i8<-127:127>:f32, 0.004>>`;
  const sums = `tensor<?x2x2x${outputs}xi32>`;
  const result = `tensor<?x2x2x${outputs}x!quant.uniform<i8:f32, 0.1:5>>`;
  const constant = (name, data, type, declared = type) =>
    `%${name} = "tosa.const"() <{values = ${data} : ${type}}> : () -> ${declared}`;
  const [x, y] = resultsOf(`func.func @layer(%x: ${image}) -> (${image}, ${result}) {
    ${constant('w', hex(weights), `tensor<${outputs}x3x3x${inputs}xi8>`, filters)}
    ${constant('bias', hex(bias), `tensor<${outputs}xi32>`)}
    ${constant('x_zp', `dense<${zeroPoint}>`, 'tensor<1xi8>')}
    ${constant('w_zp', 'dense<0>', 'tensor<1xi8>')}
    ${constant('multiplier', 'dense<1610612736>', 'tensor<1xi32>')}
    ${constant('shift', 'dense<42>', 'tensor<1xi8>')}
    ${constant('sum_zp', 'dense<0>', 'tensor<1xi32>')}
    ${constant('y_zp', 'dense<5>', 'tensor<1xi8>')}
    %sums = tosa.conv2d %x, %w, %bias, %x_zp, %w_zp
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (${image}, ${filters}, tensor<${outputs}xi32>, tensor<1xi8>, tensor<1xi8>) -> ${sums}
    %scaled = tosa.rescale %sums, %multiplier, %shift, %sum_zp, %y_zp
      {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (${sums}, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> ${result}
    %y = tosa.clamp %scaled {min_val = 5 : i8, max_val = 65 : i8} : (${result}) -> ${result}
    return %x, %y : ${image}, ${result}
  }`);
  const expected = Array.from({ length: 2 * 4 * outputs }, (_, index) => {
    const [channel, pixel] = [index % outputs, Math.floor(index / outputs)];
    const corner = 16 * (pixel >> 2) + 4 * ((pixel >> 1) & 1) + (pixel & 1);
    let sum = bias[channel];
    for (let k = 0; k < 9 * inputs; k++) {
      const tap = Math.floor(k / inputs);
      const place = (corner + 4 * Math.floor(tap / 3) + (tap % 3)) * inputs + (k % inputs);
      sum += (x.values[place] - zeroPoint) * weights[channel * 9 * inputs + k];
    }
    return String(Math.min(65, Math.max(5, Math.floor((sum * 3) / 2 ** 13 + 0.5) + 5)));
  });
  expect(new Set(expected).size).toBeGreaterThan(50);
  expect(y.values).toEqual(expected);
});
