// Copies boxes of codes.
import { elementCount } from '../../ir';
import type { Codes, Shape } from '../../ir';
import { stridesOf } from '../indexing';
import { bytesOf, withWorkspace } from './workspace';

/** A strided walk through a source: element `i` of `shape` is at `offset` plus its coordinates times `strides`. */
export interface View {
  readonly shape: Shape;
  readonly strides: readonly number[];
  readonly offset?: number;
}

/** A view of one of an op's sources, and where in the result it goes. By default it is the first, and fills the result. */
export interface Box extends View {
  readonly source?: number;
  readonly target?: Omit<View, 'shape'>;
}

/** Its steps are those through the source and the result. */
interface Axis {
  readonly size: number;
  readonly from: number;
  readonly to: number;
}

/** Shorter runs are not worth a call of the host's own copy. */
export const LEAST_RUN = 32;
/** A kernel needs all that a view spans in its memory, which does not pay for a sparse view. */
const MOST_SPAN_AN_ELEMENT = 16;

/** The fewest axes, but at least two, that make the same walk. */
export function mergedAxes({ shape, strides, target }: Box): Axis[] {
  const toStrides = target?.strides ?? stridesOf(shape);
  const axes: Axis[] = [];
  shape.forEach((size, i) => {
    const [axis, outer] = [{ size, from: strides[i]!, to: toStrides[i]! }, axes.at(-1)];
    if (size === 1) return;
    if (outer?.from === size * axis.from && outer.to === size * axis.to) axis.size *= axes.pop()!.size;
    axes.push(axis);
  });
  while (axes.length < 2) axes.unshift({ size: 1, from: 1, to: 1 });
  return axes;
}

/** The two arrays are of one kind, so either kind stands for both. */
function copyRuns(
  target: Uint8Array,
  source: Uint8Array,
  axes: readonly Axis[],
  depth: number,
  to: number,
  from: number,
): void {
  const { size, from: fromStep, to: toStep } = axes[depth]!;
  if (depth < axes.length - 1) {
    for (let i = 0; i < size; i++) copyRuns(target, source, axes, depth + 1, to + i * toStep, from + i * fromStep);
  } else if (size >= LEAST_RUN && toStep === 1 && fromStep === 1) target.set(source.subarray(from, from + size), to);
  else if (size >= LEAST_RUN && toStep === 1 && fromStep === 0) target.fill(source[from]!, to, to + size);
  else for (let i = 0; i < size; i++) target[to + i * toStep] = source[from + i * fromStep]!;
}

/** Says whether a kernel filled the whole target. */
function copyByKernel(target: Codes, source: Codes, axes: readonly Axis[], offset: number): boolean {
  const reach = (pick: typeof Math.min): number =>
    axes.reduce((sum, { size, from }) => sum + pick(0, (size - 1) * from), offset);
  const [start, end, width] = [reach(Math.min), reach(Math.max) + 1, source.BYTES_PER_ELEMENT];
  if (end - start > MOST_SPAN_AN_ELEMENT * target.length) return false;
  // The kernel transposes its last two axes, so the one along which the source is consecutive becomes the first of them.
  const outer = axes.slice(0, -1).sort((x, y) => Number(x.from === 1) - Number(y.from === 1));
  const table = Int32Array.from(
    [...outer, axes.at(-1)!].flatMap(({ size, from, to }) => [size, from * width, to * width]),
  );
  const copied = withWorkspace((workspace) => {
    const from = workspace.put(source.subarray(start, end)) + (offset - start) * width;
    const [to, tableAddress] = [workspace.allocate(target.byteLength), workspace.put(table)];
    workspace.kernels.copyBox(width, to, from, tableAddress, axes.length);
    bytesOf(target).set(workspace.bytes.subarray(to, to + target.byteLength));
    return true;
  });
  return copied ?? false;
}

export function copyBox(target: Codes, source: Codes, box: Box): void {
  if (elementCount(box.shape) === 0) return;
  const { offset = 0 } = box;
  const axes = mergedAxes(box);
  const inner = axes.at(-1)!;
  const hasLongRuns = inner.size >= LEAST_RUN && (inner.from === 0 || inner.from === 1);
  if (!hasLongRuns && !box.target && copyByKernel(target, source, axes, offset)) return;
  copyRuns(target as Uint8Array, source as Uint8Array, axes, 0, box.target?.offset ?? 0, offset);
}
