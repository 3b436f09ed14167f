// What the blocks of one value hold, and what quantizing cost them.
import { E8M0, MX_BLOCK_SIZE, decode, finiteLimits, valueTable } from '../../formats';
import { codeAt } from '../../ir';
import { undefinedReason, unscaledReader } from '../../tensor';
import type { RunView } from '../explain';
import { scaleCodesOf } from './find';
import type { BlockValue } from './find';
import { Origins, indicesOfBlock } from './origins';
import type { ScaleSource } from './origins';

export type Loss = 'clipped' | 'flushed';

interface ScaledElement {
  readonly code: bigint;
  /** What the code stands for, before and after scaling. */
  readonly unscaled: number;
  readonly value: number;
  readonly original?: number;
  readonly loss?: Loss;
  readonly isUndefined: boolean;
}

export interface BlockContents {
  readonly block: number;
  readonly scaleCode: number;
  readonly source: ScaleSource | (Omit<ScaleSource, 'kind'> & { readonly kind: 'chosen'; readonly largest: number });
  readonly elements: readonly ScaledElement[];
}

const scaleOf = (value: BlockValue, block: number): number => valueTable(E8M0)[scaleCodesOf(value)[block]!]!;

function lossFinder({ data }: BlockValue): (original: number, scale: number, index: number) => Loss | undefined {
  const { format } = data.tensor;
  const [lowest, read] = [decode(format, finiteLimits(format)[0]), unscaledReader(data.tensor)];
  return (original, scale, index) => {
    const scaled = original / scale;
    if (scaled > format.max || scaled < lowest) return 'clipped';
    return original !== 0 && read(index) * scale === 0 ? 'flushed' : undefined;
  };
}

export function blockContents(run: RunView, value: BlockValue, block: number): BlockContents {
  const { tensor } = value.data;
  const origins = new Origins(run, value);
  const quantization = origins.quantization(block);
  const [scale, read, lossOf] = [scaleOf(value, block), unscaledReader(tensor), lossFinder(value)];
  const by = quantization?.by.value;
  return {
    block,
    scaleCode: scaleCodesOf(value)[block]!,
    source: by
      ? { kind: 'chosen', name: by.name, opName: by.definingOp?.name, largest: quantization.largest }
      : origins.scaleSource(block),
    elements: indicesOfBlock(block).map((index, place) => {
      const original = quantization?.originals[place];
      return {
        code: codeAt(tensor.codes, index),
        unscaled: read(index),
        value: read(index) * scale,
        original,
        loss: original === undefined ? undefined : lossOf(original, scale, index),
        isUndefined: undefinedReason(tensor, index) !== undefined,
      };
    }),
  };
}

/** How many elements of each block were clipped and flushed; undefined if no block has originals. */
export function countLosses(run: RunView, value: BlockValue): Record<Loss, Uint8Array> | undefined {
  const { length } = scaleCodesOf(value);
  const [origins, lossOf] = [new Origins(run, value), lossFinder(value)];
  const counts = { clipped: new Uint8Array(length), flushed: new Uint8Array(length) };
  let hasOriginals = false;
  for (let block = 0; block < length; block++) {
    const scale = scaleOf(value, block);
    origins.quantization(block)?.originals.forEach((original, place) => {
      hasOriginals = true;
      const loss = lossOf(original, scale, block * MX_BLOCK_SIZE + place);
      if (loss) counts[loss][block]!++;
    });
  }
  return hasOriginals ? counts : undefined;
}
