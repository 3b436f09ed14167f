import { elementCount, typeAttribute } from '../../../ir';
import type { Shape } from '../../../ir';
import type { Evaluation } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { ACC_TYPE, readZeroPoint } from '../shared';
import { biasFault } from './convolution-checks';
import { refuse } from './shape-rules';
import { fillNumbers, productSum, requireOneDomain } from './sums';
import type { ProductSum } from './sums';
import { WindowWalker } from './window';

/** The two ways in which a weight is laid out: `dense` is [OC, kernel..., IC], `depthwise` is [kernel..., C, M]. */
export type WeightLayout = 'dense' | 'depthwise';

interface Convolution {
  readonly input: Shape;
  readonly weight: Shape;
  readonly weightLayout: WeightLayout;
  readonly bias: Tensor;
  readonly outputSizes: readonly number[];
  readonly window: WindowWalker;
  readonly sum: ProductSum;
}

/** For the convolutions whose operands are input, weight, bias and two zero points. */
export function inputTimesWeight(evaluation: Evaluation): ProductSum {
  const { op, numerics } = evaluation;
  return productSum(
    numerics,
    typeAttribute(op, ACC_TYPE.name),
    [evaluation.operand(0), readZeroPoint(evaluation, 3)],
    [evaluation.operand(1), readZeroPoint(evaluation, 4)],
  );
}

export function convolve(evaluation: Evaluation, convolution: Convolution): Tensor {
  const { numerics } = evaluation;
  const { input, weight, bias, outputSizes, window, sum } = convolution;
  const isDepthwise = convolution.weightLayout === 'depthwise';
  const [channels, weightChannels] = [input.at(-1)!, weight.at(isDepthwise ? -2 : -1)!];
  if (channels !== weightChannels) {
    throw new EvaluationError(`the input has ${channels} channels, but the weight is for ${weightChannels}`);
  }
  const multiplier = weight.at(-1)!;
  const outputChannels = isDepthwise ? channels * multiplier : weight[0]!;
  const filterSize = elementCount(weight.slice(1));
  const layout = evaluation.result([input[0]!, ...outputSizes, outputChannels]);
  refuse(biasFault(bias.shape, layout.shape));
  requireOneDomain([evaluation.operand(0).element, bias.element, layout.element]);

  const readBias = numerics.reals(bias);
  const isBiasShared = bias.shape[0] === 1;
  const arithmetic = layout.element.kind === 'float' ? numerics.arithmetic(layout.element) : undefined;
  const { pixels, taps } = window;
  return fillNumbers(numerics, layout, (index) => {
    const channel = index % outputChannels;
    const count = window.moveTo((index - channel) / outputChannels);
    for (let k = 0; k < count; k++) {
      const pixel = pixels[k]! * channels;
      if (isDepthwise) sum.add(pixel + Math.floor(channel / multiplier), taps[k]! * outputChannels + channel, 1, 1);
      else sum.add(pixel, channel * filterSize + taps[k]! * channels, channels, 1);
    }
    const total = sum.take();
    const offset = readBias(isBiasShared ? 0 : channel);
    return arithmetic ? arithmetic.add(arithmetic.round(total), offset) : total + offset;
  });
}
