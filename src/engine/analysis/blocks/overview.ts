import { E8M0, MX_BLOCK_SIZE, valueTable } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';
import type { RunView } from '../explain';
import { extentOf, reducePlane } from '../heat-grid';
import type { Extent, HeatGrid } from '../heat-grid';
import { countLosses } from './contents';
import type { Loss } from './contents';
import { scaleCodesOf } from './find';
import type { BlockValue } from './find';

export type BlockMeasure = 'scale' | Loss;

export interface BlockOverview {
  /** How many of the leading axes number the rows; the others run across. */
  readonly rowRank: number;
  /** A cell holds the scale's exponent, or a count of elements. */
  readonly grid: HeatGrid;
  readonly measure: BlockMeasure;
  readonly extent: Extent;
  readonly nanScales: number;
  /** The elements lost in the whole value, and in the block that each cell shows. Absent without originals. */
  readonly losses?: Record<Loss, { readonly total: number; readonly byCell: Uint8Array }>;
}

/** Counting passes over every element, so it is done once. Keyed by the scales, since data can pair with several. */
const counted = new WeakMap<object, WeakMap<object, ReturnType<typeof countLosses>>>();

function lossesOf(run: RunView, value: BlockValue): ReturnType<typeof countLosses> {
  const byScale = counted.get(value.data) ?? new WeakMap();
  counted.set(value.data, byScale);
  const key = value.scale ?? value.data;
  if (!byScale.has(key)) byScale.set(key, countLosses(run, value));
  return byScale.get(key);
}

const FEW_ROWS = 8;

/** Only the last axis runs across, unless that leaves a tall strip, as it would for an image with 32 channels. */
function rowRankOf(shape: Shape): number {
  let rank = shape.length - 1;
  const rows = (): number => elementCount(shape.slice(0, rank));
  while (rank > 1 && rows() > FEW_ROWS && elementCount(shape.slice(rank - 1)) / MX_BLOCK_SIZE < rows()) rank--;
  return rank;
}

export function blockOverview(run: RunView, value: BlockValue, wanted: BlockMeasure): BlockOverview {
  const [codes, counts, scales] = [scaleCodesOf(value), lossesOf(run, value), valueTable(E8M0)];
  const { shape } = value.data.tensor;
  const rowRank = rowRankOf(shape);
  const columns = elementCount(shape.slice(rowRank)) / MX_BLOCK_SIZE;
  const { length: count } = codes;
  const plane = { rows: count / columns, columns, offset: 0, rowStride: columns, columnStride: 1, count };
  const measure = counts ? wanted : 'scale';
  const hasNanScale = (block: number): boolean => Number.isNaN(scales[codes[block]!]);
  // Codes, unlike exponents, are never negative, so a cell of several blocks shows the largest scale.
  const read = (block: number): number =>
    hasNanScale(block) ? NaN : measure === 'scale' ? codes[block]! : counts![measure][block]!;
  const bias = measure === 'scale' ? E8M0.bias : 0;
  const reduced = reducePlane(plane, read);
  const lost = (loss: Loss): { total: number; byCell: Uint8Array } => ({
    total: counts![loss].reduce((sum, each) => sum + each, 0),
    byCell: Uint8Array.from(reduced.picks!, (block) => counts![loss][block]!),
  });
  let [nanScales, smallestScales] = [0, 0];
  for (let block = 0; block < count; block++) {
    nanScales += Number(hasNanScale(block));
    smallestScales += Number(codes[block] === 0);
  }
  // All-zero blocks take the smallest scale, which would squeeze every other into one colour.
  const skipsSmallest = measure === 'scale' && nanScales + smallestScales < count;
  const extent = extentOf(count, (block) => (skipsSmallest && codes[block] === 0 ? NaN : read(block) - bias));
  return {
    rowRank,
    grid: { ...reduced, values: Float64Array.from(reduced.values, (each) => each - bias) },
    measure,
    extent,
    nanScales,
    losses: counts && { clipped: lost('clipped'), flushed: lost('flushed') },
  };
}
