// The named matmuls, convolutions and pools. A letter stands for a loop, as in einsum.
import { F32 } from '../../formats';
import {
  I32,
  affineConstant,
  affineDimension,
  enumAttribute,
  findAttribute,
  floatType,
  integerType,
  integersOf,
  pickedDimensions,
  tensorType,
} from '../../ir';
import type { AffineExpression, AffineMap, Operation, Type } from '../../ir';
import { attributeKind, firstFinding } from '../../opdef';
import type { AttributeSpec, Check, OpDefinition } from '../../opdef';
import type { BinaryFunction } from './builder';
import { CAST, defineNamedOp, printMaps } from './named';
import { INDEXING_MAPS, mapOfLetters, writtenMaps } from './syntax';
import type { BodyRecipe } from './syntax';

const FLOAT = floatType(F32);
const I8 = integerType(8);

/** With four inputs, the last two are the zero points of the first two. */
const multiplyAdd: BodyRecipe = (builder, elements, op) => {
  const total = elements.at(-1)!;
  const isUnsigned = enumAttribute(op, CAST.name) === 'cast_unsigned';
  const [a, b] = [0, 1].map((i) => {
    const factor = builder.cast(elements[i]!, total.type, isUnsigned);
    return elements.length > 3 ? builder.binary('sub', factor, builder.cast(elements[i + 2]!, total.type)) : factor;
  });
  return builder.binary('add', total, builder.binary('mul', a!, b!));
};

const CASTING = 'Each factor is first cast to the element type of outs, in which every product and sum is rounded.';
const ZERO_POINTS = 'Each factor is cast to the element type of outs, and its zero point is subtracted.';

const isQuantized = (name: string): boolean => /^quantized_|_q$/.test(name);

function withZeroPoints<Item>(name: string, [a, b, out]: readonly Item[], zeroPoint: Item): Item[] {
  return isQuantized(name) ? [a!, b!, zeroPoint, zeroPoint, out!] : [a!, b!, out!];
}

function sampleTypes(name: string, shapes: readonly (readonly number[])[]): Type[] {
  const elements = isQuantized(name) ? [I8, I8, I32] : [FLOAT, FLOAT, FLOAT];
  const types = shapes.map((shape, i): Type => tensorType(shape, elements[i]!));
  return withZeroPoints(name, types, I32);
}

const picksDistinctLoops: Check = (op) =>
  firstFinding(writtenMaps(op) ?? [], (map, i) => {
    const picked = pickedDimensions(map);
    if (picked && new Set(picked).size === picked.length) return undefined;
    return `needs indexing maps that only pick loops, each at most once, but map ${i} does not; use linalg.generic`;
  });

type Matmul = readonly [
  name: string,
  meaning: string,
  loops: string,
  /** The loops of the left factor, the right one and the result. */
  operands: string,
  maps?: 'optional' | 'required',
];

const MATMULS: readonly Matmul[] = [
  ['dot', 'the dot product of two vectors', 'k', 'k,k,'],
  ['matvec', 'a matrix times a vector', 'mk', 'mk,k,m'],
  ['vecmat', 'a vector times a matrix', 'nk', 'k,kn,n'],
  ['matmul', 'the product of two matrices', 'mnk', 'mk,kn,mn', 'optional'],
  ['contract', 'the products of two tensors, summed over the loops that outs lacks', 'mnk', 'mk,nk,mn', 'required'],
  ['batch_matvec', 'a matrix times a vector, for each batch', 'bmk', 'bmk,bk,bm'],
  ['batch_vecmat', 'a vector times a matrix, for each batch', 'bnk', 'bk,bkn,bn'],
  ['batch_matmul', 'the product of two matrices, for each batch', 'bmnk', 'bmk,bkn,bmn', 'optional'],
  ['batch_reduce_matmul', 'the matrix products of all batches', 'bmnk', 'bmk,bkn,mn', 'optional'],
  ['mmt4d', 'a tiled matrix times the transpose of another', 'MNKmnk', 'MKmk,NKnk,MNmn'],
  ['batch_mmt4d', 'a tiled matrix times the transpose of another, for each batch', 'bMNKmnk', 'bMKmk,bNKnk,bMNmn'],
  ['quantized_matmul', 'the product of two matrices with zero points', 'mnk', 'mk,kn,mn'],
  ['quantized_batch_matmul', 'the product of two matrices with zero points, for each batch', 'bmnk', 'bmk,bkn,bmn'],
];

const SAMPLE_SIZES: Readonly<Record<string, number>> = { n: 3, k: 4 };

function matmulOp([name, meaning, loops, operands, written]: Matmul): OpDefinition {
  const letters = operands.split(',');
  const usual = withZeroPoints(name, letters, '').map((picked) => mapOfLetters(loops, picked));
  const shapes = letters.map((picked) => picked.split('').map((letter) => SAMPLE_SIZES[letter] ?? 2));
  const isRequired = written === 'required';
  const clause = 'indexing_maps = $indexing_maps';
  const transposing = written === 'optional' ? ' Its indexing_maps may transpose or broadcast a factor.' : '';
  return defineNamedOp({
    name,
    summary: `Adds to outs ${meaning}. ${isQuantized(name) ? ZERO_POINTS : CASTING}${transposing}`,
    inputCount: usual.length - 1,
    attributes: written ? [isRequired ? INDEXING_MAPS : { ...INDEXING_MAPS, optional: true }, CAST] : [],
    clauses: written && (isRequired ? clause : `{${clause}}`),
    checks: written ? [picksDistinctLoops] : [],
    maps: (op) => (written && writtenMaps(op)) ?? usual,
    body: multiplyAdd,
    sample: { types: sampleTypes(name, shapes), attributes: isRequired ? `indexing_maps = ${printMaps(usual)}` : '' },
  });
}

/** A spatial letter stands for a position of the result, and its capital for a position in the window. */
const SPATIAL = /[dhw]/g;

interface Layouts {
  readonly input: string;
  readonly window: string;
  readonly output: string;
}

const stepsKind = attributeKind(
  'integers such as dense<2> : tensor<2xi64>',
  (given) => given.kind === 'elements' && integersOf(given) !== undefined,
);
const STEPS: readonly AttributeSpec[] = ['strides', 'dilations'].map((name) => ({
  name,
  kind: stepsKind,
  optional: true,
}));

function stepsOf(op: Operation, name: string): number[] | undefined {
  const given = findAttribute(op, name, 'elements');
  return given && integersOf(given)?.map(Number);
}

function windowMaps(op: Operation, { input, window, output }: Layouts): AffineMap[] {
  const taps = window.replace(SPATIAL, (letter) => letter.toUpperCase());
  // The window's own order is that of the sum.
  const loops = [...new Set(output + taps)].join('');
  const spatial: string[] = input.match(SPATIAL)!;
  const scaled = (letter: string, factor = 1): AffineExpression => {
    const left = affineDimension(loops.indexOf(letter));
    return factor === 1 ? left : { kind: 'mul', left, right: affineConstant(factor) };
  };
  const [strides, dilations] = STEPS.map(({ name }) => stepsOf(op, name));
  const results = input.split('').map((letter): AffineExpression => {
    const axis = spatial.indexOf(letter);
    if (axis < 0) return scaled(letter);
    return {
      kind: 'add',
      left: scaled(letter, strides?.[axis]),
      right: scaled(letter.toUpperCase(), dilations?.[axis]),
    };
  });
  return [{ dimensions: loops.length, symbols: 0, results }, mapOfLetters(loops, taps), mapOfLetters(loops, output)];
}

function windowOp(name: string, summary: string, layouts: Layouts, body: BodyRecipe): OpDefinition {
  const rank = layouts.input.match(SPATIAL)!.length;
  const hasStepForEachAxis: Check = (op) =>
    firstFinding(STEPS, ({ name: steps }) => {
      const { length } = stepsOf(op, steps) ?? { length: rank };
      return length === rank ? undefined : `needs ${rank} ${steps}, one for each axis of its window, but has ${length}`;
    });
  const shapeOf = (letters: string, spatial: number): number[] =>
    letters.split('').map((letter) => (letter.match(SPATIAL) ? spatial : letter === 'n' ? 1 : 2));
  const shapes = [shapeOf(layouts.input, 4), shapeOf(layouts.window, 2), shapeOf(layouts.output, 3)];
  return defineNamedOp({
    name,
    summary,
    inputCount: isQuantized(name) ? 4 : 2,
    attributes: STEPS,
    checks: [hasStepForEachAxis],
    maps(op) {
      const maps = windowMaps(op, layouts);
      return withZeroPoints(name, maps, { ...maps[0]!, results: [] });
    },
    body,
    sample: { types: sampleTypes(name, shapes) },
  });
}

/** Each name gives the layouts of the input and of the filter. */
const CONVOLUTIONS = `
  conv_1d conv_1d_ncw_fcw conv_1d_nwc_wcf
  conv_2d conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q
  conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q
  conv_3d conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q
  depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm
  depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q
  depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q
  depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm`;

function convolutionOp(name: string): OpDefinition {
  const [, rank, written, writtenWindow] = /(\d)d(?:_([a-z]+)_([a-z]+))?/.exec(name)!;
  const input = written ?? 'dhw'.slice(-Number(rank));
  const window = writtenWindow ?? input;
  const output = window.includes('f') ? input.replace('c', 'f') : window.includes('m') ? `${input}m` : input;
  const [a, b, c] = [input, window, output].map((layout) => layout.toUpperCase());
  const kind = name.startsWith('depthwise') ? 'depthwise convolution' : 'convolution';
  const meaning = `Adds to outs (${c}) the ${kind} of an input (${a}) with a filter (${b}), without padding.`;
  const summary = `${meaning} ${isQuantized(name) ? ZERO_POINTS : CASTING}`;
  return windowOp(name, summary, { input, window, output }, multiplyAdd);
}

const POOLINGS: Readonly<Record<string, readonly [BinaryFunction, meaning: string]>> = {
  sum: ['add', 'The sum'],
  max: ['max_signed', 'The largest'],
  min: ['min_signed', 'The smallest'],
  max_unsigned: ['max_unsigned', 'The largest, with integers read as unsigned,'],
  min_unsigned: ['min_unsigned', 'The smallest, with integers read as unsigned,'],
};

const POOLINGS_BY_LAYOUT = {
  nwc: Object.keys(POOLINGS),
  nhwc: Object.keys(POOLINGS),
  ndhwc: ['sum', 'max', 'min'],
  ncw: ['sum', 'max'],
  nchw: ['sum', 'max'],
};

function poolingOp(layout: string, kind: string): OpDefinition {
  const [combine, meaning] = POOLINGS[kind]!;
  return windowOp(
    `pooling_${layout}_${kind}`,
    `${meaning} of outs and each window of an input (${layout.toUpperCase()}). The second operand only gives the window its shape.`,
    { input: layout, window: layout.match(SPATIAL)!.join(''), output: layout },
    (builder, [x, , total]) =>
      builder.binary(combine, total!, builder.cast(x!, total!.type, kind.endsWith('unsigned'))),
  );
}

export const CONTRACTION_OPS: readonly OpDefinition[] = [
  ...MATMULS.map(matmulOp),
  ...CONVOLUTIONS.trim().split(/\s+/).map(convolutionOp),
  ...Object.entries(POOLINGS_BY_LAYOUT).flatMap(([layout, kinds]) => kinds.map((kind) => poolingOp(layout, kind))),
];
