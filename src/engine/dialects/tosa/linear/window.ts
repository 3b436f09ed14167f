import { elementCount } from '../../../ir';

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

/** Lists the kernel taps that fall on the input, not on padding, for one output pixel at a time and in index order. */
export class WindowWalker {
  /** For each tap, the input pixel under it: an index into the input's batch and spatial axes. */
  readonly pixels: Int32Array;
  /** For each tap, its index into the kernel's spatial axes. */
  readonly taps: Int32Array;
  private readonly coordinates: Int32Array;
  private outputPixel = -1;
  private count = 0;

  /** A `transposed` window gathers the inputs that a kernel placed at each of them would scatter to this output. */
  constructor(
    private readonly axes: readonly WindowAxis[],
    private readonly outputSizes: readonly number[],
    private readonly transposed = false,
  ) {
    const mostTaps = elementCount(axes.map(({ input, kernel }) => Math.min(input, kernel)));
    this.pixels = new Int32Array(mostTaps);
    this.taps = new Int32Array(mostTaps);
    this.coordinates = new Int32Array(axes.length);
  }

  /** Fills `pixels` and `taps`, and returns how many there are. */
  moveTo(outputPixel: number): number {
    if (outputPixel === this.outputPixel) return this.count;
    this.outputPixel = outputPixel;
    this.count = 0;
    let batch = outputPixel;
    for (let axis = this.axes.length - 1; axis >= 0; axis--) {
      this.coordinates[axis] = batch % this.outputSizes[axis]!;
      batch = Math.floor(batch / this.outputSizes[axis]!);
    }
    this.collect(0, batch, 0);
    return this.count;
  }

  private collect(axis: number, pixel: number, tap: number): void {
    if (axis === this.axes.length) {
      this.pixels[this.count] = pixel;
      this.taps[this.count++] = tap;
      return;
    }
    const { input, kernel, stride, dilation, before } = this.axes[axis]!;
    const output = this.coordinates[axis]!;
    if (this.transposed) {
      const reach = output - before;
      const nearest = Math.min(input - 1, Math.floor(reach / stride));
      for (let i = nearest, k = reach - i * stride; i >= 0 && k < kernel; i--, k += stride) {
        this.collect(axis + 1, pixel * input + i, tap * kernel + k);
      }
      return;
    }
    const origin = output * stride - before;
    const firstTap = Math.max(0, Math.ceil(-origin / dilation));
    for (let k = firstTap, i = origin + k * dilation; k < kernel && i < input; k++, i += dilation) {
      this.collect(axis + 1, pixel * input + i, tap * kernel + k);
    }
  }
}
