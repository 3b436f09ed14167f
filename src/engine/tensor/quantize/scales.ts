// How each block gets its scale. Scales with a mantissa are computed in f32, as torchao and GGML compute them.
import { F32, SATURATING, createRounder, createScaleChooser, integerFormat } from '../../formats';
import { BlockMethod } from '../kernels/operations';
import { elementRange } from './scheme';
import type { FloatScaling, GgmlScaling, Scheme } from './scheme';

const { minNormal: SMALLEST_SINGLE, max: LARGEST_SINGLE } = F32;

/** Rounds to f32, except where its range would lose the number. */
function single(x: number): number {
  const magnitude = Math.abs(x);
  return magnitude >= SMALLEST_SINGLE && magnitude <= LARGEST_SINGLE ? Math.fround(x) : x;
}

/** The scale that takes `largest` to `target`; 1 for a tensor of zeros. */
const scaleOnto = (largest: number, target: number): number => single(largest / target) || 1;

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

/** What a block's scale is fitted to, and what comes of it. One object serves block after block. */
export class BlockScale {
  low = 0;
  high = 0;
  /** The first value of the largest magnitude; NaN if the block holds one. */
  extreme = 0;
  /** The scale is chosen as if the values were this many times as large. */
  stretch = 1;

  /** As it is stored. */
  scale = 1;
  /** An element stands for `(element - zeroPoint) * factor + minimum`. Adding -0 changes nothing. */
  factor = 1;
  zeroPoint = 0;
  minimum = -0;
  /** Unless the scheme divides by `factor`, a value is scaled as `(value - origin) * reciprocal`, in f32. */
  reciprocal = 1;
  origin = 0;
}

/** How values become elements. */
export function methodOf({ scaling, codebook }: Scheme): BlockMethod {
  if (codebook) return BlockMethod.Codebook;
  if (scaling.kind === 'ggml' && scaling.fit !== 'magnitude') return BlockMethod.GgmlNibble;
  return 'format' in scaling ? BlockMethod.Multiply : BlockMethod.Divide;
}

type Fit = (block: BlockScale) => void;

/** The choice of scales, which the per-element path and the kernels share. */
export interface Scaler {
  readonly tensorScale: number;
  readonly fit: Fit;
  /** The stretches to try. The first with the least squared error is kept. */
  readonly stretches: readonly number[];
}

/** From a half to one and a half, in steps of 1/32, the nearest to 1 first. */
const SEARCHED = Array.from({ length: 33 }, (_, i) => 1 + (i % 2 === 0 ? i : -i - 1) / 64);
const SEARCHED_POWERS = [1, 0.5, 2];

function floatFit(scheme: Scheme, scaling: FloatScaling, tensorLargest: number): Omit<Scaler, 'stretches'> {
  const [lowest, highest] = elementRange(scheme);
  const target = (scaling.zeroPoint ? (highest - lowest) / 2 : highest) * scheme.headroom;
  const { tensorScale, choose } = createFloatScaler(scaling, tensorLargest, target, scaling.smallest);
  const roundZeroPoint = scaling.zeroPoint ? createRounder(integerFormat(32, false), SATURATING) : undefined;
  const fit: Fit = (block) => {
    const { stretch } = block;
    const low = Math.min(block.low, 0);
    const isSpan = roundZeroPoint && Number.isFinite(block.extreme);
    const largest = isSpan ? (Math.max(block.high, 0) - low) / 2 : Math.abs(block.extreme);
    block.scale = choose(largest, target / stretch);
    block.factor = block.scale * tensorScale;
    block.reciprocal = reciprocalOf(tensorScale, block.scale);
    block.zeroPoint = isSpan
      ? Math.min(highest, lowest + roundZeroPoint((-low * stretch) / (block.factor * scheme.headroom)))
      : 0;
  };
  return { tensorScale, fit };
}

function ggmlFit({ element }: Scheme, { format, fit }: GgmlScaling): Fit {
  const round = createRounder(format, SATURATING);
  const middle = (element.max + 1) / 2;
  return (block) => {
    const { stretch } = block;
    let step: number;
    if (!Number.isFinite(block.extreme)) step = NaN;
    else if (fit === 'magnitude') step = Math.abs(block.extreme) / element.max;
    else step = fit === 'extreme' ? block.extreme / -middle : single(block.high - block.low) / element.max;
    step = single(step * stretch);
    block.scale = block.factor = round(step);
    block.reciprocal = step === 0 ? 0 : single(1 / step);
    if (fit === 'extreme') block.zeroPoint = middle;
    if (fit !== 'range') return;
    // The range is stretched about its middle.
    block.origin = single(block.low + ((block.high - block.low) * (1 - stretch)) / 2);
    block.minimum = round(block.origin);
  };
}

export function createScaler(scheme: Scheme, tensorLargest: number): Scaler {
  const { element, scaling, headroom, search } = scheme;
  switch (scaling.kind) {
    case 'none':
    case 'tensor': {
      const tensorScale = scaling.kind === 'tensor' ? scaleOnto(tensorLargest, element.max * headroom) : 1;
      return { tensorScale, fit: (block) => void (block.factor = tensorScale), stretches: [1] };
    }
    case 'power-of-two': {
      const choose = createScaleChooser(element, scaling.rule);
      const fit: Fit = (block) => {
        block.scale = choose(Math.abs(block.extreme) * block.stretch);
        block.factor = block.scale / headroom;
      };
      return { tensorScale: 1, fit, stretches: search ? SEARCHED_POWERS : [1] };
    }
    case 'float': {
      const stretches = search ? SEARCHED : scaling.rule === 'four-over-six' ? [1, 6 / 4] : [1];
      return { ...floatFit(scheme, scaling, tensorLargest), stretches };
    }
    case 'ggml':
      return { tensorScale: 1, fit: ggmlFit(scheme, scaling), stretches: search ? SEARCHED : [1] };
  }
}
