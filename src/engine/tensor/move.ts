import { MX_BLOCK_SIZE } from '../formats';
import type { TensorBuilder } from './builder';
import { valueReader } from './read';
import type { Reader } from './read';
import { EvaluationError, checkedCount, undefinedReason } from './tensor';
import type { Layout, Tensor } from './tensor';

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

  const scales = isBlockScaled ? new Uint8Array(Math.ceil(checkedCount(layout.shape) / MX_BLOCK_SIZE)) : undefined;
  let mixesScales = isBlockScaled && (layout.shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0;
  const moved = builder.build(layout, first.format, (codes) => (index) => {
    const source = cursor.seek(locate(index));
    codes[index] = source.codes[cursor.offset]!;
    const reason = undefinedReason(source, cursor.offset);
    if (reason !== undefined) builder.markUndefined(reason);
    if (!scales) return;
    const scale = source.scales![Math.floor(cursor.offset / MX_BLOCK_SIZE)]!;
    const block = Math.floor(index / MX_BLOCK_SIZE);
    if (index % MX_BLOCK_SIZE === 0) scales[block] = scale;
    else mixesScales ||= scales[block] !== scale;
  });
  return mixesScales ? storeValues() : { ...moved, scales };
}
