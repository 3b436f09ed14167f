import { DYNAMIC, operandType, resultType } from '../../../ir';
import type { Operation } from '../../../ir';
import { sizesOnly, withinLevel } from '../../../opdef';
import type { Check, Failure } from '../../../opdef';
import {
  BLOCK_SIZE,
  channelBlocksFault,
  constantSizes,
  dataAndScale,
  defineTosaOp,
  keyOfOperandsAndResults,
  readSizes,
  resultShape,
  sameElementTypes,
  sampleBlockSize,
  sampleShape,
  scaledFactors,
  shapeOfRank,
  tensorND,
} from '../shared';
import { biasFitsResult, convolutionSettingsFault, convolvedSizes } from './convolution-checks';
import { convolutionLayer, convolve } from './convolution-kernel';
import { actualShapes, agreedSizes, declaredShapes, isFailure, orRefuse, refuse } from './shape-rules';
import type { OperandShapes } from './shape-rules';
import { actualOutputSizes, outputSizesFault } from './spatial-checks';
import { windowAxes } from './window';
import type { WindowSettings } from './window';

const NOUNS = {
  N: 'batch size',
  IH: 'input height',
  IW: 'input width',
  IC: 'input channels',
  blocks: 'input channel blocks',
  OC: 'output channels',
  KH: 'kernel height',
  KW: 'kernel width',
};

function sizesOf(op: Operation, shapes: OperandShapes): Record<keyof typeof NOUNS, number> | Failure {
  const sizes = agreedSizes(NOUNS, [
    ['input_data', shapes[0], ['N', 'IH', 'IW', 'IC']],
    ['input_scale', shapes[1], ['N', 'IH', 'IW', 'blocks']],
    ['weight_data', shapes[2], ['OC', 'KH', 'KW', 'IC']],
    ['weight_scale', shapes[3], ['OC', 'KH', 'KW', 'blocks']],
  ]);
  return isFailure(sizes) ? sizes : (channelBlocksFault(op, 'IC', sizes.IC, sizes.blocks) ?? sizes);
}

function settingsFrom<Values>(read: (position: number) => Values): Record<keyof WindowSettings, Values> {
  return { pad: read(5), stride: read(6), dilation: read(7) };
}

const shapesFit: Check = (op) => {
  const sizes = sizesOf(op, declaredShapes(op));
  if (isFailure(sizes)) return sizes;
  const { pad, stride, dilation } = settingsFrom((position) => constantSizes(op, position));
  const fault = convolutionSettingsFault({ pad, stride, dilation });
  if (fault || !pad || !stride || !dilation || !resultShape(op)) return fault;
  const axes = windowAxes([sizes.IH, sizes.IW], [sizes.KH, sizes.KW], { pad, stride, dilation });
  return outputSizesFault(op, convolvedSizes(axes));
};

export const conv2dBlockScaled = defineTosaOp({
  name: 'conv2d_block_scaled',
  summary:
    "A conv2d whose input and weight are each MX data with one scale for every 32 channels. Each block's products are summed, then multiplied by both scales.",
  operands: [
    ...dataAndScale('input', 4),
    ...dataAndScale('weight', 4, 3),
    { name: 'bias', type: tensorND(1) },
    { name: 'pad', type: shapeOfRank(4) },
    { name: 'stride', type: shapeOfRank(2) },
    { name: 'dilation', type: shapeOfRank(2) },
  ],
  attributes: [BLOCK_SIZE],
  results: [{ name: 'output', type: tensorND(4) }],
  syntax: { kind: 'functional', bareEnums: true },
  checks: [
    (op) => sameElementTypes(operandType(op, 0), operandType(op, 2), 'input_data', 'weight_data'),
    (op) => sameElementTypes(operandType(op, 4), resultType(op), 'bias', 'output'),
    shapesFit,
    biasFitsResult(4),
  ],
  target: {
    typeKey: keyOfOperandsAndResults(0, 1, 2, 3, 4),
    ranksAndSizes: sizesOnly,
    level(op, context) {
      const { pad, stride, dilation } = settingsFrom((position) => constantSizes(op, position));
      const sizes = sizesOf(op, declaredShapes(op));
      const { KH, KW } = isFailure(sizes) ? { KH: DYNAMIC, KW: DYNAMIC } : sizes;
      // Upstream's messages for this op name the limit twice.
      return withinLevel(context, [
        ['pad <= MAX_KERNEL', pad, 'MAX_KERNEL'],
        ['stride <= MAX_KERNEL', stride, 'MAX_KERNEL'],
        ['dilation_y * KH <= MAX_KERNEL)', dilation && [dilation[0]! * KH], 'MAX_KERNEL'],
        ['dilation_x * KW <= MAX_KERNEL)', dilation && [dilation[1]! * KW], 'MAX_KERNEL'],
      ]);
    },
  },
  accuracy: 'exact-in-order',
  sumsProducts: true,
  evaluate(evaluation) {
    const { IH, IW, KH, KW } = orRefuse(sizesOf(evaluation.op, actualShapes(evaluation)));
    const settings = settingsFrom((position) => readSizes(evaluation, position));
    refuse(convolutionSettingsFault(settings));
    const axes = windowAxes([IH, IW], [KH, KW], settings);
    const outputSizes = actualOutputSizes(convolvedSizes(axes));
    const operands = { ...scaledFactors(evaluation), bias: evaluation.operand(4) };
    return [convolve(evaluation, operands, { weightLayout: 'dense', axes, outputSizes })];
  },
  layer: () => convolutionLayer({}, true),
  sample: ([
    input = 'f4E2M1FN',
    scale = 'f8E8M0FNU',
    weight = input,
    weightScale = scale,
    bias = 'f32',
    output = bias,
  ]) => ({
    operands: [
      `tensor<1x4x4x32x${input}>`,
      `tensor<1x4x4x1x${scale}>`,
      `tensor<2x3x3x32x${weight}>`,
      `tensor<2x3x3x1x${weightScale}>`,
      `tensor<2x${bias}>`,
      sampleShape(0, 0, 0, 0),
      sampleShape(1, 1),
      sampleShape(1, 1),
    ],
    attributes: sampleBlockSize(),
    results: [`tensor<1x2x2x2x${output}>`],
  }),
});
