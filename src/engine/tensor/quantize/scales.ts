// Scales with a mantissa, computed in f32 as torchao computes NVFP4's.
import { F32, createRounder } from '../../formats';
import type { FloatScaling } from './schemes';

/** Rounds to f32, except where its range would lose the number. */
function single(x: number): number {
  return x >= F32.minNormal && x <= F32.max ? Math.fround(x) : x;
}

/** The scale that takes `largest` to `target`; 1 for a tensor of zeros. */
export const scaleOnto = (largest: number, target: number): number => single(largest / target) || 1;

/** Four over six leaves room above the scales, since aiming at 4 needs one that is half as large again. */
const FOUR_OVER_SIX_TOP_SCALE = 256;

interface FloatScaler {
  readonly tensorScale: number;
  /** The block scale that takes a block's largest magnitude to about `target`. */
  choose(largest: number, target: number): number;
}

export function createFloatScaler(
  { format, rule, twoLevel }: FloatScaling,
  tensorLargest: number,
  elementTarget: number,
  smallestScale = format.minNormal,
): FloatScaler {
  const topScale = rule === 'four-over-six' ? FOUR_OVER_SIX_TOP_SCALE : format.max;
  const tensorScale = twoLevel ? scaleOnto(tensorLargest, topScale * elementTarget) : 1;
  const round = createRounder(format, { mode: rule === 'up' ? 'upward' : 'to_nearest_even', saturate: true });
  return {
    tensorScale,
    choose(largest, target) {
      if (!Number.isFinite(largest)) return NaN;
      return round(Math.max(smallestScale, single(single(largest / target) / tensorScale)));
    },
  };
}

/** What an element is multiplied by before it is rounded. */
export const reciprocalOf = (tensorScale: number, blockScale: number): number =>
  single(single(1 / tensorScale) / blockScale);
