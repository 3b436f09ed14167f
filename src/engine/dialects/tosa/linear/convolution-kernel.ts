import { elementCount, typeAttribute } from '../../../ir';
import type { Evaluation, LayerForm } from '../../../opdef';
import { EvaluationError, contract } from '../../../tensor';
import type { Contraction, Tensor } from '../../../tensor';
import { ACC_TYPE, readZeroPoint, requireOneDomain } from '../shared';
import { biasFault } from './convolution-checks';
import { refuse } from './shape-rules';
import { slidingLoops } from './window';
import type { WindowAxis } from './window';

/** The two ways in which a weight is laid out: `dense` is [OC, kernel..., IC], `depthwise` is [kernel..., C, M]. */
export type WeightLayout = 'dense' | 'depthwise';

/** `a` is the input and `b` the weight. */
type Operands = Pick<Contraction, 'accumulator' | 'a' | 'b' | 'scales'> & { readonly bias: Tensor };

interface Sliding {
  readonly weightLayout: WeightLayout;
  readonly axes: readonly WindowAxis[];
  readonly outputSizes: readonly number[];
  readonly transposed?: boolean;
}

/** For the convolutions whose operands are input, weight, bias and two zero points. */
export function inputTimesWeight(evaluation: Evaluation): Operands {
  return {
    accumulator: typeAttribute(evaluation.op, ACC_TYPE.name),
    a: { tensor: evaluation.operand(0), zeroPoint: readZeroPoint(evaluation, 3) },
    b: { tensor: evaluation.operand(1), zeroPoint: readZeroPoint(evaluation, 4) },
    bias: evaluation.operand(2),
  };
}

/** Blocks lie along the input channels. A depthwise convolution does not sum those, so they lie along its width. */
export function convolutionLayer(
  { weightLayout = 'dense', transposed }: Partial<Sliding>,
  isScaled = false,
): LayerForm {
  const [weight, isDepthwise] = [isScaled ? 2 : 1, weightLayout === 'depthwise'];
  return {
    factors: [
      {
        operand: 0,
        axis: isDepthwise ? 2 : -1,
        summed: [1, isDepthwise ? 2 : -1],
        ...(isScaled ? { scale: 1 } : { zeroPoint: 3 }),
      },
      {
        operand: weight,
        axis: isDepthwise ? 1 : -1,
        summed: isDepthwise ? [0, 1] : [1, -1],
        ...(isScaled ? { scale: 3 } : { zeroPoint: 4 }),
      },
    ],
    hasFilter: true,
    products: (operands, result) =>
      elementCount((transposed ? operands[0]! : result).slice(0, -1)) * elementCount(operands[weight]!),
  };
}

export function convolve(evaluation: Evaluation, operands: Operands, sliding: Sliding): Tensor {
  const { accumulator, a, b, bias } = operands;
  const { axes, outputSizes, transposed } = sliding;
  const [input, weight] = [a.tensor.shape, b.tensor.shape];
  requireOneDomain([a.tensor.element, b.tensor.element, accumulator]);
  const isDepthwise = sliding.weightLayout === 'depthwise';
  const [channels, weightChannels] = [input.at(-1)!, weight.at(isDepthwise ? -2 : -1)!];
  if (channels !== weightChannels) {
    throw new EvaluationError(`the input has ${channels} channels, but the weight is for ${weightChannels}`);
  }
  const multiplier = weight.at(-1)!;
  const outputChannels = isDepthwise ? channels * multiplier : weight[0]!;
  const layout = evaluation.result([input[0]!, ...outputSizes, outputChannels]);
  refuse(biasFault(bias.shape, layout.shape));
  requireOneDomain([a.tensor.element, bias.element, layout.element]);

  const tapSize = isDepthwise ? outputChannels : channels;
  const { parallel, summed, windows } = slidingLoops(input, axes, outputSizes, { tapSize, transposed });
  const loops = isDepthwise
    ? { parallel: [...parallel, { size: channels, a: 1, b: multiplier }, { size: multiplier, a: 0, b: 1 }], summed }
    : {
        parallel: [...parallel, { size: outputChannels, a: 0, b: elementCount(weight.slice(1)) }],
        summed: [...summed, { size: channels, a: 1, b: 1 }],
      };
  return contract(evaluation, { ...operands, ...loops, windows, layout });
}
