// The sizes that older TOSA left open or rounded down, and that today's must state exactly.
import { DYNAMIC, elementOf, isStatic, tensorType } from '../../ir';
import { refuse } from './draft';
import type { Draft } from './draft';

/** Where the kernel's first spatial axis is in the weights. */
const kernelAxisOf = ({ name }: Draft): number => (name === 'tosa.depthwise_conv2d' ? 0 : 1);

/** Drops what no window reaches: first from the padding at the end, then from the input. */
export function trimUnreached(draft: Draft): void {
  const [input, pad, stride] = [draft.shapeOf(0), draft.integers('pad'), draft.integers('stride')];
  const kernel = draft.integers('kernel') ?? (draft.operands[1] && draft.shapeOf(1)?.slice(kernelAxisOf(draft)));
  if (!stride || !kernel || pad?.length !== 2 * stride.length || input?.length !== stride.length + 2) return;
  const [trimmedPad, sizes] = [[...pad], [...input]];
  for (const [axis, step] of stride.entries()) {
    const [size, window, after] = [input[axis + 1]!, kernel[axis] ?? DYNAMIC, pad[2 * axis + 1]!];
    if (!isStatic([size, window]) || step < 1 || after < 0) continue;
    const distance = size - 1 + pad[2 * axis]! + after - (window - 1) * (draft.integers('dilation')?.[axis] ?? 1);
    const [unreached, written] = [distance % step, draft.shapeOf('result')?.[axis + 1] ?? DYNAMIC];
    // A result of another size was wrong in every version.
    if (distance < 0 || ![DYNAMIC, Math.floor(distance / step) + 1].includes(written)) return;
    trimmedPad[2 * axis + 1] = Math.max(0, after - unreached);
    sizes[axis + 1] = size - Math.max(0, unreached - after);
  }
  if (trimmedPad.join() !== pad.join()) draft.setIntegers('pad', trimmedPad);
  if (sizes.join() === input.join()) return;
  const operands = [
    draft.operands[0]!,
    draft.shape(
      'start',
      sizes.map(() => 0),
    ),
    draft.shape('size', sizes),
  ];
  draft.operands[0] = draft.compute('trimmed', 'tosa.slice', operands, tensorType(sizes, elementOf(draft.typeOf(0))));
}

/** The output's size once decided how much is added at the end. LLVM 15, which wrote lists in brackets, cropped by out_pad. */
export function padToOutShape(draft: Draft): void {
  const [outShape, written, stride] = ['out_shape', 'out_pad', 'stride'].map((name) => draft.integers(name));
  if (!outShape || written?.length !== 4 || stride?.length !== 2) return;
  const pad = written.map((size) => (draft.op.attributes.get('out_pad')?.kind === 'array' ? 0 - size : size));
  for (const axis of [0, 1]) {
    const [size, window] = [draft.shapeOf(0)?.[axis + 1] ?? DYNAMIC, draft.shapeOf(1)?.[axis + 1] ?? DYNAMIC];
    const wanted = [draft.shapeOf('result')?.[axis + 1], outShape[axis + 1]].find((given = 0) => given > 0);
    if (wanted && isStatic([size, window]))
      pad[2 * axis + 1] = wanted - (size - 1) * stride[axis]! - window - pad[2 * axis]!;
  }
  draft.remove('out_shape');
  if (pad.join() !== written.join()) draft.setIntegers('out_pad', pad);
}

interface Sampling {
  readonly numerator: number;
  readonly denominator: number;
  readonly offset: number;
}

const LARGEST_SCALE_NUMERATOR = 2048;

/** The fractions that a step and an offset in f32 stand for. */
function samplingOf(step: number, start: number): Sampling {
  for (let numerator = 1; numerator <= LARGEST_SCALE_NUMERATOR; numerator++) {
    const isWhole = (x: number): boolean =>
      Math.abs(Math.round(x * numerator) / numerator - x) <= 2 ** -22 * Math.max(1, Math.abs(x));
    if (step > 0 && isWhole(step) && isWhole(start))
      return { numerator, denominator: Math.round(step * numerator), offset: Math.round(start * numerator) };
  }
  return refuse(`its stride_fp and offset_fp are no fractions with a denominator up to ${LARGEST_SCALE_NUMERATOR}`);
}

/** What makes an axis come out at a size. It changes no value. */
const borderFor = ({ numerator, denominator, offset }: Sampling, input: number, output: number): number =>
  (output - 1) * denominator - (input - 1) * numerator + offset;

function giveSampling(draft: Draft, axes: readonly Sampling[], border: readonly number[]): void {
  draft.operands.push(
    draft.shape(
      'scale',
      axes.flatMap(({ numerator, denominator }) => [numerator, denominator]),
    ),
    draft.shape(
      'offset',
      axes.map(({ offset }) => offset),
    ),
    draft.shape('border', border),
  );
}

/** LLVM 15 gave the output's size, and the step between samples in fixed point or in floats. */
export function resizeByStride(draft: Draft): void {
  const [size, shift = 0] = [draft.integers('output_size'), draft.integer('shift')];
  if (size?.length !== 2 || draft.operands.length !== 1) return;
  const item = (name: string, axis: number): number => {
    const list = draft.attribute(name);
    const found = list?.kind === 'array' ? list.items[axis] : undefined;
    return found?.kind === 'float' || found?.kind === 'integer'
      ? Number(found.value)
      : refuse(`its ${name} is no list of two numbers`);
  };
  if (shift < 0 || 2 ** shift > LARGEST_SCALE_NUMERATOR) refuse(`its shift of ${shift} is out of range`);
  const axes = [0, 1].map((axis) =>
    shift === 0
      ? samplingOf(item('stride_fp', axis), item('offset_fp', axis))
      : { numerator: 2 ** shift, denominator: item('stride', axis), offset: item('offset', axis) },
  );
  const input = draft.shapeOf(0)?.slice(1, 3);
  if (!isStatic(input) || input.length !== 2)
    refuse('its border depends on the height and width of its input, which are not known');
  giveSampling(
    draft,
    axes,
    axes.map((axis, i) => borderFor(axis, input[i]!, size[i]!)),
  );
  draft.remove('output_size', 'stride', 'offset', 'shift', 'stride_fp', 'offset_fp');
}

/** From LLVM 16 the sampling was today's, in attributes, and the output's size rounded down. */
export function resizeByScale(draft: Draft): void {
  const [scale, offset, border] = ['scale', 'offset', 'border'].map((name) => draft.integers(name));
  if (scale?.length !== 4 || offset?.length !== 2 || border?.length !== 2 || draft.operands.length !== 1) return;
  const axes = offset.map((start, i) => ({ numerator: scale[2 * i]!, denominator: scale[2 * i + 1]!, offset: start }));
  const exact = axes.map((axis, i) => {
    const [input, output] = [draft.shapeOf(0)?.[i + 1] ?? DYNAMIC, draft.shapeOf('result')?.[i + 1] ?? DYNAMIC];
    if (input === DYNAMIC || axis.denominator < 1) return border[i]!;
    const distance = (input - 1) * axis.numerator - axis.offset + border[i]!;
    return borderFor(axis, input, output === DYNAMIC ? Math.floor(distance / axis.denominator) + 1 : output);
  });
  giveSampling(draft, axes, exact);
  draft.remove('scale', 'offset', 'border');
}

/** Gives the operands of lower rank leading axes of size 1. */
export function equalizeRanks(draft: Draft): void {
  const shapes = draft.operands.slice(0, draft.name === 'tosa.select' ? 3 : 2).map((_, i) => draft.shapeOf(i));
  const rank = Math.max(...shapes.map((shape) => shape?.length ?? 0));
  for (const [i, shape] of shapes.entries()) {
    if (shape && shape.length < rank)
      draft.operands[i] = draft.reshaped(draft.operands[i]!, [...Array<number>(rank - shape.length).fill(1), ...shape]);
  }
}
