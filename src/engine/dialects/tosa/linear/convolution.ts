import { arrayAttribute, elementCount, elementOf, resultType, typeAttribute, typesOf } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { AS_FOR_FLOATS, sizesOnly, withinLevel } from '../../../opdef';
import type { AttributeSpec, Bound, OpDefinition, Sample, TargetCheck } from '../../../opdef';
import {
  ACC_TYPE,
  defineTosaOp,
  flagAttribute,
  resultShape,
  sampleChannels,
  sampleScalar,
  tensorND,
  zeroPointOperand,
} from '../shared';
import type { TosaOpDescription } from '../shared';
import {
  CONVOLUTION_TYPE_CHECKS,
  biasFitsResult,
  convolutionSettingsFault,
  convolvedSizes,
} from './convolution-checks';
import { convolutionLayer, convolve, inputTimesWeight } from './convolution-kernel';
import type { WeightLayout } from './convolution-kernel';
import { actualShapes, declaredShapes } from './shape-rules';
import type { OperandShapes } from './shape-rules';
import { actualOutputSizes, axisNames, outputSizesFault, sizesAttribute, spatialSizes } from './spatial-checks';
import { windowAxes } from './window';
import type { WindowAxis, WindowSettings } from './window';

interface ConvolutionDescription extends Required<Pick<TosaOpDescription, 'name' | 'summary' | 'checks' | 'evaluate'>> {
  readonly rank: number;
  readonly weightLayout?: WeightLayout;
  readonly transposed?: true;
  readonly windowAttributes: readonly AttributeSpec[];
  readonly level: TargetCheck;
  readonly sample: (channels: number) => Record<'input' | 'weight' | 'output', Shape> & { attributes: string };
}

/** An op whose operands are input, weight, bias and two zero points. */
export function defineConvolution(description: ConvolutionDescription): OpDefinition {
  const { rank, weightLayout, transposed, windowAttributes, checks, level, sample, ...rest } = description;
  return defineTosaOp({
    ...rest,
    operands: [
      { name: 'input', type: tensorND(rank) },
      {
        name: 'weight',
        type: tensorND(rank),
        fanIn: (shape) => elementCount(weightLayout === 'depthwise' ? shape.slice(0, 2) : shape.slice(1)),
      },
      { name: 'bias', type: tensorND(1) },
      zeroPointOperand('input_zp'),
      zeroPointOperand('weight_zp'),
    ],
    attributes: [...windowAttributes, ACC_TYPE, flagAttribute('local_bound')],
    results: [{ name: 'output', type: tensorND(rank) }],
    checks: [...CONVOLUTION_TYPE_CHECKS, ...checks, biasFitsResult(2)],
    target: {
      typeKey: (op) => [...typesOf(op.operands), typeAttribute(op, ACC_TYPE.name), resultType(op)].map(elementOf),
      constantOperands: ['input_zp', 'weight_zp'],
      ranksAndSizes: sizesOnly,
      level,
    },
    accuracy: 'exact-in-order',
    sumsProducts: true,
    layer: () => convolutionLayer({ weightLayout, transposed }),
    onReals: AS_FOR_FLOATS,
    sample(types): Sample {
      const [input = 'f32', weight = input, bias = input, inputZp = input, weightZp = weight] = types;
      const [accumulator = 'f32', output = bias] = types.slice(5);
      const shapes = sample(sampleChannels(types));
      return {
        operands: [
          `tensor<${shapes.input.join('x')}x${input}>`,
          `tensor<${shapes.weight.join('x')}x${weight}>`,
          `tensor<${shapes.output.at(-1)}x${bias}>`,
          sampleScalar(inputZp),
          sampleScalar(weightZp),
        ],
        attributes: `${shapes.attributes}, acc_type = ${accumulator}`,
        results: [`tensor<${shapes.output.join('x')}x${output}>`],
      };
    },
  });
}

const settingsOf = (op: Operation): Required<WindowSettings> => ({
  pad: arrayAttribute(op, 'pad'),
  stride: arrayAttribute(op, 'stride'),
  dilation: arrayAttribute(op, 'dilation'),
});

const dilatedKernels = (axes: readonly WindowAxis[]): Bound[] =>
  axisNames(axes.length).map(({ letter, initial }, i) => [
    `dilation_${letter} * K${initial}`,
    [axes[i]!.dilation * axes[i]!.kernel],
    'MAX_KERNEL',
  ]);

function defineSliding(name: string, axisCount: number, weightLayout: WeightLayout, summary: string): OpDefinition {
  const rank = axisCount + 2;
  const isDense = weightLayout === 'dense';
  const axesOf = (op: Operation, [input, weight]: OperandShapes): WindowAxis[] =>
    windowAxes(spatialSizes(input, axisCount), spatialSizes(weight, axisCount, isDense ? 1 : 0), settingsOf(op));
  const repeated = (size: number, count = axisCount): number[] => Array.from({ length: count }, () => size);
  const ones = `array<i64: ${repeated(1).join(', ')}>`;
  return defineConvolution({
    name,
    summary,
    weightLayout,
    rank,
    windowAttributes: [
      sizesAttribute('pad', 2 * axisCount),
      sizesAttribute('stride', axisCount),
      sizesAttribute('dilation', axisCount),
    ],
    checks: [
      (op) => convolutionSettingsFault(settingsOf(op)),
      (op) => resultShape(op) && outputSizesFault(op, convolvedSizes(axesOf(op, declaredShapes(op)))),
    ],
    level(op, context) {
      const { pad, stride, dilation } = settingsOf(op);
      return withinLevel(context, [
        ['dilation', dilation, 'MAX_KERNEL'],
        ['pad', pad, 'MAX_KERNEL'],
        ['stride', stride, 'MAX_STRIDE'],
        ...dilatedKernels(axesOf(op, declaredShapes(op))),
      ]);
    },
    evaluate(evaluation) {
      const axes = axesOf(evaluation.op, actualShapes(evaluation));
      const outputSizes = actualOutputSizes(convolvedSizes(axes));
      return [convolve(evaluation, inputTimesWeight(evaluation), { weightLayout, axes, outputSizes })];
    },
    sample: (channels) => ({
      input: [1, ...repeated(4), channels],
      weight: isDense ? [2, ...repeated(3), channels] : [...repeated(3), channels, 1],
      output: [1, ...repeated(2), isDense ? 2 : channels],
      attributes: `pad = array<i64: ${repeated(0, 2 * axisCount).join(', ')}>, stride = ${ones}, dilation = ${ones}`,
    }),
  });
}

export const CONVOLUTION_OPS: readonly OpDefinition[] = [
  defineSliding(
    'conv2d',
    2,
    'dense',
    'Slides filters of shape [OC, KH, KW, IC] over an NHWC image. Products are summed in acc_type, then the bias is added in the result type.',
  ),
  defineSliding(
    'conv3d',
    3,
    'dense',
    'Slides filters of shape [OC, KD, KH, KW, IC] over an NDHWC volume. Products are summed in acc_type, then the bias is added in the result type.',
  ),
  defineSliding(
    'depthwise_conv2d',
    2,
    'depthwise',
    'Filters each channel of an NHWC image on its own. A weight of shape [KH, KW, C, M] gives M outputs for each of the C channels.',
  ),
];
