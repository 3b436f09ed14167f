import { elementCount, elementOf, operandType, quoted, resultType, sameType, shapeOf } from '../../../ir';
import type { Shape, Type } from '../../../ir';
import { AS_FOR_FLOATS, ranksThenSizes, sizesOnly } from '../../../opdef';
import type { Check, Evaluation, LayerForm, OpDefinition, TargetCheck, TypeConstraint } from '../../../opdef';
import { broadcastStrides, contract } from '../../../tensor';
import type { Contraction, Tensor } from '../../../tensor';
import {
  BLOCK_SIZE,
  anyTensor,
  dataAndScale,
  defineTosaOp,
  isUniformQuantized,
  keyOfOperandsAndResults,
  readZeroPoint,
  requireOneDomain,
  resultShape,
  resultShapeFault,
  sameElementTypes,
  sampleBlockSize,
  sampleChannels,
  sampleScalar,
  scaledFactors,
  storageElementOf,
  tensorND,
  zeroPointAllowed,
  zeroPointOperand,
} from '../shared';
import { needsBroadcasting, productShape, scaledProductShape } from './matmul-shapes';
import type { SecondMatrix } from './matmul-shapes';
import { actualShapes, declaredShapes, isFailure, orRefuse } from './shape-rules';

function multiplyMatrices(
  evaluation: Evaluation,
  shape: Shape,
  second: SecondMatrix,
  factors: Pick<Contraction, 'accumulator' | 'a' | 'b' | 'scales'>,
): Tensor {
  const [a, b] = [factors.a.tensor, factors.b.tensor];
  requireOneDomain([a.element, b.element, factors.accumulator]);
  const [height, width, channels] = [shape.at(-2)!, shape.at(-1)!, a.shape.at(-1)!];
  const [aStrides, bStrides] = [broadcastStrides(shape, a.shape), broadcastStrides(shape, b.shape)];
  const [columnStride, channelStride] = second === 'plain' ? [1, width] : [channels, 1];
  const parallel = [
    ...shape.slice(0, -2).map((size, axis) => ({ size, a: aStrides[axis]!, b: bStrides[axis]! })),
    { size: height, a: channels, b: 0 },
    { size: width, a: 0, b: columnStride },
  ];
  const summed = [{ size: channels, a: 1, b: channelStride }];
  return contract(evaluation, { ...factors, layout: evaluation.result(shape), parallel, summed });
}

const rank3 = tensorND(3);

const matrices: TypeConstraint = {
  ...rank3,
  summary: (rules) =>
    rules.matmulOfAnyRank ? 'tosa-conformant tensor of at least rank 2 of number values' : rank3.summary(rules),
  accepts: (type, rules) =>
    rules.matmulOfAnyRank
      ? anyTensor.accepts(type, rules) && (shapeOf(type)?.length ?? 2) >= 2
      : rank3.accepts(type, rules),
};

const quantizedWidth = (element: Type): number | undefined =>
  element.kind === 'quantized' && isUniformQuantized(element) ? element.storageType.width : undefined;

const quantizedAlike: Check = (op) => {
  const [a, b] = [elementOf(operandType(op, 0)), elementOf(operandType(op, 1))];
  const [aWidth, bWidth] = [quantizedWidth(a), quantizedWidth(b)];
  if (aWidth === bWidth) return undefined;
  return aWidth && bWidth
    ? `expect quantized operands to have same widths, got ${aWidth} and ${bWidth}`
    : `expect operands to be both quantized or both not quantized, got ${quoted(a)} and ${quoted(b)}`;
};

function zeroPointSuits(name: string, position: number): Check {
  return (op) => {
    const element = storageElementOf(operandType(op, position));
    const zeroPoint = storageElementOf(operandType(op, position + 2));
    const [subject, got] = [`expect input ${name} and ${name}_zp`, `got ${quoted(element)} and ${quoted(zeroPoint)}`];
    if (element.kind !== 'block-scaled') {
      return sameType(element, zeroPoint) ? undefined : `${subject} have the same element type, ${got}`;
    }
    if (zeroPoint.text === 'f32') return undefined;
    return {
      message: `${subject} have compatible element types, ${got}`,
      help: 'The zero point of a block-scaled operand is an f32 zero.',
    };
  };
}

const ranksAndSizes: TargetCheck = (op, context) =>
  (context.rules.matmulOfAnyRank ? ranksThenSizes : sizesOnly)(op, context);

const broadcastingNeedsDraft: TargetCheck = (op, { rules, target }) => {
  if (!rules.matmulOfAnyRank || target.version !== '1.0') return undefined;
  return needsBroadcasting([operandType(op, 0), operandType(op, 1), resultType(op)].map(shapeOf))
    ? 'MATMUL ranks other than 3 or batch broadcasting require TOSA specification version 1.1.draft'
    : undefined;
};

function matmulLayer(second: SecondMatrix, isScaled = false): LayerForm {
  const axis = second === 'plain' ? -2 : -1;
  return {
    factors: [
      { operand: 0, axis: -1, summed: [-1, -1], ...(isScaled ? { scale: 1 } : { zeroPoint: 2 }) },
      { operand: isScaled ? 2 : 1, axis, summed: [axis, axis], ...(isScaled ? { scale: 3 } : { zeroPoint: 3 }) },
    ],
    transposedAs: second === 'plain' ? 'tosa.matmul_t' : undefined,
    hasFilter: false,
    products: ([a], result) => elementCount(result) * a!.at(-1)!,
  };
}

const defineMatmul = (name: string, second: SecondMatrix, summary: string): OpDefinition =>
  defineTosaOp({
    name,
    summary,
    operands: [
      { name: 'a', type: matrices, fanIn: (shape) => shape.at(-1) ?? 1 },
      { name: 'b', type: matrices, fanIn: (shape) => shape.at(second === 'plain' ? -2 : -1) ?? 1 },
      zeroPointOperand('a_zp'),
      zeroPointOperand('b_zp'),
    ],
    results: [{ name: 'output', type: matrices }],
    checks: [
      quantizedAlike,
      zeroPointSuits('a', 0),
      zeroPointSuits('b', 1),
      (op) => zeroPointAllowed(op.operands[2]!, 'a'),
      (op) => zeroPointAllowed(op.operands[3]!, 'b'),
      (op, rules) => {
        if (!rules.matmulVerifiesShapes) return undefined;
        const product = productShape(declaredShapes(op), second, rules, resultShape(op));
        return isFailure(product) ? product : resultShapeFault(op, product);
      },
    ],
    target: {
      typeKey: keyOfOperandsAndResults(0, 1, 2, 3),
      constantOperands: ['a_zp', 'b_zp'],
      ranksAndSizes,
      version: second === 'plain' ? broadcastingNeedsDraft : undefined,
    },
    accuracy: 'exact-in-order',
    sumsProducts: true,
    evaluate(evaluation) {
      const { op, operand, rules } = evaluation;
      const shape = orRefuse(productShape(actualShapes(evaluation), second, rules));
      const a = { tensor: operand(0), zeroPoint: readZeroPoint(evaluation, 2) };
      const b = { tensor: operand(1), zeroPoint: readZeroPoint(evaluation, 3) };
      return [multiplyMatrices(evaluation, shape, second, { accumulator: elementOf(resultType(op)), a, b })];
    },
    layer: () => matmulLayer(second),
    onReals: AS_FOR_FLOATS,
    sample(types) {
      const [a = 'f32', b = a, aZp = a, bZp = b, output = 'f32'] = types;
      const channels = sampleChannels(types);
      const bShape = second === 'plain' ? `${channels}x3` : `3x${channels}`;
      return {
        operands: [`tensor<1x2x${channels}x${a}>`, `tensor<1x${bShape}x${b}>`, sampleScalar(aZp), sampleScalar(bZp)],
        results: [`tensor<1x2x3x${output}>`],
      };
    },
  });

const matmulTBlockScaled = defineTosaOp({
  name: 'matmul_t_block_scaled',
  summary:
    "Multiplies [N, H, C] by the transpose of [D, W, C], each MX data with one scale for every 32 channels. Each block's products are summed, then multiplied by both scales.",
  operands: [...dataAndScale('a', 3, 1), ...dataAndScale('b', 3, 1)],
  attributes: [BLOCK_SIZE],
  results: [{ name: 'output_data', type: rank3 }],
  syntax: { kind: 'functional', bareEnums: true },
  checks: [
    (op) => sameElementTypes(operandType(op, 0), operandType(op, 2), 'A_data', 'B_data'),
    (op) => {
      const product = scaledProductShape(op, declaredShapes(op));
      return isFailure(product) ? product : resultShapeFault(op, product, 'expected output shape');
    },
  ],
  target: { typeKey: keyOfOperandsAndResults(0, 1, 2, 3), ranksAndSizes: sizesOnly },
  accuracy: 'exact-in-order',
  sumsProducts: true,
  evaluate(evaluation) {
    const shape = orRefuse(scaledProductShape(evaluation.op, actualShapes(evaluation)));
    return [multiplyMatrices(evaluation, shape, 'transposed', scaledFactors(evaluation))];
  },
  layer: () => matmulLayer('transposed', true),
  sample: ([a = 'f4E2M1FN', aScale = 'f8E8M0FNU', b = a, bScale = aScale, output = 'f32']) => ({
    operands: [`tensor<1x2x64x${a}>`, `tensor<1x2x2x${aScale}>`, `tensor<1x3x64x${b}>`, `tensor<1x3x2x${bScale}>`],
    attributes: sampleBlockSize(),
    results: [`tensor<1x2x3x${output}>`],
  }),
});

export const MATMUL_OPS: readonly OpDefinition[] = [
  defineMatmul(
    'matmul',
    'plain',
    "Multiplies batches of matrices, [N, H, C] by [N, C, W], after subtracting the zero points. It sums in the result's element type.",
  ),
  defineMatmul(
    'matmul_t',
    'transposed',
    "Multiplies [N, H, C] by the transpose of [D, W, C], so that blocks of both lie along the sum. D is N or 1. It sums in the result's element type.",
  ),
  matmulTBlockScaled,
];
