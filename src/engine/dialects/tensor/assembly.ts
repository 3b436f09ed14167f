// The ops that put a larger tensor together: from others, with a border, or from a body that gives each element.
import {
  DYNAMIC,
  INDEX,
  arrayAttribute,
  capturedValues,
  constantOf,
  elementOf,
  integerAttribute,
  resultType,
  shapeOf,
} from '../../ir';
import type { Shape } from '../../ir';
import {
  AS_FOR_FLOATS,
  anyRankedTensor,
  defineRunOp,
  defineYieldOp,
  indexOperands,
  integerKind,
  readMixedList,
  regionTakes,
  regionYields,
  runnableElements,
  sizesAttribute,
  suggestValue,
  unitKind,
  yieldedValues,
} from '../../opdef';
import type { Check, Evaluation } from '../../opdef';
import { EvaluationError, StoredNumerics, assemble, indexOf, stridesOf } from '../../tensor';
import type { Box, Tensor } from '../../tensor';
import { runOnIndices } from '../linalg/structured';
import {
  DYNAMIC_SIZES,
  oneSizePerDynamicDimension,
  printShape,
  resultHasShape,
  sameElementType,
  shapeNamed,
  shapeWithSizes,
  sumOfSizes,
} from './shared';

const YIELD = 'tensor.yield';
const RESULT = [{ name: 'result', type: anyRankedTensor }];

/** A box that places all of a source in a result of `shape`, from `corner` on. */
const placed = (source: number, part: Shape, shape: Shape, corner: readonly number[]): Box => ({
  source,
  shape: part,
  strides: stridesOf(part),
  target: { strides: stridesOf(shape), offset: indexOf(shape, corner) },
});

/** Undefined if the shapes differ on another axis. */
function joinedShape(shapes: readonly Shape[], dim: number): Shape | undefined {
  const joined = shapes[0]!.map((_, axis) => {
    const sizes = shapes.map((shape) => shape[axis]!);
    const [known = DYNAMIC, other] = new Set(sizes.filter((size) => size !== DYNAMIC));
    return axis === dim ? sumOfSizes(sizes) : other === undefined ? known : NaN;
  });
  return joined.includes(NaN) || shapes.some(({ length }) => length !== joined.length) ? undefined : joined;
}

const cannotJoin = (shapes: readonly Shape[], dim: number): string =>
  `cannot join ${shapes.map(printShape).join(' and ')} along axis ${dim}`;

const inputsJoin: Check = (op) => {
  const [shapes, dim] = [op.operands.map(({ type }) => shapeOf(type)!), integerAttribute(op, 'dim')];
  if (shapes.length === 0) return 'needs at least one input';
  const joined = dim >= 0 && dim < shapes[0]!.length ? joinedShape(shapes, dim) : undefined;
  return joined ? resultHasShape(op, joined) : cannotJoin(shapes, dim);
};

const concatOp = defineRunOp({
  name: 'tensor.concat',
  summary: 'Joins tensors end to end along one axis. On every other axis their sizes must agree.',
  operands: [{ name: 'inputs', type: anyRankedTensor, variadic: true }],
  results: RESULT,
  attributes: [{ name: 'dim', kind: integerKind(64) }],
  format: 'dim($dim) $inputs attr-dict : (type($inputs)) -> type($result)',
  checks: [sameElementType('inputs', 'result'), inputsJoin],
  evaluate({ op, operands, numerics, result }) {
    const [shapes, dim] = [operands.map(({ shape }) => shape), integerAttribute(op, 'dim')];
    const shape = joinedShape(shapes, dim);
    if (!shape) throw new EvaluationError(`it ${cannotJoin(shapes, dim)}`);
    const corner = shape.map(() => 0);
    const boxes = shapes.map((part, source) => {
      const box = placed(source, part, shape, corner);
      corner[dim]! += part[dim]!;
      return box;
    });
    return [assemble(numerics, result(shape), operands, boxes)];
  },
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => ({
    operands: [`tensor<1x2x${element}>`, `tensor<2x2x${element}>`],
    attributes: 'dim = 0 : i64',
    results: [`tensor<3x2x${element}>`],
  }),
});

const takesIndices: Check = (op) =>
  regionTakes(
    op,
    0,
    shapeNamed(op, 'result').map(() => INDEX),
  );
const yieldsElement: Check = (op) => regionYields(op, 0, YIELD, [elementOf(resultType(op))]);

/** What the body yields, if that is a value from outside or a constant, and so the same for every element. */
function uniformValue({ op, operands }: Evaluation): Tensor | undefined {
  const value = yieldedValues(op.regions[0])[0]!;
  const position = capturedValues(op.regions[0]!).indexOf(value);
  if (position >= 0) return operands[op.operands.length + position];
  const constant = constantOf(value);
  return constant && new StoredNumerics().constant(runnableElements(constant));
}

const paddedShape = (shape: Shape, low: readonly number[], high: readonly number[]): Shape =>
  shape.map((size, axis) => sumOfSizes([low[axis]!, size, high[axis]!]));

const paddingFits: Check = (op) => {
  const [shape, low, high] = [
    shapeNamed(op, 'source'),
    arrayAttribute(op, 'static_low'),
    arrayAttribute(op, 'static_high'),
  ];
  if (low.length === shape.length && high.length === shape.length)
    return resultHasShape(op, paddedShape(shape, low, high));
  return `needs ${shape.length} amounts in low and in high: one for each axis`;
};

function pad(evaluation: Evaluation): Tensor[] {
  const { numerics, operand, result } = evaluation;
  const source = operand(0);
  const [low, high] = [
    readMixedList(evaluation, 'low', 'static_low'),
    readMixedList(evaluation, 'high', 'static_high'),
  ];
  if ([...low, ...high].some((amount) => amount < 0))
    throw new EvaluationError(`it pads by [${low.join(', ')}] and [${high.join(', ')}], but no amount may be negative`);
  const shape = paddedShape(source.shape, low, high);
  const layout = result(shape);
  const value = uniformValue(evaluation);
  const border = { source: 1, shape, strides: value ? shape.map(() => 0) : stridesOf(shape) };
  return [
    assemble(
      numerics,
      layout,
      [source, value ?? runOnIndices(evaluation, layout)],
      [border, placed(0, source.shape, shape, low)],
    ),
  ];
}

const padOp = defineRunOp({
  name: 'tensor.pad',
  summary: 'Adds elements before (low) and after (high) each axis. Its body gives their value, from their indices.',
  operands: [
    { name: 'source', type: anyRankedTensor },
    ...['low', 'high'].map((name) => ({ ...indexOperands(name), suggest: suggestValue(1) })),
  ],
  results: RESULT,
  attributes: [
    sizesAttribute('static_low'),
    sizesAttribute('static_high'),
    { name: 'nofold', kind: unitKind('nofold'), optional: true },
  ],
  regions: [{ name: 'region' }],
  format:
    '$source {$nofold} low[mixed($low, $static_low)] high[mixed($high, $static_high)] $region attr-dict : type($source) to type($result)',
  checks: [sameElementType('source', 'result'), paddingFits, takesIndices],
  checksAfterRegions: [yieldsElement],
  evaluate: pad,
  onReals: AS_FOR_FLOATS,
  sample: () => ({
    operands: ['tensor<2x3xf32>'],
    attributes:
      'operandSegmentSizes = array<i32: 1, 0, 0>, static_high = array<i64: 0, 2>, static_low = array<i64: 1, 0>',
    regions: `({
  ^bb0(%i: index, %j: index):
    %zero = "arith.constant"() <{value = 0.0 : f32}> : () -> f32
    "tensor.yield"(%zero) : (f32) -> ()
  })`,
    results: ['tensor<3x5xf32>'],
  }),
});

const generateOp = defineRunOp({
  name: 'tensor.generate',
  summary: 'A tensor whose body gives each element from its indices.',
  operands: [DYNAMIC_SIZES],
  results: RESULT,
  regions: [{ name: 'body' }],
  format: '$dynamicSizes $body attr-dict : type($result)',
  checks: [oneSizePerDynamicDimension, takesIndices],
  checksAfterRegions: [yieldsElement],
  evaluate: (evaluation) => [runOnIndices(evaluation, evaluation.result(shapeWithSizes(evaluation)))],
  sample: () => ({
    operands: [],
    regions: `({
  ^bb0(%i: index, %j: index):
    %sum = "arith.addi"(%i, %j) : (index, index) -> index
    "tensor.yield"(%sum) : (index) -> ()
  })`,
    results: ['tensor<2x3xindex>'],
  }),
});

const yieldOp = defineYieldOp(YIELD, 'Ends the body of tensor.generate or tensor.pad, and gives one element.', [
  'tensor.generate',
  'tensor.pad',
]);

export const ASSEMBLY_OPS = [concatOp, padOp, generateOp, yieldOp];
