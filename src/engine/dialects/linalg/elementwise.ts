// The named ops in which each point writes an element of its own: fills, copies and elementwise functions.
import { F32, F64 } from '../../formats';
import { I1, I32, enumAttribute, floatType, identityMap, projectionMap, tensorType } from '../../ir';
import type { AffineMap, Operation, Type } from '../../ir';
import { plainEnumKind } from '../../opdef';
import type { Accuracy, OpDefinition } from '../../opdef';
import { BINARY_FUNCTIONS } from './builder';
import { CAST, defineNamedOp } from './named';
import { rankOf } from './structured';
import { INDEXING_MAPS, writtenMaps } from './syntax';
import type { BodyRecipe } from './syntax';

const [FLOAT, DOUBLE] = [floatType(F32), floatType(F64)];
const matrixOf = (element: Type): Type => tensorType([2, 3], element);

/** A scalar input is the same at every point. */
function identityMaps({ operands }: Operation): AffineMap[] {
  const rank = rankOf(operands.at(-1)!.type);
  return operands.map(({ type }) => (rankOf(type) === 0 ? projectionMap(rank, []) : identityMap(rank)));
}

interface ElementFunction {
  readonly inputCount: number;
  readonly body: BodyRecipe;
}

const unary = (name: string): ElementFunction => ({
  inputCount: 1,
  body: (builder, [x]) => builder.op(name, [x!], x!.type),
});

/** By the names that `linalg.elementwise` has for them. */
const FUNCTIONS = new Map<string, ElementFunction>([
  ...['exp', 'log', 'ceil', 'floor', 'round', 'sqrt', 'rsqrt', 'tanh', 'erf'].map(
    (name) => [name, unary(`math.${name}`)] as const,
  ),
  ['abs', unary('math.absf')],
  ['negf', unary('arith.negf')],
  ['square', { inputCount: 1, body: (builder, [x]) => builder.op('arith.mulf', [x!, x!], x!.type) }],
  [
    'reciprocal',
    { inputCount: 1, body: (builder, [x]) => builder.op('arith.divf', [builder.constant(1, x!.type), x!], x!.type) },
  ],
  ...BINARY_FUNCTIONS.map((name): [string, ElementFunction] => [
    name,
    { inputCount: 2, body: (builder, [a, b]) => builder.binary(name, a!, b!) },
  ]),
  ['select', { inputCount: 3, body: (builder, [c, a, b]) => builder.op('arith.select', [c!, a!, b!], a!.type) }],
]);

const NAMED: readonly (readonly [name: string, meaning: string, accuracy?: Accuracy])[] = [
  ['abs', 'The magnitude of each float'],
  ['ceil', 'The nearest whole number at or above each float'],
  ['floor', 'The nearest whole number at or below each float'],
  ['round', 'The nearest whole number to each float, with ties away from zero'],
  ['negf', 'Each float with its sign flipped'],
  ['square', 'The square of each float'],
  ['sqrt', 'The square root of each float'],
  ['reciprocal', 'One divided by each float'],
  ['rsqrt', 'One divided by the square root of each float', 'within-one-ulp'],
  ['exp', 'e raised to each float', 'within-one-ulp'],
  ['log', 'The natural logarithm of each float', 'within-one-ulp'],
  ['tanh', 'The hyperbolic tangent of each float', 'within-one-ulp'],
  ['erf', 'The error function of each float', 'within-one-ulp'],
  ['powf', 'Each float of the first input raised to that of the second', 'within-one-ulp'],
  ['add', 'The sum of each pair of elements'],
  ['sub', 'The difference of each pair of elements'],
  ['mul', 'The product of each pair of elements'],
  ['div', 'The quotient of each pair of elements, with integers read as signed'],
  ['div_unsigned', 'The quotient of each pair of integers, read as unsigned'],
  ['max', 'The larger of each pair of elements, or NaN if either is NaN'],
  ['min', 'The smaller of each pair of elements, or NaN if either is NaN'],
  ['select', 'Each element of the second input where the first is true, and else of the third'],
];

const SHAPE_ALONE = 'The outs operand only gives the result its type.';

function namedFunction([name, meaning, accuracy = 'exact']: (typeof NAMED)[number]): OpDefinition {
  const { inputCount, body } = FUNCTIONS.get(name) ?? FUNCTIONS.get(`${name}_signed`)!;
  const types = Array<Type>(inputCount + 1).fill(matrixOf(name === 'div_unsigned' ? I32 : FLOAT));
  return defineNamedOp({
    name,
    summary: `${meaning}. ${SHAPE_ALONE}`,
    accuracy,
    inputCount,
    maps: identityMaps,
    body,
    sample: { types: name === 'select' ? types.with(0, matrixOf(I1)) : types },
  });
}

/** The verifier refuses any other kind, so which body that gets does not matter. */
const functionOf = (op: Operation): ElementFunction =>
  FUNCTIONS.get(enumAttribute(op, 'kind') ?? '') ?? FUNCTIONS.get('add')!;

const elementwise = defineNamedOp({
  name: 'elementwise',
  summary: `Applies the function that its kind names to each element. Its indexing_maps may transpose or broadcast an input. ${SHAPE_ALONE}`,
  attributes: [
    { name: 'kind', kind: plainEnumKind('linalg.elementwise_kind', [...FUNCTIONS.keys()]) },
    { ...INDEXING_MAPS, optional: true },
  ],
  clauses: '@kind {indexing_maps = $indexing_maps}',
  directives: {
    kind: {
      spells: ['kind'],
      parse(parser) {
        parser.expect('kind');
        parser.expect('=');
        parser.setAttribute('kind', parser.attribute());
      },
      print: (printer, op) => printer.write(` kind=${printer.attribute(op.attributes.get('kind')!)}`),
    },
  },
  inputCount: (op) => functionOf(op).inputCount,
  maps: (op) => writtenMaps(op) ?? identityMaps(op),
  body: (builder, elements, op) => functionOf(op).body(builder, elements, op),
  sample: { types: [FLOAT, FLOAT, FLOAT].map(matrixOf), attributes: 'kind = #linalg.elementwise_kind<add>' },
});

const castToOutput: BodyRecipe = (builder, [x, out], op) =>
  builder.cast(x!, out!.type, enumAttribute(op, CAST.name) === 'cast_unsigned');

const fill = defineNamedOp({
  name: 'fill',
  summary: `A tensor with one value in every element. ${SHAPE_ALONE}`,
  accuracy: 'exact',
  inputCount: 1,
  checks: [(op) => (rankOf(op.operands[0]!.type) === 0 ? undefined : 'needs a scalar in ins(...)')],
  maps: identityMaps,
  body: castToOutput,
  sample: { types: [FLOAT, matrixOf(FLOAT)] },
});

const copy = defineNamedOp({
  name: 'copy',
  summary: 'Copies a tensor, and casts each element to the type of outs.',
  accuracy: 'exact',
  attributes: [CAST],
  inputCount: 1,
  maps: identityMaps,
  body: castToOutput,
  sample: { types: [FLOAT, FLOAT].map(matrixOf) },
});

const [MULTIPLIER, INCREMENT] = [1103515245, 12345];
/** A little under 2^-32, as MLIR has it. */
const UNIT = 2.3283064e-10;

const randomNumber: BodyRecipe = (builder, [min, max, seed, out]) => {
  const scramble = (state: typeof seed, loop: number): typeof seed => {
    const sum = builder.binary('add', builder.cast(builder.index(loop), I32), state!);
    const product = builder.binary('mul', sum, builder.constant(MULTIPLIER, I32));
    return builder.binary('add', product, builder.constant(INCREMENT, I32));
  };
  const bits = builder.cast([0, 1].reduce(scramble, seed)!, DOUBLE);
  const steps = builder.binary('add', builder.constant(2 ** 31 - 1, DOUBLE), bits);
  const step = builder.binary('mul', builder.binary('sub', max!, min!), builder.constant(UNIT, DOUBLE));
  return builder.cast(builder.binary('add', builder.binary('mul', steps, step), min!), out!.type);
};

const fillRandom = defineNamedOp({
  name: 'fill_rng_2d',
  summary:
    'A matrix of pseudo-random numbers between a least and a greatest, which follow from a seed and the indices.',
  inputCount: 3,
  maps: () => [[], [], [], [0, 1]].map((loops) => projectionMap(2, loops)),
  body: randomNumber,
  sample: { types: [DOUBLE, DOUBLE, I32, matrixOf(FLOAT)] },
});

export const ELEMENTWISE_OPS: readonly OpDefinition[] = [
  fill,
  fillRandom,
  copy,
  elementwise,
  ...NAMED.map(namedFunction),
];
