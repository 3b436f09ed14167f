// Each kernel against the per-element path, which is the specification: codes, scales and undefined marks must be equal.
import { describe, expect, test } from 'vitest';
import { compile } from '../../compile';
import { blockScaled, dense, program, sizes } from '../../dialects/tosa/testing';
import {
  F32,
  F64,
  FLOAT_FORMATS,
  MX_ELEMENT_FORMATS,
  ROUNDING_MODES,
  SCALE_READINGS,
  createEncoder,
  createRandom,
  decode,
  findFormat,
  randomInteger,
  randomNormal,
} from '../../formats';
import { probesOf } from '../../formats/testing';
import { Budget, bodyOf, runFunction } from '../../interpreter';
import { allocateCodes, elementCount, floatType, integerType, setCode } from '../../ir';
import { sampleProgram } from '../../opdef';
import { RELEASES } from '../../releases';
import { supportRows } from '../../target';
import { withWorkspace } from './workspace';
import { Combination, Formula, StoredNumerics, contract, requireFormat, reshaped, undefinedReason } from '..';

const random = createRandom(7);
const between = (min, max) => randomInteger(random, min, max);
const pick = (items) => items[between(0, items.length - 1)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const randomBits = (bits) =>
  BigInt.asUintN(bits, (BigInt(between(0, 2 ** 32 - 1)) << 32n) | BigInt(between(0, 2 ** 32 - 1)));

/** Zeros, the least subnormals, the infinities or largest values, and NaNs, of both signs; for integers, the extremes. */
function edgeCode(format) {
  const top = 1n << BigInt(format.bits - 1);
  const infinity = format.kind === 'float' ? top - (1n << BigInt(format.mantissaBits)) : 0n;
  return BigInt.asUintN(format.bits, pick([0n, top, infinity, top + infinity]) + BigInt(between(-1, 1)));
}

const encoders = new Map();

/** Near a magnitude, so that sums round but seldom overflow. */
function tameCode(format, magnitude) {
  const x = randomNormal(random) * magnitude;
  if (format.kind === 'integer') return BigInt.asUintN(format.bits, BigInt(Math.round(randomNormal(random) * 20)));
  if (format === F64) return new BigUint64Array(Float64Array.of(x).buffer)[0];
  if (!encoders.has(format)) encoders.set(format, createEncoder(format, { mode: 'to_nearest_even', saturate: true }));
  return BigInt(encoders.get(format)(x));
}

/** Each gives a function from a format to a code. */
const MOODS = {
  tame: () => (format) => tameCode(format, 1),
  tiny: () => (format) =>
    tameCode(format, format.kind === 'float' ? Math.sqrt(format.minNormal) / pick([1, 8, 64]) : 1),
  huge: () => (format) => tameCode(format, Math.sqrt(format.max) / 2),
  spiked: () => (format) => (random() < 0.03 ? edgeCode(format) : tameCode(format, 1)),
  wild: () => (format) =>
    pick([edgeCode(format), randomBits(format.bits), randomBits(format.bits), tameCode(format, 4)]),
};

function tensorOf(element, shape, draw) {
  const [format, count] = [requireFormat(element), elementCount(shape)];
  const codes = allocateCodes(format, count);
  for (let i = 0; i < count; i++) setCode(codes, i, draw(format, i));
  if (element.kind !== 'block-scaled') return { element, shape, format, codes };
  return {
    element,
    shape,
    format,
    codes,
    scales: Uint8Array.from(times(count / 32, () => Number(draw(findFormat('f8E8M0FNU'))))),
  };
}

class PerElement extends StoredNumerics {
  leastKernelElements = Infinity;
}

class ByKernels extends StoredNumerics {
  leastKernelElements = 0;
  /** Results that a kernel made without any help. */
  unaided = 0;

  map(mapping, each) {
    this.unaided++;
    return super.map(mapping, () => (this.unaided--, each()));
  }
}

function firstDifference(quick, slow) {
  if (quick.format !== slow.format || quick.shape.join() !== slow.shape.join()) return 'the layout';
  if (quick.scales?.join() !== slow.scales?.join()) return 'the scales';
  if (!quick.undefinedElements !== !slow.undefinedElements) return 'whether anything is undefined';
  const index = slow.codes.findIndex(
    (code, i) => code !== quick.codes[i] || undefinedReason(quick, i) !== undefinedReason(slow, i),
  );
  return index < 0
    ? undefined
    : `element ${index}: ${quick.codes[index].toString(16)} for ${slow.codes[index].toString(16)}`;
}

/** Gives the number of results that kernels made unaided. */
function expectSame(label, compute, precision = 'declared') {
  const byKernels = new ByKernels(precision);
  const [quick, slow] = [compute(byKernels), compute(new PerElement(precision))];
  expect(slow.map((result, i) => firstDifference(quick[i], result)).filter(Boolean), `${precision}\n${label}`).toEqual(
    [],
  );
  return byKernels.unaided;
}

const LATEST = RELEASES['llvm-2026-11'];

/** Runs a program both ways, on arguments of each mood. The first mood is also run without rounding. */
function expectSameRuns(source, { moods = Object.values(MOODS), scaleReading = 'value', sums = 'index-order' } = {}) {
  const [{ module, diagnostics }] = compile(source, LATEST, { split: false, anySpelling: true });
  expect(
    diagnostics.map(({ message }) => message),
    source,
  ).toEqual([]);
  const func = module.regions[0].blocks[0].operations.at(-1);
  const environment = { ops: LATEST.ops, rules: LATEST.rules, semantics: { scaleReading, sums }, isSound: () => true };
  return moods.reduce((unaided, mood, place) => {
    const inputs = bodyOf(func).arguments.map(({ type }) => tensorOf(type.element ?? type, type.shape ?? [], mood()));
    const run = (numerics) => runFunction(func, inputs, { ...environment, numerics, budget: new Budget() });
    if (place === 0) expectSame(source, run, 'f64');
    return unaided + expectSame(source, run);
  }, 0);
}

/** For a program that must not be left wholly to the per-element path. */
const expectKernel = (source, options) => expect(expectSameRuns(source, options), source).toBeGreaterThan(0);

const type = (shape, element) => [...shape, element].join('x');
const zeroPoint = (element) =>
  dense(`1x${element.includes('block') ? 'f32' : element}`, element === 'i8' ? between(-128, 127) : 0);
const someMoods = () => ({ moods: [MOODS.tame, pick(Object.values(MOODS).slice(1))] });

test('the sample of every op, in every supported type', () => {
  const rows = supportRows(LATEST).filter(({ op }) => LATEST.ops.get(op)?.sample);
  const byOp = new Map(rows.map(({ op }) => [op, []]));
  for (const { op, types } of rows) byOp.get(op).push(types);
  for (const [name, allTypes] of byOp) {
    const definition = LATEST.ops.get(name);
    if (definition.control || definition.variableAccess || /variable|custom|shape$|row_gather/.test(name)) continue;
    const chosen = allTypes.length > 24 && name !== 'tosa.cast' ? times(24, () => pick(allTypes)) : allTypes;
    for (const types of chosen) expectSameRuns(sampleProgram(definition, types), { moods: [MOODS.spiked, MOODS.wild] });
  }
});

describe('contractions', () => {
  const [MXFP4, MXFP8] = [blockScaled('f4E2M1FN'), blockScaled('f8E5M2')];
  /** The factors, the accumulator and the result. */
  const TYPES = [
    ['f32', 'f32', 'f32', 'f32'],
    ['f16', 'f16', 'f16', 'f16'],
    ['f16', 'f16', 'f32', 'f16'],
    ['bf16', 'bf16', 'f32', 'bf16'],
    ['f8E4M3FN', 'f8E4M3FN', 'f16', 'f16'],
    ['f8E5M2', 'f8E5M2', 'f32', 'f32'],
    ['i8', 'i8', 'i32', 'i32'],
    ['i16', 'i8', 'i48', 'i48'],
  ];

  test.each([
    ...TYPES.map(([a, b, sum]) => [a, b, sum]),
    ['bf16', 'bf16', 'bf16'],
    ['f16', 'f32', 'bf16'],
    ['bf16', 'f16', 'f16'],
    ['f64', 'f64', 'f64'],
    ['i32', 'i32', 'i32'],
    [MXFP4, MXFP8, 'f32'],
    [MXFP8, 'bf16', 'bf16'],
    [blockScaled('!tosa.mxint8'), MXFP4, 'f16'],
  ])('matrix products of %s and %s in %s', (a, b, sum) => {
    const hasBlocks = a.includes('block');
    for (let trial = 0; trial < 8; trial++) {
      const [batch, height, width] = [between(1, 3), pick([1, 2, 3, 5, 9, 14]), pick([1, 2, 7, 8, 9, 21])];
      const depth = hasBlocks ? 32 * between(1, 2) : pick([1, 2, 5, 37]);
      const name = hasBlocks || trial % 2 ? 'matmul_t' : 'matmul';
      const second = [pick([1, batch]), ...(name === 'matmul' ? [depth, width] : [width, depth])];
      const operands = [type([batch, height, depth], a), type(second, b), zeroPoint(a), zeroPoint(b)];
      expectKernel(program(name, operands, [], type([batch, height, width], sum)));
    }
  });

  test('a product with more columns than one set of panels holds', () => {
    const operands = ['1x5x1500xf32', '1x1500x43xf32', zeroPoint('f32'), zeroPoint('f32')];
    expectKernel(program('matmul', operands, [], '1x5x43xf32'), { moods: [MOODS.tame] });
  });

  /** Spatial sizes and settings that divide evenly, as the verifier wants. */
  function randomWindow(rank) {
    const axes = times(rank, () => {
      const [kernel, stride, dilation, before] = [between(1, 3), between(1, 2), between(1, 2), between(0, 3)];
      const [input, reach] = [between(1, rank > 2 ? 3 : 7), (kernel - 1) * dilation + 1];
      let after = Math.max(between(0, 2), reach - input - before);
      after += (input + before + after - reach) % stride;
      return { input, kernel, stride, dilation, pad: [before, after] };
    });
    return Object.fromEntries(Object.keys(axes[0]).map((key) => [key, axes.flatMap((axis) => axis[key])]));
  }

  test.each(TYPES)('convolutions of %s and %s in %s, to %s', (a, b, sum, output) => {
    for (const name of ['conv2d', 'conv3d', 'depthwise_conv2d', 'transpose_conv2d'].flatMap((each) =>
      times(5, () => each),
    )) {
      const rank = name === 'conv3d' ? 3 : 2;
      const { input, kernel, stride, dilation, pad } = randomWindow(rank);
      const [channels, filters, multiplier] = [pick([1, 3, 4, 19]), pick([1, 3, 8, 11]), pick([1, 1, 3])];
      const isDepthwise = name === 'depthwise_conv2d';
      const weight = isDepthwise ? [...kernel, channels, multiplier] : [filters, ...kernel, channels];
      const settings =
        name === 'transpose_conv2d'
          ? [
              sizes('out_pad', ...pad.map((side, i) => (i === 0 ? between(1 - kernel[0], 2) : side))),
              sizes('stride', between(1, 4), 2),
            ]
          : [sizes('pad', ...pad), sizes('stride', ...stride), sizes('dilation', ...dilation)];
      const bias = type([pick([1, isDepthwise ? channels * multiplier : filters])], output);
      const operands = [
        type([between(1, 2), ...input, channels], a),
        type(weight, b),
        bias,
        zeroPoint(a),
        zeroPoint(b),
      ];
      expectKernel(
        program(
          name,
          operands,
          [...settings, `acc_type = ${sum}`],
          type(
            times(rank + 2, () => '?'),
            output,
          ),
        ),
        someMoods(),
      );
    }
  });

  test.each(['f4E2M1FN', 'f8E5M2', '!tosa.mxint8'])('products of blocks of %s with their scales apart', (element) => {
    const pair = (shape, blocks) => [type([...shape, 32 * blocks], element), type([...shape, blocks], 'f8E8M0FNU')];
    const attribute = 'block_size = #tosa.block_size<BLOCK_SIZE_32>';
    for (let trial = 0; trial < 6; trial++) {
      const [blocks, height, width] = [between(1, 3), between(1, 7), pick([1, 5, 8, 10])];
      const matrices = [...pair([2, height], blocks), ...pair([pick([1, 2]), width], blocks)];
      expectKernel(program('matmul_t_block_scaled', matrices, attribute, '?x?x?xf32'), someMoods());
      const { input, kernel, stride, dilation, pad } = randomWindow(2);
      const operands = [
        ...pair([1, ...input], blocks),
        ...pair([width, ...kernel], blocks),
        `${width}xf32`,
        pad,
        stride,
        dilation,
      ];
      expectKernel(program('conv2d_block_scaled', operands, attribute, '?x?x?x?xf32'), someMoods());
    }
  });

  test.each([...['f32', 'f16', 'bf16', 'f64'].map((name) => floatType(findFormat(name))), integerType(32)])(
    'any strides, from an initial $text',
    (element) => {
      for (let trial = 0; trial < 60; trial++) {
        const loops = (count) =>
          times(count, () => ({ size: pick([1, 2, 3, 5, 18]), a: pick([0, 1, 1, 7]), b: pick([0, 0, 1, 4]) }));
        const [parallel, summed] = [loops(between(0, 2)), loops(between(0, 2))];
        const draw = pick([MOODS.tame, MOODS.tiny, MOODS.spiked, () => edgeCode])();
        const factor = (side) => {
          const length = [...parallel, ...summed].reduce((end, loop) => end + (loop.size - 1) * loop[side], 1);
          return { tensor: tensorOf(element, [length], draw) };
        };
        const layout = { element, shape: parallel.map(({ size }) => size) };
        const initial = tensorOf(element, layout.shape, draw);
        const contraction = { layout, accumulator: element, parallel, summed, a: factor('a'), b: factor('b'), initial };
        expectSame(JSON.stringify({ parallel, summed }), (numerics) => [
          contract({ numerics, semantics: { sums: 'index-order' } }, contraction),
        ]);
      }
    },
  );
});

describe('pools and reductions', () => {
  const IGNORE = 'nan_mode = #tosa.nan_mode<IGNORE>';

  test.each([
    ['f32', 'f32'],
    ['f16', 'f16'],
    ['bf16', 'f32'],
    ['f8E4M3FN', 'f16'],
    ['i8', 'i32'],
    ['i16', 'i32'],
  ])('of %s', (element, sum) => {
    for (let trial = 0; trial < 5; trial++) {
      const kernel = [between(1, 3), between(2, 4)];
      const pad = kernel.flatMap((size) => [between(0, size - 1), between(0, size - 1)]);
      const input = type(
        [between(1, 2), between(3, 5), kernel[1] + 2 * between(2, 3) - pad[2] - pad[3] + 2, pick([1, 6, 21])],
        element,
      );
      const [settings, output] = [
        [sizes('kernel', ...kernel), sizes('stride', 1, 2), sizes('pad', ...pad)],
        `?x?x?x?x${element}`,
      ];
      expectKernel(program('max_pool2d', [input], trial % 2 ? [...settings, IGNORE] : settings, output));
      const operands = [input, zeroPoint(element), zeroPoint(element)];
      expectKernel(program('avg_pool2d', operands, [...settings, `acc_type = ${sum}`], output));
    }
  });

  test.each(['f32', 'f16', 'bf16', 'f64', 'f8E5M2', 'i8', 'i32', 'ui32', 'i1'])('along each axis of %s', (element) => {
    const names = element === 'i1' ? ['all', 'any'] : ['sum', 'product', 'max', 'min'];
    for (const [name, axis] of names.flatMap((each) => times(3, (place) => [each, place]))) {
      const shape = times(3, () => pick([1, 3, 6, 19]));
      const attributes = [`axis = ${axis} : i32`, ...(name[0] === 'm' && random() < 0.5 ? [IGNORE] : [])];
      const source = program(`reduce_${name}`, [type(shape, element)], attributes, type(shape.with(axis, 1), element));
      (/^b?f(16|32|64)/.test(element) ? expectKernel : expectSameRuns)(source);
    }
  });
});

describe('elementwise ops', () => {
  const FLOATS = ['f32', 'f16', 'bf16', 'f64', 'tf32', 'f8E4M3FN', 'f8E5M2FNUZ', 'f4E2M1FN', 'f8E8M0FNU', 'f8E5M3FNU'];
  const INTEGERS = ['i1', 'i5', 'i8', 'i16', 'i24', 'i32'];
  const words = (text) => text.split(' ');
  const MOODY = { moods: [MOODS.tame, MOODS.tiny, MOODS.wild] };

  /** `text` is what follows the op's name, with a capital for each type. */
  function arith(name, text, types, options = MOODY, count = 83) {
    const of = (letter) => `tensor<${count}x${types[letter] ?? 'i1'}>`;
    const results = [...(types.results ?? 'A')].map(of).join(', ');
    const names = types.results?.length > 1 ? '%r, %s' : '%r';
    const body = `${names} = ${name} ${text.replace(/\b[ABC]\b/g, of)}\nreturn ${names} : ${results}`;
    const parameters = `%a: ${of('A')}, %b: ${of(types.second ?? 'A')}, %c: ${of('C')}`;
    return expectSameRuns(`func.func @f(${parameters}) -> (${results}) {\n${body}\n}`, options);
  }

  test.each(FLOATS)('arith and math on %s', (A) => {
    const flag = () => pick(['', '', 'fastmath<nnan>', 'fastmath<ninf>']);
    let unaided = 0;
    for (const name of words('addf subf mulf divf remf maximumf minimumf maxnumf minnumf'))
      unaided += arith(`arith.${name}`, '%a, %b : A', { A }) + arith(`arith.${name}`, `%a, %b ${flag()} : A`, { A });
    for (const mode of ROUNDING_MODES) arith(`arith.${pick(words('addf mulf divf'))}`, `%a, %b ${mode} : A`, { A });
    for (const name of words('arith.negf arith.flush_denormals math.absf math.ceil math.trunc math.sqrt math.exp'))
      arith(name, `%a ${flag()} : A`, { A });
    for (const predicate of words('oeq ogt ole one ord ueq ult une uno'))
      arith('arith.cmpf', `${predicate}, %a, %b ${flag()} : A`, { A, results: 'C' });
    arith('arith.select', '%c, %a, %b : C, A', { A });
    for (const B of INTEGERS) {
      for (const name of words('fptosi fptoui')) arith(`arith.${name}`, '%a : A to B', { A, B, results: 'B' });
      for (const name of ['sitofp %b', 'uitofp %b', 'uitofp %b nneg'])
        arith(`arith.${name}`, ': B to A', { A, B, second: 'B' });
    }
    arith('arith.bitcast', '%a : A to B', { A, B: `i${findFormat(A).bits}`, results: 'B' });
    expect(unaided).toBeGreaterThan(8);
  });

  test.each(INTEGERS)('arith on %s', (A) => {
    const small = () => (format) => BigInt.asUintN(format.bits, BigInt(between(0, format.bits)));
    const options = { moods: [MOODS.tame, MOODS.wild, small] };
    const binary = (name, flags = '') => arith(`arith.${name}`, `%a, %b ${flags} : A`, { A }, options);
    for (const name of words('addi subi muli andi ori xori maxsi maxui minsi minui')) expect(binary(name)).toBe(3);
    for (const name of words('divui divsi ceildivui ceildivsi floordivsi remui remsi shli shrui shrsi')) binary(name);
    for (const name of words('addi subi muli shli'))
      for (const flag of ['nsw', 'nuw']) binary(name, `overflow<${flag}>`);
    for (const name of words('divui divsi shrui shrsi')) binary(name, 'exact');
    for (const predicate of words('eq ne slt sge ult ugt'))
      arith('arith.cmpi', `${predicate}, %a, %b : A`, { A, results: 'C' });
    for (const name of words('addui subui')) arith(`arith.${name}_extended`, '%a, %b : A, C', { A, results: 'AC' });
    for (const name of words('mulsi mului')) arith(`arith.${name}_extended`, '%a, %b : A', { A, results: 'AA' });
    arith('arith.select', '%c, %a, %b : C, A', { A });
    for (const B of ['i33', 'i48', 'i64']) {
      for (const name of ['extsi %a', 'extui %a', 'extui %a nneg'])
        arith(`arith.${name}`, ': A to B', { A, B, results: 'B' });
      for (const flag of ['', 'overflow<nsw>', 'overflow<nuw>'])
        arith('arith.trunci', `%b ${flag} : B to A`, { A, B, second: 'B' });
    }
  });

  test.each(SCALE_READINGS)('the scaling casts, read by %s', (scaleReading) => {
    for (const [A, B] of ['f32', 'bf16', 'f16'].flatMap((wide) =>
      ['f32', 'f8E8M0FNU', 'f8E4M3FN'].map((scale) => [wide, scale]),
    )) {
      const [C, options] = [pick(['f4E2M1FN', 'f8E4M3FN', 'f8E5M2']), { ...MOODY, scaleReading }];
      arith(
        'arith.scaling_truncf',
        `%a, %b ${pick(['', ...ROUNDING_MODES])} : A, B to C`,
        { A, B, C, second: 'B', results: 'C' },
        options,
      );
      arith('arith.scaling_extf', '%c, %b : C, B to A', { A, B, C, second: 'B' }, options);
    }
  });

  test.each(['f32', 'f16', 'bf16', 'f8E4M3FN', 'i8', 'ui8', 'i16', 'i32', 'ui32'])(
    'TOSA ops on %s, broadcast',
    (element) => {
      const isFloat = element.includes('f');
      const shape = [3, 5, 2, 7];
      const whole = type(shape, element);
      const part = (of = element) =>
        type(
          shape.map((size) => pick([1, size])),
          of,
        );
      const binary = isFloat ? 'pow' : 'bitwise_and bitwise_xor logical_left_shift logical_right_shift';
      for (const name of words(`add sub maximum minimum ${binary}`))
        expectSameRuns(program(name, [whole, part()], [], whole), MOODY);
      for (const name of words('equal greater greater_equal'))
        expectKernel(program(name, [part(), whole], [], type(shape, 'i1')), MOODY);
      for (const name of words(
        isFloat ? 'abs ceil floor reciprocal exp log rsqrt erf sigmoid tanh' : 'abs bitwise_not clz',
      ))
        expectKernel(program(name, [whole], [], whole), MOODY);
      expectKernel(program('select', [part('i1'), whole, part()], [], whole), MOODY);
      expectSameRuns(program('negate', [whole, zeroPoint(element), zeroPoint(element)], [], whole), MOODY);
      for (const shift of element === 'i32' ? [0, 1, 7, 16, 17, 31, 50, 63, 64] : [0])
        expectSameRuns(program('mul', [whole, part(), dense('1xi8', shift)], [], whole));
      for (const round of isFloat ? [] : [true, false])
        expectSameRuns(program('arithmetic_right_shift', [whole, part()], `round = ${round}`, whole));
      for (const mode of ['PROPAGATE', 'IGNORE']) {
        const nanMode = `nan_mode = #tosa.nan_mode<${mode}>`;
        expectKernel(program('maximum', [whole, part()], nanMode, whole), MOODY);
        for (const [min, max] of isFloat
          ? [
              ['0.0', '6.0'],
              ['-0.0', '0.0'],
              ['-1.0', '-0.0'],
              ['-2.0', '0.5'],
            ]
          : [[1, 9]])
          expectKernel(
            program(
              'clamp',
              [whole],
              [`min_val = ${min} : ${element}`, `max_val = ${max} : ${element}`, nanMode],
              whole,
            ),
            MOODY,
          );
      }
    },
  );

  test('a broadcast that chunks cut at every axis', () => {
    for (const shape of [
      [1, 13, 1, 1],
      [7, 1, 11, 1],
      [1, 13, 1, 9],
      [1, 1, 1, 1],
    ])
      expectKernel(program('add', ['7x13x11x9xf32', type(shape, 'f32')], [], '7x13x11x9xf32'), someMoods());
  });

  test('erf, where its estimate is nearest to a tie', () => {
    const spread = () => (format) => tameCode(format, pick([2 ** -9, 0.1, 1, 3]));
    expectSameRuns(program('erf', ['200000xf32'], [], '200000xf32'), { moods: [MOODS.tiny, spread] });
  });

  test.each(['i32 i8', 'i8 i32', 'i16 i16', 'i48 i16', 'i8 i8'].map(words))('rescale from %s to %s', (from, to) => {
    for (let trial = 0; trial < 12; trial++) {
      const [scale32, channels, isSound] = [from !== 'i48' && trial % 3 > 0, pick([1, 7]), trial % 4 > 0];
      const top = scale32 ? 2 ** 31 - 1 : 2 ** 15 - 1;
      const multiplier = dense(
        `${channels}x${scale32 ? 'i32' : 'i16'}`,
        ...times(channels, () => between(isSound ? top >> 1 : -top, top)),
      );
      const shift = dense(`${channels}xi8`, ...times(channels, () => (isSound ? between(12, 40) : between(-2, 66))));
      const mode = scale32 ? pick(['SINGLE_ROUND', 'DOUBLE_ROUND']) : 'SINGLE_ROUND';
      const flags = `scale32 = ${scale32}, per_channel = ${channels > 1}, input_unsigned = false, output_unsigned = false`;
      const operands = [`19x7x${from}`, multiplier, shift, zeroPoint(from), zeroPoint(to)];
      const source = program(
        'rescale',
        operands,
        [flags, `rounding_mode = #tosa.rounding_mode<${mode}>`],
        `19x7x${to}`,
      );
      (isSound ? expectKernel : expectSameRuns)(source, { moods: [MOODS.tame, MOODS.wild] });
    }
  });
});

describe('casts', () => {
  const POLICIES = ROUNDING_MODES.flatMap((mode) => [false, true].map((saturate) => ({ mode, saturate })));
  const NANS = [0x7f800001, 0x7fc00000, 0xffc00000, 0x7fa00000, 0x7f810000, 0x7fffffff, 0xffffffff];
  const f32Tensor = (codes) => ({ element: floatType(F32), shape: [codes.length], format: F32, codes });
  const f32Codes = (values) => new Uint32Array(Float32Array.from(values).buffer);
  const expectSameCast = (source, element, policy) =>
    expectSame(`${source.element.text} to ${element.text} ${JSON.stringify(policy)}`, (numerics) => [
      numerics.convert(source, element, policy),
    ]);

  test.each(FLOAT_FORMATS.filter((format) => format !== F64))('into $name, on and beside each tie', (format) => {
    const all = probesOf(format);
    const probes = all.length > 3000 ? [...times(3000, () => pick(all)), ...all.slice(-50), ...all.slice(0, 50)] : all;
    const f32 = f32Tensor(
      Uint32Array.from([...[...f32Codes(probes)].flatMap((code) => [code - 1, code, code + 1]), ...NANS]),
    );
    const codes = new BigUint64Array(Float64Array.from(probes).buffer);
    const f64 = { element: floatType(F64), shape: [codes.length], format: F64, codes };
    for (const policy of POLICIES) for (const source of [f32, f64]) expectSameCast(source, floatType(format), policy);
    expect(expectSameCast(f32Tensor(f32Codes([1, 1.5])), floatType(format))).toBe(1);
  });

  test.each(FLOAT_FORMATS)('from $name', (format) => {
    const source = tensorOf(
      floatType(format),
      [515],
      format.bits <= 8 ? (_, i) => BigInt(i % 2 ** format.bits) : MOODS.wild(),
    );
    for (const to of FLOAT_FORMATS)
      for (const policy of [POLICIES[0], pick(POLICIES)]) expectSameCast(source, floatType(to), policy);
    for (const to of [
      integerType(8),
      integerType(8, 'unsigned'),
      integerType(32),
      integerType(32, 'unsigned'),
      integerType(48),
    ])
      expectSameCast(source, to, POLICIES[1]);
  });

  test.each(MX_ELEMENT_FORMATS)('to blocks of $name at every magnitude, and back', (format) => {
    const probes = probesOf(format).filter((x) => Math.abs(x) < 2 * format.max);
    const top = times(290, () =>
      pick([format.max, format.max * 1.0625, (format.max * 7) / 6, (format.max * 15) / 14, 255 / 128, 0]),
    );
    const values = times(
      32 * 290,
      (i) => (i % 32 ? pick(probes) / pick([1, 64]) / (1 + ((i >> 5) % 3)) : top[i >> 5]) * 2 ** ((i >> 5) - 160),
    );
    const codes = f32Codes(values).map((code) => code + pick([0, 0, 1, code % 2 ** 31 > 0 ? -1 : 0]));
    for (let i = 0; i < codes.length; i += 997)
      codes[i] = pick([...NANS, 0x7f800000, 0xff800000, 0x80000001, 0x7f7fffff]);
    const element = format.kind === 'float' ? format.name : '!tosa.mxint8';
    const blocks = `${codes.length}x${blockScaled(element)}`;
    const drawn = () => (from, i) => BigInt(from === F32 ? codes[i] : codes[i] >>> 16);
    for (const wide of ['f32', 'bf16']) {
      expectKernel(program('cast', [`${codes.length}x${wide}`], [], blocks), { moods: [MOODS.tame, drawn] });
      expectKernel(program('cast', [`320x${blockScaled(element)}`], [], `320x${wide}`));
      const pair = [`2x160x${element}`, '2x5xf8E8M0FNU'];
      expectKernel(
        program('cast_from_block_scaled', pair, 'block_size = #tosa.block_size<BLOCK_SIZE_32>', `2x160x${wide}`),
      );
    }
  });
});

describe('moves', () => {
  test.each(['i8', 'bf16', 'f32', 'i64', blockScaled('f4E2M1FN')])('of %s', (element) => {
    const hasBlocks = element.includes('block');
    const [anyShape, wild] = [`?x?x?x${element}`, { moods: [MOODS.wild] }];
    for (let trial = 0; trial < 12; trial++) {
      const shape = [pick([1, 2, 5]), pick([1, 4, 37]), hasBlocks ? pick([32, 64]) : pick([1, 3, 6, 35])];
      const [input, axis] = [type(shape, element), between(0, hasBlocks ? 1 : 2)];
      const free = (make, last) => shape.map((size, i) => (hasBlocks && i === 2 ? last : make(size, i)));
      const perms = hasBlocks
        ? [1, 0, 2]
        : pick([
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
          ]);
      const start = free((size) => between(0, size - 1), 0);
      const sources = [
        program('transpose', [input], `perms = array<i32: ${perms.join(', ')}>`, anyShape),
        program('reverse', [input], `axis = ${axis} : i32`, input),
        program('slice', [input, start, free((size, i) => between(1, size - start[i]), 32)], [], anyShape),
        program('tile', [input, free(() => between(1, 3), 2)], [], anyShape),
        program('concat', [input, type(shape.with(axis, 2), element), input], `axis = ${axis} : i32`, anyShape),
        program('reshape', [input, [1, shape[0] * shape[1], shape[2]]], [], anyShape),
        program(
          'gather',
          [input, dense(`${shape[0]}x3xi32`, ...times(3 * shape[0], () => between(-1, shape[1])))],
          [],
          anyShape,
        ),
        program(
          'scatter',
          [
            input,
            dense(`${shape[0]}x1xi32`, ...times(shape[0], () => between(0, shape[1]))),
            type(shape.with(1, 1), element),
          ],
          [],
          input,
        ),
        ...(hasBlocks ? [] : [program('pad', [input, times(6, () => between(0, 2)), `1x${element}`], [], anyShape)]),
      ];
      for (const source of sources) expectSameRuns(source, wild);
    }
  });

  test('a reshape shares its storage', () => {
    const source = tensorOf(floatType(F32), [2, 3], MOODS.wild());
    expect(reshaped(new StoredNumerics(), { ...source, shape: [6] }, source).codes).toBe(source.codes);
  });
});

describe('a long op', () => {
  const element = floatType(F32);
  const filled = (length) => ({
    element,
    shape: [length],
    format: F32,
    codes: new Uint32Array(length).fill(0x3f800000),
  });
  const square = (numerics, size) =>
    contract(
      { numerics, semantics: { sums: 'index-order' } },
      {
        layout: { element, shape: [size, size] },
        accumulator: element,
        a: { tensor: filled(size * size) },
        b: { tensor: filled(size * size) },
        parallel: [
          { size, a: size, b: 0 },
          { size, a: 0, b: 1 },
        ],
        summed: [{ size, a: 1, b: size }],
      },
    );

  test('reports its progress, and can be cancelled by that', () => {
    const fractions = [];
    square(new StoredNumerics('declared', undefined, (fraction) => fractions.push(fraction)), 400);
    expect(fractions.length).toBeGreaterThan(8);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeGreaterThan(0.8);
    expect(fractions.at(-1)).toBeLessThanOrEqual(1);

    let stops = true;
    const numerics = new StoredNumerics('declared', undefined, (fraction) => {
      if (stops && fraction > 0.5) throw new Error('stopped');
    });
    expect(() => square(numerics, 400)).toThrow('stopped');
    stops = false;
    expect(new Set(square(numerics, 400).codes).size).toBe(1);
    expect(decode(F32, BigInt(square(numerics, 40).codes[0]))).toBe(40);
  });

  test('does not leave the memory at its peak', () => {
    const size = 2 ** 24;
    const loops = { parallel: [], summed: [{ size, a: 1, b: 0 }] };
    const reduction = { ...loops, source: filled(size), combination: Combination.Max, accumulator: element };
    const mapping = { layout: { element, shape: [] }, terms: size, formula: () => Formula.reduction(reduction) };
    expect(new StoredNumerics().map(mapping, expect.unreachable).codes[0]).toBe(0x3f800000);
    expect(withWorkspace(({ bytes }) => bytes.length)).toBeLessThan(2 ** 20);
  });
});

describe.each([
  'h100',
  'ada,promote=40',
  'v100,split=3',
  'b200',
  'custom,group=5,bits=33,round=nearest,split=2,promote=7',
  'custom,group=7,bits=10',
])('under %s', (sums) => {
  const func = (parameters, type, body) => `func.func @f(${parameters}) -> ${type} { ${body} return %y : ${type} }`;

  test.each(['f8E4M3FN f32', 'f8E5M2 f16', 'f16 f32', 'f16 f16', 'bf16 f32', 'tf32 f32'])(
    'a batch of products of %s adds to what is there',
    (types) => {
      const [element, total] = types.split(' ');
      const [rows, terms, columns] = [between(1, 5), between(30, 100), between(1, 9)];
      const [a, b, c] = [
        `2x${rows}x${terms}x${element}`,
        `2x${terms}x${columns}x${element}`,
        `2x${rows}x${columns}x${total}`,
      ].map((type) => `tensor<${type}>`);
      const source = func(
        `%a: ${a}, %b: ${b}, %c: ${c}`,
        c,
        `%y = linalg.batch_matmul ins(%a, %b : ${a}, ${b}) outs(%c : ${c}) -> ${c}`,
      );
      expectSameRuns(source, { sums });
    },
  );

  test('a padded convolution, and a block-scaled product', () => {
    const [x, w, zero, y] = ['1x5x4x6xf16', '7x3x3x6xf16', '1xf16', '1x3x4x7xf16'].map((type) => `tensor<${type}>`);
    const convolution = `%z = arith.constant dense<0.0> : ${zero}
      %y = tosa.conv2d %x, %w, %bias, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 1>} : (${x}, ${w}, ${zero}, ${zero}, ${zero}) -> ${y}`;
    expectSameRuns(func(`%x: ${x}, %w: ${w}, %bias: ${zero}`, y, convolution), { sums });
    const [data, scale, c] = ['1x5x64xf8E4M3FN', '1x5x2xf8E8M0FNU', '1x5x5xf32'].map((type) => `tensor<${type}>`);
    const product = `%y = tosa.matmul_t_block_scaled %a, %s, %b, %t {block_size = BLOCK_SIZE_32} : (${data}, ${scale}, ${data}, ${scale}) -> ${c}`;
    expectSameRuns(func(`%a: ${data}, %s: ${scale}, %b: ${data}, %t: ${scale}`, c, product), { sums });
  });
});
