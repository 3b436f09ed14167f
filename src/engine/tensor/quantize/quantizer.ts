// The definition of quantizing, one block and one element at a time. `kernel.ts` is tested equal to it.
import {
  SATURATING,
  clamp,
  createArrayRounder,
  createEncoder,
  createRandom,
  createRounder,
  gapAt,
  integerFormat,
  isNegative,
  lowestOf,
} from '../../formats';
import type { ArrayRounder } from '../../formats';
import { BlockMethod } from '../kernels/operations';
import { Blocking } from './blocking';
import { rotate } from './rotation';
import type { Sample } from './sample';
import { BlockScale, createScaler, methodOf } from './scales';
import type { Scaler } from './scales';
import { elementRange, hasTensorScale, hasZeroPoint } from './scheme';
import type { Codebook, Scheme } from './scheme';

/** An f32 scale can leave the value that it was made for this far past the largest element. */
const SCALE_SLACK = 1 + 2 ** -22;

/** In elements, before the zero point is taken off. */
export interface Bounds {
  readonly lowest: number;
  readonly highest: number;
  /** Scaled values outside these count as clipped. */
  readonly clipBelow: number;
  readonly clipAbove: number;
}

export function boundsOf(scheme: Scheme): Bounds {
  const [lowest, highest] = elementRange(scheme);
  const slack = hasZeroPoint(scheme) ? (highest - lowest) * (SCALE_SLACK - 1) : 0;
  return {
    lowest: scheme.usesLowestCode ? lowestOf(scheme.element) : lowest,
    highest,
    clipBelow: Math.min(0, lowest * SCALE_SLACK) - slack,
    clipAbove: highest * SCALE_SLACK,
  };
}

/** A value above the nth of these is nearer to the next entry. One that is on it takes the lower. */
export const midpointsOf = ({ values }: Codebook): number[] =>
  values.slice(1).map((value, i) => (values[i]! + value) / 2);

/** Quantizes the values that are put in `original`, into buffers that it reuses. */
export class BlockQuantizer {
  readonly original: Float64Array;
  /** What is quantized: the originals themselves, unless the scheme rotates them. */
  readonly rotated: Float64Array;
  /** Those over their scale, and the elements that they round to, less the zero point. */
  readonly scaled: Float64Array;
  readonly rounded: Float64Array;
  /** The values read back. */
  readonly restored: Float64Array;
  readonly fitted = new BlockScale();
  readonly tensorScale: number;
  count = 0;
  private block = 0;
  private readonly bounds: Bounds;
  private readonly scaler: Scaler;
  private readonly method: BlockMethod;
  private readonly hasNegativeZero: boolean;
  private readonly round: ArrayRounder;
  private encode: ((value: number) => number) | undefined;

  constructor(
    private readonly scheme: Scheme,
    capacity: number,
    tensorLargest = 0,
  ) {
    const { element } = scheme;
    this.original = new Float64Array(capacity);
    this.rotated = scheme.hadamard ? new Float64Array(capacity) : this.original;
    this.scaled = new Float64Array(capacity);
    this.rounded = new Float64Array(capacity);
    this.restored = new Float64Array(capacity);
    this.bounds = boundsOf(scheme);
    this.scaler = createScaler(scheme, tensorLargest);
    this.tensorScale = this.scaler.tensorScale;
    this.method = methodOf(scheme);
    this.hasNegativeZero = element.kind === 'float' && element.hasNegativeZero;
    this.round = this.createRounding();
  }

  /** Takes the first `count` originals. The block's number seeds stochastic rounding. */
  quantize(count: number, block = 0): void {
    this.count = count;
    this.block = block;
    const { hadamard } = this.scheme;
    if (hadamard) {
      this.rotated.set(this.original);
      rotate(this.rotated, 0, count);
    }
    this.findExtremes();
    this.apply(this.bestStretch());
    if (hadamard) rotate(this.restored, 0, count);
  }

  /** The element as it is stored, less the zero point. Rounding may have lost the sign of a zero. */
  stored(k: number): number {
    if (this.rounded[k] !== 0) return this.rounded[k]!;
    return this.hasNegativeZero && isNegative(this.scaled[k]!) ? -0 : 0;
  }

  code(k: number): number {
    const { element, codebook } = this.scheme;
    if (codebook) return Math.max(0, codebook.values.indexOf(this.rounded[k]!));
    this.encode ??= createEncoder(element, SATURATING);
    const { zeroPoint } = this.fitted;
    return this.encode(zeroPoint === 0 ? this.stored(k) : this.stored(k) + zeroPoint);
  }

  isClipped(k: number): boolean {
    const { bounds, fitted, scaled } = this;
    return scaled[k]! > bounds.clipAbove - fitted.zeroPoint || scaled[k]! < bounds.clipBelow - fitted.zeroPoint;
  }

  private findExtremes(): void {
    const { rotated, count, fitted } = this;
    let low = Infinity;
    let high = -Infinity;
    let extreme = 0;
    for (let k = 0; k < count; k++) {
      const value = rotated[k]!;
      if (value < low) low = value;
      if (value > high) high = value;
      if (Math.abs(value) > Math.abs(extreme) || Number.isNaN(value)) extreme = value;
    }
    fitted.low = low;
    fitted.high = high;
    fitted.extreme = extreme;
  }

  private bestStretch(): number {
    const { rotated, restored, count } = this;
    const { stretches } = this.scaler;
    let best = 1;
    let least = Infinity;
    if (stretches.length === 1) return best;
    for (const stretch of stretches) {
      this.apply(stretch);
      let sum = 0;
      for (let k = 0; k < count; k++) {
        const error = restored[k]! - rotated[k]!;
        sum += error * error;
      }
      if (sum < least) [best, least] = [stretch, sum];
    }
    return best;
  }

  private apply(stretch: number): void {
    const { rotated, scaled, restored, count, fitted, method } = this;
    fitted.stretch = stretch;
    this.scaler.fit(fitted);
    const { factor, reciprocal, origin, minimum } = fitted;
    if (method === BlockMethod.Divide) {
      for (let k = 0; k < count; k++) scaled[k] = rotated[k]! / factor;
    } else if (method === BlockMethod.GgmlNibble) {
      for (let k = 0; k < count; k++) scaled[k] = Math.fround(Math.fround(rotated[k]! - origin) * reciprocal);
    } else {
      for (let k = 0; k < count; k++) scaled[k] = Math.fround(rotated[k]! * reciprocal);
    }
    this.round(count);
    for (let k = 0; k < count; k++) restored[k] = this.stored(k) * factor + minimum;
  }

  private createRounding(): ArrayRounder {
    const { scaled, rounded, fitted, scheme } = this;
    const { element, rounding, seed, codebook } = scheme;
    const { lowest, highest } = this.bounds;
    const each =
      (round: (x: number) => number): ArrayRounder =>
      (count) => {
        const [low, high] = [lowest - fitted.zeroPoint, highest - fitted.zeroPoint];
        for (let k = 0; k < count; k++)
          rounded[k] = Number.isNaN(scaled[k]) ? NaN : round(clamp(scaled[k]!, low, high));
      };
    if (codebook) {
      const midpoints = midpointsOf(codebook);
      return each((x) => codebook.values[midpoints.findLastIndex((midpoint) => x > midpoint) + 1]!);
    }
    if (this.method === BlockMethod.GgmlNibble) {
      // GGML adds the zero point and a half in f32, and drops the fraction.
      return each((x) => Math.trunc(Math.fround(x + (fitted.zeroPoint + 0.5))) - fitted.zeroPoint);
    }
    if (rounding === 'stochastic') {
      let random = createRandom(seed);
      const roundAll = each((x) => {
        const step = gapAt(element, x);
        return Math.floor(x / step + random()) * step;
      });
      return (count) => {
        // Stream 0 is the one that draws a sample of the same seed.
        random = createRandom(seed, this.block + 1);
        roundAll(count);
      };
    }
    const isShifted = hasZeroPoint(scheme);
    if (rounding === 'to_nearest_even' && !isShifted) return createArrayRounder(element, scaled, rounded, lowest);
    return each(
      createRounder(isShifted ? integerFormat(element.bits + 1, true) : element, { mode: rounding, saturate: true }),
    );
  }
}

function gather({ values }: Sample, places: Int32Array, count: number, into: Float64Array): void {
  for (let k = 0; k < count; k++) into[k] = values[places[k]!]!;
}

const rotatedLargests = new WeakMap<Sample, Map<string, number>>();

/** The largest finite magnitude of what the scheme quantizes, if it has a tensor scale to fit to that. */
export function tensorLargestOf(sample: Sample, scheme: Scheme): number {
  if (!scheme.hadamard || !hasTensorScale(scheme)) return sample.largest;
  const known = rotatedLargests.get(sample) ?? new Map<string, number>();
  const key = JSON.stringify(scheme.block);
  if (known.has(key)) return known.get(key)!;
  const blocking = new Blocking(sample.shape, scheme.block);
  const [places, values] = [new Int32Array(blocking.capacity), new Float64Array(blocking.capacity)];
  let largest = 0;
  for (let block = 0; block < blocking.count; block++) {
    const count = blocking.locate(block, places);
    gather(sample, places, count, values);
    rotate(values, 0, count);
    for (let k = 0; k < count; k++) if (Number.isFinite(values[k])) largest = Math.max(largest, Math.abs(values[k]!));
  }
  rotatedLargests.set(sample, known.set(key, largest));
  return largest;
}

/** Quantizes the blocks of a sample, in any order. */
export class Quantizer extends BlockQuantizer {
  readonly blocking: Blocking;
  /** The flat index of each of the block's values. */
  readonly places: Int32Array;

  constructor(
    private readonly sample: Sample,
    scheme: Scheme,
  ) {
    const blocking = new Blocking(sample.shape, scheme.block);
    super(scheme, blocking.capacity, tensorLargestOf(sample, scheme));
    this.blocking = blocking;
    this.places = new Int32Array(blocking.capacity);
  }

  run(block: number): void {
    const count = this.blocking.locate(block, this.places);
    gather(this.sample, this.places, count, this.original);
    this.quantize(count, block);
  }
}
