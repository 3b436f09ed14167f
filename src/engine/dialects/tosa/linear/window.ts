import type { Shape } from '../../../ir';
import { stridesOf } from '../../../tensor';
import type { LoopNest } from '../../../tensor';

/** How a kernel moves along one spatial axis of its input. */
export interface WindowAxis {
  readonly input: number;
  readonly kernel: number;
  readonly stride: number;
  readonly dilation: number;
  readonly before: number;
  readonly after: number;
}

export interface WindowSettings {
  /** Before and after, for each axis in turn. */
  readonly pad: readonly number[];
  readonly stride: readonly number[];
  readonly dilation?: readonly number[];
}

/** `input` and `kernel` hold the sizes of the spatial axes alone. */
export function windowAxes(
  input: readonly number[],
  kernel: readonly number[],
  { pad, stride, dilation }: WindowSettings,
): WindowAxis[] {
  return stride.map((step, i) => ({
    input: input[i]!,
    kernel: kernel[i]!,
    stride: step,
    dilation: dilation?.[i] ?? 1,
    before: pad[2 * i]!,
    after: pad[2 * i + 1]!,
  }));
}

/**
 * The loops of a kernel that slides over an input of shape [N, spatial..., C], as far as that input goes: the batch and
 * the result's pixels, and the kernel's taps. `tapSize` is how many elements a weight has for each tap.
 */
export function slidingLoops(
  input: Shape,
  axes: readonly WindowAxis[],
  outputSizes: readonly number[],
  { tapSize = 0, transposed = false } = {},
): Required<LoopNest> {
  const [inputStrides, tapStrides] = [stridesOf(input), stridesOf(axes.map(({ kernel }) => kernel))];
  return {
    parallel: [{ size: input[0]!, a: inputStrides[0]!, b: 0 }, ...outputSizes.map((size) => ({ size, a: 0, b: 0 }))],
    summed: axes.map(({ kernel }, i) => ({ size: kernel, a: 0, b: tapStrides[i]! * tapSize })),
    windows: axes.map((axis, i) => ({ ...axis, output: i + 1, tap: i, step: inputStrides[i + 1]!, transposed })),
  };
}
