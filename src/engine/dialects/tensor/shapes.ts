// The ops that ask for a tensor's shape, or give the same elements another shape or type.
import {
  DYNAMIC,
  arrayAttribute,
  compatibleShapes,
  elementCount,
  elementOf,
  formatOf,
  isStatic,
  operandType,
  quoted,
  requireAttribute,
  resultType,
  sameType,
  shapeOf,
} from '../../ir';
import type { Operation, Shape } from '../../ir';
import {
  AS_FOR_FLOATS,
  anyIndex,
  anyRankedTensor,
  arrayKind,
  constraint,
  defineOp,
  defineRunOp,
  indexOperands,
  integerKind,
  readMixedList,
  requireDefined,
  sizesAttribute,
  suggestZero,
} from '../../opdef';
import type { Check, Evaluation, Finding } from '../../opdef';
import { EvaluationError, Formula, checkedCount, reshaped, unspecifiedBecause } from '../../tensor';
import type { Tensor } from '../../tensor';
import { anyTensor, printShape, resultHasShape, sameElementType, shapeNamed } from './shared';

const onlyShapeKnowledgeChanges: Check = (op) => {
  const [from, to] = [operandType(op, 0), resultType(op)];
  if (sameType(elementOf(from), elementOf(to)) && compatibleShapes(shapeOf(from), shapeOf(to))) return undefined;
  return {
    message: `operand type ${quoted(from)} and result type ${quoted(to)} are cast incompatible`,
    help: 'tensor.cast only makes sizes known or unknown. To change the element type, use tosa.cast or an arith op.',
  };
};

const castOp = defineOp({
  name: 'tensor.cast',
  summary: "Makes a tensor's sizes or rank known or unknown, and leaves its elements as they are.",
  operands: [{ name: 'source', type: anyTensor }],
  results: [{ name: 'dest', type: anyTensor }],
  syntax: {
    kind: 'sequence',
    elements: [
      { element: 'operands' },
      { element: 'attribute-dictionary' },
      ':',
      { element: 'type', of: 'source', kind: 'tensor' },
      'to',
      { element: 'type', of: 'dest', kind: 'tensor' },
    ],
  },
  checks: [onlyShapeKnowledgeChanges],
  evaluate: ({ numerics, operand, result }) => [reshaped(numerics, result(operand(0).shape), operand(0))],
  passesOn: 'cast',
  sample: () => ({ operands: ['tensor<2x3xf32>'], results: ['tensor<?x3xf32>'] }),
});

const keepsWidthAndShape: Check = (op) => {
  const [from, to] = [operandType(op, 0), resultType(op)];
  const [bits, resultBits] = [from, to].map((type) => formatOf(elementOf(type))?.bits);
  if (bits === resultBits && compatibleShapes(shapeOf(from), shapeOf(to))) return undefined;
  return `needs one shape and one element width, but goes from ${quoted(from)} to ${quoted(to)}`;
};

const numberTensor = constraint(
  'a tensor of integers or floats',
  (type) => type.kind === 'tensor' && ['integer', 'float'].includes(type.element.kind),
);

const bitcastOp = defineRunOp({
  name: 'tensor.bitcast',
  summary: "Reads each element's bits as another type of the same width.",
  operands: [{ name: 'source', type: numberTensor }],
  results: [{ name: 'dest', type: numberTensor }],
  format: '$source attr-dict : type($source) to type($dest)',
  checks: [keepsWidthAndShape],
  evaluate({ numerics, operand, result }) {
    const layout = result(operand(0).shape);
    const each = (): Tensor => numerics.fillCodes(layout, numerics.codes(operand(0)));
    return [numerics.map({ layout, formula: () => Formula.codes(operand(0)) }, each)];
  },
  readsBits: true,
  lanewise: {},
  sample: () => ({ operands: ['tensor<2x3xf32>'], results: ['tensor<2x3xi32>'] }),
});

function reshapedTo({ numerics, operand, result }: Evaluation, shape: Shape): Tensor[] {
  const [source, layout] = [operand(0), result(shape)];
  if (checkedCount(shape) !== elementCount(source.shape))
    throw new EvaluationError(`the elements of ${printShape(source.shape)} do not fill the shape ${printShape(shape)}`);
  return [reshaped(numerics, layout, source)];
}

const REASSOCIATION = { name: 'reassociation', kind: arrayKind(arrayKind(integerKind(64))) };

function groupsOf(op: Operation): number[][] {
  return requireAttribute(op, 'reassociation', 'array').items.map((group) =>
    (group.kind === 'array' ? group.items : []).map((axis) => (axis.kind === 'integer' ? Number(axis.value) : -1)),
  );
}

function collapsed(op: Operation, shape: Shape): Shape {
  const groups = groupsOf(op).map((group) => group.map((axis) => shape[axis]!));
  return groups.map((sizes) => (isStatic(sizes) ? elementCount(sizes) : DYNAMIC));
}

function groupsCover(op: Operation, shape: Shape): Finding {
  const groups = groupsOf(op);
  if (groups.length === 0)
    return shape.every((size) => size === 1) ? undefined : 'needs sizes of 1 alone where it has no groups';
  const axes = groups.flat();
  const isInOrder = axes.length === shape.length && axes.every((axis, i) => axis === i);
  if (isInOrder && groups.every(({ length }) => length > 0)) return undefined;
  return `needs groups that list the axes of ${printShape(shape)} in order, each once`;
}

const collapseShapeOp = defineRunOp({
  name: 'tensor.collapse_shape',
  summary: 'Merges each group of neighbouring axes into one. The elements keep their order.',
  operands: [{ name: 'src', type: anyRankedTensor }],
  results: [{ name: 'result', type: anyRankedTensor }],
  attributes: [REASSOCIATION],
  format: '$src $reassociation attr-dict : type($src) into type($result)',
  checks: [
    sameElementType('src', 'result'),
    (op) => groupsCover(op, shapeNamed(op, 'src')) ?? resultHasShape(op, collapsed(op, shapeNamed(op, 'src'))),
  ],
  evaluate: (evaluation) => reshapedTo(evaluation, collapsed(evaluation.op, evaluation.operand(0).shape)),
  passesOn: 'rearrangement',
  sample: ([element = 'f32']) => ({
    operands: [`tensor<2x3x${element}>`],
    attributes: 'reassociation = [[0, 1]]',
    results: [`tensor<6x${element}>`],
  }),
});

function splitFault(op: Operation, source: Shape, shape: Shape): string | undefined {
  if (compatibleShapes(collapsed(op, shape), source)) return undefined;
  return `cannot split ${printShape(source)} into ${printShape(shape)} by these groups`;
}

const expansionFits: Check = (op) => {
  const shape = arrayAttribute(op, 'static_output_shape');
  return (
    groupsCover(op, shape) ??
    resultHasShape(op, shape) ??
    splitFault(op, shapeNamed(op, 'src'), shapeNamed(op, 'result'))
  );
};

const expandShapeOp = defineRunOp({
  name: 'tensor.expand_shape',
  summary: 'Splits each axis into a group of axes with the sizes of output_shape. The elements keep their order.',
  operands: [{ name: 'src', type: anyRankedTensor }, indexOperands('output_shape')],
  results: [{ name: 'result', type: anyRankedTensor }],
  attributes: [REASSOCIATION, sizesAttribute('static_output_shape')],
  format:
    '$src $reassociation output_shape [mixed($output_shape, $static_output_shape)] attr-dict : type($src) into type($result)',
  checks: [sameElementType('src', 'result'), expansionFits],
  evaluate(evaluation) {
    const shape = readMixedList(evaluation, 'output_shape', 'static_output_shape');
    const fault = splitFault(evaluation.op, evaluation.operand(0).shape, shape);
    if (fault) throw new EvaluationError(`it ${fault}`);
    return reshapedTo(evaluation, shape);
  },
  passesOn: 'rearrangement',
  sample: ([element = 'f32']) => ({
    operands: [`tensor<6x${element}>`],
    attributes: 'reassociation = [[0, 1]], static_output_shape = array<i64: 2, 3>',
    results: [`tensor<2x3x${element}>`],
  }),
});

const sizeList = constraint(
  'a tensor of rank 1 of integers or indices',
  (type) => type.kind === 'tensor' && type.shape?.length === 1 && ['integer', 'index'].includes(type.element.kind),
);

const keepsCount: Check = (op) => {
  const [from, to] = [shapeOf(operandType(op, 0)), shapeOf(resultType(op))];
  if (to && shapeNamed(op, 'shape')[0] !== to.length) return `needs a shape of ${to.length} sizes for its result`;
  if (!isStatic(from) || !isStatic(to) || elementCount(from) === elementCount(to)) return undefined;
  return `has ${elementCount(from)} elements in its source, but ${elementCount(to)} in its result`;
};

const reshapeOp = defineRunOp({
  name: 'tensor.reshape',
  summary: 'Gives the same elements, in the same order, the shape that a second tensor lists.',
  operands: [
    { name: 'source', type: anyTensor },
    {
      name: 'shape',
      type: sizeList,
      suggest(op) {
        const shape = shapeOf(resultType(op));
        return isStatic(shape) ? { kind: 'values', values: shape } : undefined;
      },
    },
  ],
  results: [{ name: 'result', type: anyTensor }],
  format: '$source($shape) attr-dict : (type($source), type($shape)) -> type($result)',
  checks: [sameElementType('source', 'result'), keepsCount],
  evaluate(evaluation) {
    const sizes = requireDefined(evaluation, evaluation.operand(1));
    const read = evaluation.numerics.reals(sizes);
    return reshapedTo(
      evaluation,
      Array.from({ length: sizes.shape[0]! }, (_, axis) => read(axis)),
    );
  },
  passesOn: 'rearrangement',
  sample: ([element = 'f32']) => ({
    operands: [`tensor<2x3x${element}>`, { type: 'tensor<2xi32>', constant: [3, 2] }],
    results: [`tensor<3x2x${element}>`],
  }),
});

const NO_SUCH_AXIS = unspecifiedBecause('tensor.dim asks for an axis that the tensor does not have');

const dimOp = defineRunOp({
  name: 'tensor.dim',
  summary: "The size of one of a tensor's axes.",
  operands: [
    { name: 'source', type: anyTensor },
    { name: 'index', type: anyIndex, suggest: suggestZero },
  ],
  results: [{ name: 'result', type: anyIndex }],
  format: 'attr-dict $source, $index : type($source)',
  evaluate: ({ numerics, operand, result }) => [
    numerics.fillIntegers(result([]), () => {
      const size = operand(0).shape[numerics.reals(operand(1))(0)];
      if (size === undefined) numerics.markUndefined(NO_SUCH_AXIS);
      return size ?? 0;
    }),
  ],
  readsShape: true,
  remark: ({ operand }) => `The tensor has the shape ${printShape(operand(0).shape)}.`,
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => ({
    operands: [`tensor<2x3x${element}>`, { type: 'index', constant: 0 }],
    results: ['index'],
  }),
});

const rankOp = defineRunOp({
  name: 'tensor.rank',
  summary: 'The number of axes that a tensor has.',
  operands: [{ name: 'tensor', type: anyTensor }],
  results: [{ name: 'result', type: anyIndex }],
  format: '$tensor attr-dict : type($tensor)',
  evaluate: ({ numerics, operand, result }) => [numerics.fillIntegers(result([]), () => operand(0).shape.length)],
  readsShape: true,
  remark: dimOp.remark,
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => ({ operands: [`tensor<2x3x${element}>`], results: ['index'] }),
});

export const SHAPE_OPS = [castOp, bitcastOp, collapseShapeOp, expandShapeOp, reshapeOp, dimOp, rankOp];
