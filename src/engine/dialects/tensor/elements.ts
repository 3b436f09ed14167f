// The ops that read or write single elements, or make a tensor from them or from nothing.
import { elementCount, elementOf, isStatic, resultType, shapeOf } from '../../ir';
import type { Shape } from '../../ir';
import {
  AS_FOR_FLOATS,
  anyRankedTensor,
  anyType,
  constraint,
  defineRunOp,
  indexOperands,
  readIndices,
  suggestZero,
  tensorsNamed,
  valuesNamed,
  wrongKindOfType,
} from '../../opdef';
import type { Check, Directive } from '../../opdef';
import { EvaluationError, indexOf, overwrite, unspecifiedBecause, viewOf } from '../../tensor';
import { DYNAMIC_SIZES, oneSizePerDynamicDimension, printShape, shapeNamed, shapeWithSizes } from './shared';

const EMPTY = unspecifiedBecause('tensor.empty leaves its elements unspecified');
const OUT_OF_BOUNDS = unspecifiedBecause('tensor.extract reads outside its tensor');

/** Refuses any other type in upstream's words. */
const rankedResult: Directive = {
  parse(parser, form) {
    const span = parser.here();
    const type = parser.type();
    if (!anyRankedTensor.accepts(type, parser.rules)) parser.fail(wrongKindOfType('tensor', type), span);
    form.types.set('result', [type]);
  },
  print: (printer, op) => printer.write(` ${resultType(op).text}`),
};

const RESULT = [{ name: 'result', type: anyRankedTensor }];

const emptyOp = defineRunOp({
  name: 'tensor.empty',
  summary:
    'A tensor of a given shape whose elements are unspecified. Narrowcast stores zeros, and marks them and all that follows from them as undefined.',
  operands: [DYNAMIC_SIZES],
  results: RESULT,
  format: '($dynamicSizes) attr-dict : @rankedResult',
  directives: { rankedResult },
  checks: [oneSizePerDynamicDimension],
  evaluate: (evaluation) => [evaluation.numerics.unspecified(evaluation.result(shapeWithSizes(evaluation)), EMPTY)],
  sample: () => ({ operands: [], results: ['tensor<2x3xf32>'] }),
});

const splatOp = defineRunOp({
  name: 'tensor.splat',
  summary: 'A tensor whose elements are all one value.',
  operands: [{ name: 'input', type: anyType }, DYNAMIC_SIZES],
  results: RESULT,
  format: '$input{[$dynamicSizes]} attr-dict : type($result)',
  implied: { input: (typeOf) => elementOf(typeOf('result')) },
  checks: [oneSizePerDynamicDimension],
  evaluate(evaluation) {
    const { numerics, operand, result } = evaluation;
    const shape = shapeWithSizes(evaluation);
    return [viewOf(numerics, result(shape), operand(0), { shape, strides: shape.map(() => 0) })];
  },
  passesOn: 'rearrangement',
  sample: ([element = 'f32']) => ({ operands: [element], results: [`tensor<2x3x${element}>`] }),
});

const staticTensor = constraint('a tensor of static shape', (type) => type.kind === 'tensor' && isStatic(type.shape));

const fromElementsOp = defineRunOp({
  name: 'tensor.from_elements',
  summary: 'A tensor made of its operands, in row-major order.',
  operands: [{ name: 'elements', type: anyType, variadic: true }],
  results: [{ name: 'result', type: staticTensor }],
  format: '$elements attr-dict : type($result)',
  implied: { elements: (typeOf) => elementOf(typeOf('result')) },
  checks: [
    (op) => {
      const wanted = elementCount(shapeNamed(op, 'result'));
      return wanted === op.operands.length ? undefined : `has ${op.operands.length} operands for ${wanted} elements`;
    },
  ],
  evaluate: ({ op, numerics, operands, result }) => [
    numerics.move(result(shapeOf(resultType(op))!), operands, (index) => index),
  ],
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => ({ operands: [element, element], results: [`tensor<2x${element}>`] }),
});

const INDICES = { ...indexOperands('indices'), suggest: suggestZero };

const oneIndexPerAxis =
  (name: string): Check =>
  (op) => {
    const [rank, { length }] = [shapeNamed(op, name).length, valuesNamed(op, 'indices')];
    return rank === length ? undefined : `has ${length} indices for a tensor of rank ${rank}`;
  };

const isWithin = (shape: Shape, indices: readonly number[]): boolean =>
  indices.every((index, axis) => index >= 0 && index < shape[axis]!);

const SAMPLE_INDICES = [1, 2].map((constant) => ({ type: 'index', constant }));

const extractOp = defineRunOp({
  name: 'tensor.extract',
  summary: 'One element of a tensor. Outside the tensor, the result is undefined.',
  operands: [{ name: 'tensor', type: anyRankedTensor }, INDICES],
  results: [{ name: 'result', type: anyType }],
  format: '$tensor[$indices] attr-dict : type($tensor)',
  implied: { result: (typeOf) => elementOf(typeOf('tensor')) },
  checks: [oneIndexPerAxis('tensor')],
  evaluate(evaluation) {
    const { numerics, operand, result } = evaluation;
    const [tensor, layout] = [operand(0), result([])];
    if (elementCount(tensor.shape) === 0) return [numerics.unspecified(layout, OUT_OF_BOUNDS)];
    const readers = tensorsNamed(evaluation, 'indices').map((index) => numerics.reals(index));
    const locate = (): number => {
      const indices = readers.map((read) => read(0));
      if (isWithin(tensor.shape, indices)) return indexOf(tensor.shape, indices);
      numerics.markUndefined(OUT_OF_BOUNDS);
      return 0;
    };
    return [numerics.move(layout, [tensor], locate)];
  },
  passesOn: 'rearrangement',
  sample: ([element = 'f32']) => ({ operands: [`tensor<2x3x${element}>`, ...SAMPLE_INDICES], results: [element] }),
});

const insertOp = defineRunOp({
  name: 'tensor.insert',
  summary: 'A copy of a tensor with one element replaced.',
  operands: [{ name: 'scalar', type: anyType }, { name: 'dest', type: anyRankedTensor }, INDICES],
  results: RESULT,
  format: '$scalar into $dest[$indices] attr-dict : type($dest)',
  implied: { scalar: (typeOf) => elementOf(typeOf('dest')), result: 'dest' },
  checks: [oneIndexPerAxis('dest')],
  evaluate(evaluation) {
    const [dest, indices] = [evaluation.operand(1), readIndices(evaluation, 'indices')];
    if (!isWithin(dest.shape, indices))
      throw new EvaluationError(`it writes at [${indices.join(', ')}], outside the shape ${printShape(dest.shape)}`);
    const target = { strides: [], offset: indexOf(dest.shape, indices) };
    return [overwrite(evaluation, dest, evaluation.operand(0), { shape: [], strides: [], target })];
  },
  updates: 1,
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => ({
    operands: [element, `tensor<2x3x${element}>`, ...SAMPLE_INDICES],
    results: [`tensor<2x3x${element}>`],
  }),
});

export const ELEMENT_OPS = [emptyOp, splatOp, fromElementsOp, extractOp, insertOp];
