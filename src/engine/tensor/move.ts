import { F64, MX_BLOCK_SIZE } from '../formats';
import { elementCount } from '../ir';
import type { Codes } from '../ir';
import type { TensorBuilder } from './builder';
import { stridedIndex, stridesOf } from './indexing';
import { LEAST_RUN, copyBox } from './kernels/copy';
import type { Box, View } from './kernels/copy';
import { moveMarks } from './marks';
import type { Numerics } from './numerics';
import { valueReader } from './read';
import type { Reader } from './read';
import { EvaluationError, checkedCount, undefinedReason } from './tensor';
import type { Layout, Tensor } from './tensor';

/** How the elements of a result lie in its sources. */
export type MovePlan =
  /** They are those of the only source, in the same order. */
  | { readonly kind: 'same' }
  /** A later box overwrites an earlier one. `inPlace` says that the first is all of the first source, whose storage may be taken. */
  | { readonly kind: 'boxes'; readonly boxes: readonly Box[]; readonly inPlace?: boolean }
  /** Each so many are consecutive in one source, and are marked undefined all or not at all. */
  | { readonly kind: 'runs'; readonly length: number };

/** The same elements in another shape. It shares their storage. */
export const reshaped = (numerics: Numerics, layout: Layout, source: Tensor): Tensor =>
  numerics.move(layout, [source], (index) => index, { kind: 'same' });

/** The elements that a strided view of a source reaches, in the order of the view's own shape. */
export const viewOf = (numerics: Numerics, layout: Layout, source: Tensor, view: View): Tensor =>
  numerics.move(layout, [source], stridedIndex(view.shape, view.strides, view.offset), {
    kind: 'boxes',
    boxes: [view],
  });

/** For each element of a result, its place in the sources laid end to end. */
function placesOf(count: number, sources: readonly Tensor[], boxes: readonly Box[]): Uint32Array {
  const [places, starts] = [new Uint32Array(count), [0]];
  for (const { shape } of sources) starts.push(starts.at(-1)! + elementCount(shape));
  for (const { source = 0, shape, strides, offset = 0, target } of boxes) {
    const from = stridedIndex(shape, strides, starts[source]! + offset);
    const to = stridedIndex(shape, target?.strides ?? stridesOf(shape), target?.offset);
    for (let i = 0, length = elementCount(shape); i < length; i++) places[to(i)] = from(i);
  }
  return places;
}

/** The result that these boxes fill between them. */
export function assemble(
  numerics: Numerics,
  layout: Layout,
  given: readonly Tensor[],
  boxes: readonly Box[],
  inPlace = false,
): Tensor {
  // In a run without rounding, some may be held in f64 and others not.
  const hasF64 = given.some(({ format, scales }) => format === F64 && !scales);
  const sources = given.map((source) =>
    hasF64 && source.format !== F64 ? numerics.convert(source, layout.element) : source,
  );
  let places: Uint32Array | undefined;
  const locate: Reader = (index) => (places ??= placesOf(elementCount(layout.shape), sources, boxes))[index]!;
  return numerics.move(layout, sources, locate, { kind: 'boxes', boxes, inPlace });
}

/** `dest` with a box of `source` written over it. That costs no copy of `dest` if it is the evaluation's `spare`. */
export function overwrite(
  { numerics, spare }: { readonly numerics: Numerics; readonly spare?: Tensor },
  dest: Tensor,
  source: Tensor,
  box: Box,
): Tensor {
  const { element, shape } = dest;
  const whole = { shape: [elementCount(shape)], strides: [1] };
  return assemble(numerics, { element, shape }, [dest, source], [whole, { ...box, source: 1 }], dest === spare);
}

/** The box of the scales that go with a box of elements, if that moves whole blocks. */
function scaleBox(box: Box): Box | undefined {
  const inBlocks = <Walk extends Omit<View, 'shape'>>(walk: Walk): Walk | undefined => {
    const { strides, offset = 0 } = walk;
    const steps = [offset, ...strides.slice(0, -1)].map((step) => step / MX_BLOCK_SIZE);
    const isWhole = strides.at(-1) === 1 && steps.every(Number.isInteger);
    return isWhole ? { ...walk, offset: steps[0], strides: [...steps.slice(1), 1] } : undefined;
  };
  const [from, target, blocks] = [inBlocks(box), box.target && inBlocks(box.target), box.shape.at(-1)! / MX_BLOCK_SIZE];
  const isWhole = from && (target || !box.target) && Number.isInteger(blocks);
  return isWhole ? { ...from, target, shape: box.shape.with(-1, blocks) } : undefined;
}

function moveBoxes(
  builder: TensorBuilder,
  layout: Layout,
  sources: readonly Tensor[],
  plan: Extract<MovePlan, { kind: 'boxes' }>,
): Tensor | undefined {
  const first = sources[0]!;
  const inPlace = plan.inPlace === true && !first.scales;
  const boxes = inPlace ? plan.boxes.slice(1) : plan.boxes;
  const scaleBoxes = first.scales ? boxes.map(scaleBox) : undefined;
  if (scaleBoxes?.includes(undefined)) return undefined;
  const copy = (codes: Codes): void => boxes.forEach((box) => copyBox(codes, sources[box.source ?? 0]!.codes, box));
  if (inPlace) copy(first.codes);
  const copied = inPlace ? first : builder.buildAtOnce(layout, first.format, copy);
  const moved = { ...copied, undefinedElements: moveMarks(copied.codes.length, sources, boxes, inPlace) };
  if (!scaleBoxes) return moved;
  const scales = new Uint8Array(moved.codes.length / MX_BLOCK_SIZE);
  for (const box of scaleBoxes) copyBox(scales, sources[box!.source ?? 0]!.scales!, box!);
  return { ...moved, scales };
}

/** Finds the source that holds a place, leaving the index within it in `offset`. */
class SourceCursor {
  source = 0;
  offset = 0;

  constructor(private readonly sources: readonly Tensor[]) {}

  seek(place: number): Tensor {
    this.offset = place;
    for (this.source = 0; this.source < this.sources.length && this.offset >= 0; this.source++) {
      const tensor = this.sources[this.source]!;
      if (this.offset < tensor.codes.length) return tensor;
      this.offset -= tensor.codes.length;
    }
    throw new EvaluationError('the op reads outside its operands');
  }
}

/**
 * Copies codes where it can. Where the sources are stored differently, or a block would mix scales, no copy of the
 * codes exists, and `store` rounds the values afresh.
 */
export function moveElements(
  builder: TensorBuilder,
  layout: Layout,
  sources: readonly Tensor[],
  locate: Reader,
  store: (compute: Reader) => Tensor,
  plan?: MovePlan,
): Tensor {
  const cursor = new SourceCursor(sources);
  const storeValues = (): Tensor => {
    const readers = sources.map(valueReader);
    return store((index) => {
      cursor.seek(locate(index));
      return readers[cursor.source]!(cursor.offset);
    });
  };
  const first = sources[0];
  const isBlockScaled = layout.element.kind === 'block-scaled';
  const isAlike = ({ format, element, scales }: Tensor): boolean =>
    format.bits === first?.format.bits &&
    (element.text === layout.element.text ||
      (format.kind === 'integer' && !scales && layout.element.kind !== 'float' && !isBlockScaled));
  if (!first || !sources.every(isAlike)) return storeValues();

  let mixesScales = isBlockScaled && (layout.shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0;
  if (plan?.kind === 'same' && !mixesScales && checkedCount(layout.shape) === first.codes.length) {
    const { format, codes, scales, undefinedElements } = first;
    return { element: layout.element, shape: layout.shape, format, codes, scales, undefinedElements };
  }
  const isPlain = !mixesScales && sources.every(({ undefinedElements }) => !undefinedElements);
  const boxed = !mixesScales && plan?.kind === 'boxes' && moveBoxes(builder, layout, sources, plan);
  if (boxed) return boxed;

  const scales = isBlockScaled ? new Uint8Array(Math.ceil(checkedCount(layout.shape) / MX_BLOCK_SIZE)) : undefined;
  const copyElement = (codes: Codes, index: number): void => {
    const source = cursor.seek(locate(index));
    codes[index] = source.codes[cursor.offset]!;
    const reason = undefinedReason(source, cursor.offset);
    if (reason !== undefined) builder.markUndefined(reason);
    if (!scales) return;
    const scale = source.scales![Math.floor(cursor.offset / MX_BLOCK_SIZE)]!;
    const block = Math.floor(index / MX_BLOCK_SIZE);
    if (index % MX_BLOCK_SIZE === 0) scales[block] = scale;
    else mixesScales ||= scales[block] !== scale;
  };
  const copyRuns = (codes: Codes, length: number): void => {
    for (let start = 0; start < codes.length; start += length) {
      copyElement(codes, (builder.index = start));
      const run = sources[cursor.source]!.codes.subarray(cursor.offset, cursor.offset + length);
      if (!builder.isMarked) (codes as Uint8Array).set(run as Uint8Array, start);
      else for (let index = start + 1; index < start + length; index++) copyElement(codes, (builder.index = index));
    }
  };
  const moved =
    isPlain && !scales && plan?.kind === 'runs' && plan.length >= LEAST_RUN
      ? builder.buildAtOnce(layout, first.format, (codes) => copyRuns(codes, plan.length))
      : builder.build(layout, first.format, (codes) => (index) => copyElement(codes, index));
  return mixesScales ? storeValues() : { ...moved, scales };
}
