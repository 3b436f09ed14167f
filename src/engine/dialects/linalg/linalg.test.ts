import { describe, expect, test } from 'vitest';
import { Session, query } from '../../api';
import { expand } from '../../api/expand';
import { errorsOf, resultsOf, valuesOf } from '../../api/testing';
import { compile } from '../../compile';
import { createRandom, randomNormal } from '../../formats';
import { Budget, bodyOf, runFunction } from '../../interpreter';
import { RELEASES } from '../../releases';
import { DEFAULT_RUN_SETTINGS } from '../../run';
import { StoredNumerics, fillNumbers, undefinedReason } from '../../tensor';

/** `'2x3xf32 [1.0, ...]'` is a constant, `'2x3xf32 empty'` has no values, and a bare type is an argument. */
function program(operands, op, before = '') {
  const parts = operands.map((operand, i) => {
    const [type, ...data] = operand.split(' ');
    return { name: `%${'abcde'[i]}`, type: `tensor<${type}>`, data: data.join(' ') };
  });
  const define = ({ name, type, data }) =>
    data === 'empty' ? `${name} = tensor.empty() : ${type}` : `${name} = arith.constant dense<${data}> : ${type}`;
  const group = (keyword, some) =>
    some.length > 0 ? `${keyword}(${some.map(({ name }) => name)} : ${some.map(({ type }) => type)})` : '';
  const { type } = parts.at(-1);
  const text = op
    .replace('OPERANDS', `${group('ins', parts.slice(0, -1))} ${group('outs', parts.slice(-1))}`)
    .replace('RESULT', `-> ${type}`);
  return `func.func @f(${parts.filter(({ data }) => !data).map((part) => `${part.name}: ${part.type}`)}) -> ${type} {
    ${parts
      .filter(({ data }) => data)
      .map(define)
      .join('\n')}
    ${before}
    %r = linalg.${text}
    return %r : ${type}
  }`;
}

const named = (name, operands, attributes = '') => program(operands, `${name} ${attributes} OPERANDS RESULT`);

/** `maps` is such as `'i, j: i; j; i + j'`. The body's arguments are %x, %y, ... and %out; it yields %z. */
function generic(maps, operands, body, before) {
  const [loops, results] = maps.split(': ');
  const elements = operands.map((operand) => /x?([fib][^x ]*|index)(?: |$)/.exec(operand)[1]);
  const names = elements.map((type, i) => `%${i === elements.length - 1 ? 'out' : 'xyw'[i]}: ${type}`);
  const traits = `indexing_maps = [${results.split(';').map((map) => `affine_map<(${loops}) -> (${map})>`)}],
    iterator_types = [${loops.split(',').map(() => '"parallel"')}]`;
  const region = `{ ^bb0(${names}):\n${body}\nlinalg.yield %z : ${elements.at(-1)} }`;
  return program(operands, `generic {${traits}} OPERANDS ${region} RESULT`, before);
}

const valueOf = (source) => valuesOf(source)[0];
const start = (source) => new Session({ ...DEFAULT_RUN_SETTINGS, source, functionId: null });
const why = (source, element = 0) =>
  query(start(source), 'describeElement', { valueId: '%r', element, scaleId: null }).why;
const totalError = (source) => query(start(source), 'programPrecision', {}).find(({ id }) => id === '%r').total;

describe('named ops', () => {
  const [A, B] = ['2x2xi8 [[1, 2], [3, -4]]', '2x2xi8 [[5, 6], [7, 8]]'];
  const MAPS = ['(k, m)', '(k, n)', '(m, n)'].map((map) => `affine_map<(m, n, k) -> ${map}>`);
  const ROW = '1x5x1xi32 [[[1], [2], [3], [4], [-5]]]';

  test.each([
    ['matmul', [A, B, '2x2xi32 100'], '', '119 122 87 86'],
    ['matmul', [A, B, '2x2xi32 0'], `indexing_maps = [${MAPS.join()}]`, '26 30 -18 -20'],
    ['matmul', [A, B, '2x2xi32 0'], '{cast = #linalg.type_fn<cast_unsigned>}', '19 22 1779 2034'],
    ['contract', [A, B, '2x2xi8 120'], `indexing_maps = [${MAPS.join()}]`, '-110 -106 102 100'],
    [
      'conv_1d_nwc_wcf',
      [ROW, '2x1x1xi32 [[[10]], [[1]]]', '1x2x1xi32 0'],
      '{strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}',
      '13 25',
    ],
    ['pooling_nwc_max', [ROW, '2xi32 empty', '1x4x1xi32 3'], '', '3 3 4 4'],
    ['pooling_nwc_max_unsigned', [ROW, '2xi32 empty', '1x4x1xi32 3'], '', '3 3 4 -5'],
    ['copy', [A, '2x2xf32 empty'], '', '1 2 3 -4'],
    ['elementwise', [A, B, '2x2xi8 empty'], 'kind=#linalg.elementwise_kind<sub>', '-4 -4 -4 -12'],
  ])('%s %j %s', (name, operands, attributes, expected) => {
    const [result] = resultsOf(named(name, operands, attributes));
    expect([result.values.join(' '), result.undefined]).toEqual([expected, undefined]);
  });

  test('a short reduce takes its total first, and a short map its inputs in order', () => {
    expect(valueOf(program([A, '2xi8 10'], 'reduce { arith.subi } OPERANDS dimensions = [1]'))).toBe('7 11');
    expect(valueOf(program([A, B, A], 'map { arith.subi } OPERANDS'))).toBe('-4 -4 -4 -12');
  });

  test('broadcast and transpose', () => {
    expect(valueOf(program(['2xi8 [1, 2]', A], 'broadcast OPERANDS dimensions = [1]'))).toBe('1 1 2 2');
    const cube = ['1x2x3xi8 [[[1, 2, 3], [4, 5, 6]]]', '3x1x2xi8 empty'];
    expect(valueOf(program(cube, 'transpose OPERANDS permutation = [2, 0, 1]'))).toBe('1 4 2 5 3 6');
  });

  test('softmax subtracts the largest along its dimension', () => {
    const operands = ['2x2xf32 [[1000.0, 0.0], [1000.0, -200.0]]', '2x2xf32 empty'];
    expect(valueOf(named('softmax', operands, 'dimension(0)'))).toBe('0.5 1 0.5 0');
  });
});

describe('generic', () => {
  const ADD = '%z = arith.addf %out, %x : f16';

  test('sums in the order of its loops, starting from outs', () => {
    const terms = ['2x2xf16 [[2048.0, 1.0], [-2048.0, 1.0]]', 'f16 0.0'];
    expect(valueOf(generic('i, j: i, j; ', terms, ADD))).toBe('1');
    expect(valueOf(generic('j, i: i, j; ', terms, ADD))).toBe('2');
  });

  test('an output map may reach an element twice, or never', () => {
    expect(valueOf(generic('i, j: i, j; i + j', ['2x2xf16 [[1.0, 2.0], [4.0, 8.0]]', '4xf16 16.0'], ADD))).toBe(
      '17 22 24 16',
    );
  });

  test('two results may depend on each other', () => {
    const source = `func.func @argmax() -> (tensor<f32>, tensor<index>) {
      %a = arith.constant dense<[1.0, 7.0, 3.0]> : tensor<3xf32>
      %low = arith.constant dense<0.0> : tensor<f32>
      %none = arith.constant dense<9> : tensor<index>
      %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
        ins(%a : tensor<3xf32>) outs(%low, %none : tensor<f32>, tensor<index>) {
      ^bb0(%x: f32, %best: f32, %place: index):
        %i = linalg.index 0 : index
        %wins = arith.cmpf ogt, %x, %best : f32
        %v = arith.select %wins, %x, %best : f32
        %p = arith.select %wins, %i, %place : index
        linalg.yield %v, %p : f32, index
      } -> (tensor<f32>, tensor<index>)
      return %r#0, %r#1 : tensor<f32>, tensor<index>
    }`;
    expect(valuesOf(source)).toEqual(['7', '1']);
  });

  test('a body may branch, look elements up, loop and call', () => {
    const body = `%i = linalg.index 0 : index
      %j = affine.apply affine_map<(d) -> (d * 2)>(%i)
      %inside = arith.cmpi ult, %j, %three : index
      %z = scf.if %inside -> i32 {
        %t = tensor.extract %table[%j] : tensor<3xi32>
        %sum = scf.for %k = %i to %three step %one iter_args(%s = %x) -> i32 {
          %next = func.call @add(%s, %t) : (i32, i32) -> i32
          scf.yield %next : i32
        }
        scf.yield %sum : i32
      } else {
        scf.yield %x : i32
      }`;
    const before = `%table = arith.constant dense<[10, 20, 30]> : tensor<3xi32>
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index`;
    const add = 'func.func private @add(%p: i32, %q: i32) -> i32 { %s = arith.addi %p, %q : i32\nreturn %s : i32 }';
    const [result] = resultsOf(generic('i: i; i', ['3xi32 [1, 2, 3]', '3xi32 empty'], body, before) + add);
    expect([result.values.join(' '), result.undefined]).toEqual(['31 62 3', undefined]);
  });

  test.each([2, 600])('of %i elements, only those that use an undefined one are undefined', (count) => {
    const operands = [`${count}xf32 [500.0${', 1.0'.repeat(count - 1)}]`, `${count}xi8 empty`];
    const countOf = (body) =>
      resultsOf(generic('i: i; i', operands, `%n = arith.fptosi %x : f32 to i8\n${body}`))[0].undefined;
    expect(countOf('%z = arith.addi %n, %n : i8')).toMatchObject([{ index: 0 }]);
    expect(countOf('%z = arith.addi %n, %out : i8')).toHaveLength(count);
    expect(
      countOf(`%top = arith.constant 127.0 : f32
        %most = arith.constant 127 : i8
        %over = arith.cmpf ogt, %x, %top : f32
        %z = arith.select %over, %most, %n : i8`),
    ).toBeUndefined();
  });

  test('prints in a form that reads back', () => {
    const { text } = expand(generic('i: i; ', ['2xf16', 'f16'], ADD));
    expect(text).toContain('iterator_types = ["parallel"]} ins(%arg0 : tensor<2xf16>) outs(%arg1 : tensor<f16>) {');
    expect(expand(text).text).toBe(text);
  });
});

describe('bad structure', () => {
  const COPY = '%z = arith.negf %x : f32';

  test.each([
    [
      generic('i: i + 1; i', ['4xf32', '4xf32'], COPY),
      'the index d0 + 1 reaches 4 on axis 0 of %a, which has 4 elements',
    ],
    [generic('i: 2 - i; i', ['4xf32', '4xf32'], COPY), 'reaches -1 on axis 0 of %a'],
    [generic('i, j: i + j; i', ['4xf32', '4xf32'], COPY), 'the loop d1 has no size'],
    [generic('i: i, i; i', ['4xf32', '4xf32'], COPY), "needs rank 2 for %a, which is 'tensor<4xf32>'"],
    [generic('i: i; i', ['4xf32', '4xf32'], `%i = linalg.index 1 : index\n${COPY}`), 'asks for loop 1'],
    [
      named('matmul', ['2x3xf32', '4x2xf32', '2x2xf32']),
      'axis 1 of %a and axis 0 of %b, but they have 3 and 4 elements',
    ],
    [named('matmul', ['2x3xf32', '2x2xf32']), 'needs 2 in ins(...)'],
    [
      named('add', ['2xf16', '2xf16', '2xf32']),
      'must yield an element of each result, (f32), but its body yields (f16)',
    ],
    [program(['2x2xf32', '2x2xf32'], 'transpose OPERANDS permutation = [1, 1]'), 'needs different axes'],
  ])('is an error: %#', (source, message) => {
    expect(errorsOf(source)).toEqual([expect.stringContaining(message)]);
  });

  test('stops the run where only that can tell', () => {
    const source = generic('i: (i mod 3) * 2; i', ['4xf32', '4xf32'], COPY);
    expect(start(source).report.failure.message).toContain('reaches 4 on axis 0');
  });

  test.each(['arith.addf', 'arith.maximumf'])('a huge iteration space with %s is refused at once', (combine) => {
    const body = `%p = arith.mulf %x, %y : f32\n%z = ${combine} %out, %p : f32`;
    const source = generic('i, j: i; j; ', ['1000000xf32 1.0', '1000000xf32 1.0', 'f32 0.0'], body);
    expect(start(source).report.failure.message).toContain('past the limit');
  });
});

describe('what is said of a result', () => {
  const SCALED = generic(
    'i: i; i floordiv 2; i',
    ['4xf32 [1.0, 2.0, 3.0, 5.0]', '2xf32 [1.0, 3.0]', '4xf32 empty'],
    `%n = arith.scaling_truncf %x, %y : f32, f32 to f4E2M1FN
     %z = arith.scaling_extf %n, %y : f4E2M1FN, f32 to f32`,
  );

  test('a trace has the steps and remarks of the body, and the elements that it read', () => {
    const { steps, operands, remark } = why(SCALED, 3);
    expect(steps.map((step) => step.operation?.operator ?? step.formatName)).toEqual([
      'divide',
      'f4E2M1FN',
      'multiply',
    ]);
    expect(operands.map(({ name, listed }) => `${name}[${listed[0].index}]`)).toEqual(['%a[3]', '%b[1]']);
    expect(remark).toBe('Under the value reading, the scale 3 is used as it is.');
  });

  test('a matmul is traced as one sum', () => {
    const { steps } = why(named('dot', ['3000xf16 1.0', '3000xf16 1.0', 'f16 0.0']));
    expect(steps).toMatchObject([{ kind: 'sum', terms: 3000, total: 2048 }]);
  });

  test('the f64 run rounds nothing in the body, and follows quantized integers', () => {
    expect(totalError(SCALED).largestError).toBe(0.5);
    const quantize = `%q = arith.fptosi %x : f32 to i8
      %two = arith.constant 2 : i8
      %d = arith.muli %q, %two : i8`;
    const errorWith = (type, cast) =>
      totalError(
        generic('i: i; i', ['2xf32 [1.25, 2.0]', `2x${type} empty`], `${quantize}\n%z = ${cast} %d : i8 to ${type}`),
      );
    expect(errorWith('f32', 'arith.sitofp').largestError).toBe(0.5);
    expect(errorWith('i32', 'arith.extsi').largestError).toBe(0.5);
  });

  test('a bitcast in the body is not comparable', () => {
    const source = generic('i: i; i', ['2xf16 0.1', '2xbf16 empty'], '%z = arith.bitcast %x : f16 to bf16');
    expect(totalError(source).notComparable).toContain('reads bit patterns');
  });
});

describe('whole tensors give the bits that single points do', () => {
  class ByPoints extends StoredNumerics {
    leastKernelElements = Infinity;
  }

  const MULTIPLY_ADD = '%p = arith.mulf %x, %y : f32\n%z = arith.addf %p, %out : f32';
  const STEPS = '{strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}';

  test.each([
    named('matmul', ['9x20xf8E4M3FN', '20x11xf8E5M2', '9x11xf16']),
    named('matmul', ['9x20xi8', '20x11xi8', '9x11xi8']),
    named('batch_reduce_matmul', ['3x5x7xbf16', '3x7x6xbf16', '5x6xbf16']),
    named('mmt4d', ['2x3x4x2xf32', '3x3x2x2xf32', '2x3x4x2xf32']),
    named('conv_2d_nchw_fchw', ['1x3x9x9xf16', '4x3x3x2xf16', '1x4x4x7xf32'], STEPS),
    named('depthwise_conv_2d_nhwc_hwcm', ['1x9x9x3xi8', '3x2x3x2xi8', '1x4x7x3x2xi32'], STEPS),
    named('pooling_nhwc_min', ['1x9x9x4xf16', '3x2xf16', '1x4x7x4xf32'], STEPS),
    named('pooling_nchw_sum', ['1x4x9x9xf16', '3x2xf16', '1x4x4x7xf16'], STEPS),
    generic('i, j: 69 - i, j; j floordiv 4; i', ['70x12xf32', '3xf32', '70xf32'], MULTIPLY_ADD),
    generic('i, j: i, j; j; j, i', ['30x20xf32', '20xf32', '20x30xf32'], MULTIPLY_ADD),
    generic(
      'm, n, b, k: m, b, k; m, b; b, k, n; m, n',
      ['8x2x32xf4E2M1FN', '8x2xf16', '2x32x9xf32', '8x9xf32'],
      `%s = arith.scaling_extf %x, %y : f4E2M1FN, f16 to f32
       %p = arith.mulf %s, %w : f32
       %z = arith.addf %out, %p : f32`,
    ),
    generic(
      'i, j: j, i; i',
      ['9x70xf32', '70xf32'],
      `%j = linalg.index 1 : index
       %n = arith.index_cast %j : index to i32
       %f = arith.sitofp %n : i32 to f32
       %p = arith.mulf %out, %x : f32
       %z = arith.subf %p, %f : f32`,
    ),
  ])('%#', (source) => {
    const [release, random] = [RELEASES['llvm-22'], createRandom(1)];
    const { module, diagnostics } = compile(source, release, { split: false })[0];
    expect(diagnostics).toEqual([]);
    const func = module.regions[0].blocks[0].operations[0];
    const inputs = bodyOf(func).arguments.map(({ type }) =>
      fillNumbers(new StoredNumerics(), type, () =>
        type.element.kind === 'float' ? randomNormal(random) : Math.floor(random() * 256) - 128,
      ),
    );
    for (const precision of ['declared', 'f64']) {
      const [fast, slow] = [new StoredNumerics(precision), new ByPoints(precision)].map((numerics) => {
        const environment = { ...release, semantics: DEFAULT_RUN_SETTINGS, isSound: () => true };
        const [result] = runFunction(func, inputs, { ...environment, numerics, budget: new Budget() });
        return [...result.codes].map((code, index) => undefinedReason(result, index) ?? code);
      });
      expect(fast).toEqual(slow);
    }
  });
});

test('a named op with a body of its own is printed with that body', () => {
  const source = (inner) => `func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = "linalg.add"(%x, %x, %x) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%a: f32, %b: f32, %out: f32):
      %c = ${inner} %a, %b : f32
      linalg.yield %c : f32
    }) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }`;
  expect(expand(source('arith.addf')).text).toContain('linalg.add ins(');
  expect(expand(source('arith.mulf')).text).toContain('arith.mulf');
});
