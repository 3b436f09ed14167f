import {
  clamp,
  createArrayRounder,
  createRandom,
  createRounder,
  createScaleChooser,
  gapAt,
  isNegative,
  lowestOf,
} from '../../formats';
import type { ArrayRounder } from '../../formats';
import { Blocking } from './blocking';
import type { Sample } from './sample';
import { createFloatScaler, reciprocalOf, scaleOnto } from './scales';
import type { Scheme } from './schemes';

/** An f32 scale can leave the value that it was made for this far past the largest element. */
const SCALE_SLACK = 1 + 2 ** -22;

/** Quantizes one block at a time, in any order, into buffers that it reuses. */
export class Quantizer {
  readonly blocking: Blocking;
  readonly places: Int32Array;
  readonly original: Float64Array;
  /** The originals over their scale, and the elements that those round to. */
  readonly scaled: Float64Array;
  readonly rounded: Float64Array;
  /** Scaled values outside these bounds are clipped. */
  readonly clipBelow: number;
  readonly clipAbove: number;
  tensorScale = 1;
  count = 0;
  largest = 0;
  /** The block's scale as it is stored, and all that an element is multiplied by to give its value. */
  blockScale = 1;
  factor = 1;
  private block = 0;
  private readonly round: ArrayRounder;
  private readonly quantize: () => void;

  constructor(
    private readonly sample: Sample,
    private readonly scheme: Scheme,
  ) {
    const { element, scaling } = scheme;
    this.blocking = new Blocking(sample.shape, scheme.block);
    const { capacity } = this.blocking;
    this.places = new Int32Array(capacity);
    this.original = new Float64Array(capacity);
    this.scaled = new Float64Array(capacity);
    this.rounded = new Float64Array(capacity);
    // A scaled integer is symmetric: its most negative code is not used.
    const lowest = element.signed && scaling.kind !== 'none' ? -element.max : lowestOf(element);
    this.clipBelow = Math.min(0, lowest * SCALE_SLACK);
    this.clipAbove = element.max * SCALE_SLACK;
    this.round = this.createRounding(lowest);
    this.quantize = this.createScaling();
  }

  run(block: number): void {
    const { places, original } = this;
    const { values } = this.sample;
    const count = this.blocking.locate(block, places);
    let largest = 0;
    let sum = 0;
    for (let k = 0; k < count; k++) {
      const value = values[places[k]!]!;
      const magnitude = Math.abs(value);
      original[k] = value;
      sum += magnitude;
      if (magnitude > largest) largest = magnitude;
    }
    this.block = block;
    this.count = count;
    this.largest = Number.isNaN(sum) ? NaN : largest;
    this.quantize();
  }

  /** The block's element as it is stored. Rounding may have lost the sign of a zero. */
  stored(k: number): number {
    const { element } = this.scheme;
    if (this.rounded[k] !== 0) return this.rounded[k]!;
    return element.kind === 'float' && element.hasNegativeZero && isNegative(this.scaled[k]!) ? -0 : 0;
  }

  private createRounding(lowest: number): ArrayRounder {
    const { scaled, rounded } = this;
    const { element, rounding, seed } = this.scheme;
    if (rounding === 'to_nearest_even') return createArrayRounder(element, scaled, rounded, lowest);

    if (rounding !== 'stochastic') {
      const round = createRounder(element, { mode: rounding, saturate: true });
      return (count) => {
        for (let k = 0; k < count; k++)
          rounded[k] = Number.isNaN(scaled[k]) ? NaN : round(clamp(scaled[k]!, lowest, element.max));
      };
    }
    return (count) => {
      // Stream 0 is the one that draws a sample of the same seed.
      const random = createRandom(seed, this.block + 1);
      for (let k = 0; k < count; k++) {
        const x = clamp(scaled[k]!, lowest, element.max);
        const step = gapAt(element, x);
        rounded[k] = Math.floor(x / step + random()) * step;
      }
    };
  }

  private createScaling(): () => void {
    const { element, scaling, headroom } = this.scheme;
    const target = element.max * headroom;
    if (scaling.kind === 'power-of-two') {
      const choose = createScaleChooser(element, scaling.rule);
      return () => {
        this.blockScale = choose(this.largest);
        this.divideBy(this.blockScale / headroom);
      };
    }
    if (scaling.kind !== 'float') {
      if (scaling.kind === 'tensor') this.tensorScale = scaleOnto(this.sample.largest, target);
      return () => this.divideBy(this.tensorScale);
    }
    const { tensorScale, choose } = createFloatScaler(scaling, this.sample.largest, target);
    this.tensorScale = tensorScale;
    if (scaling.rule !== 'four-over-six') return () => this.applyFloatScale(choose(this.largest, target));
    return () => {
      const ontoFour = choose(this.largest, (target * 4) / 6);
      this.applyFloatScale(ontoFour);
      const errorAtFour = this.squaredError();
      this.applyFloatScale(choose(this.largest, target));
      if (errorAtFour < this.squaredError()) this.applyFloatScale(ontoFour);
    };
  }

  private divideBy(factor: number): void {
    const { original, scaled, count } = this;
    for (let k = 0; k < count; k++) scaled[k] = original[k]! / factor;
    this.factor = factor;
    this.round(count);
  }

  private applyFloatScale(blockScale: number): void {
    const { original, scaled, count } = this;
    const reciprocal = reciprocalOf(this.tensorScale, blockScale);
    for (let k = 0; k < count; k++) scaled[k] = Math.fround(original[k]! * reciprocal);
    this.blockScale = blockScale;
    this.factor = blockScale * this.tensorScale;
    this.round(count);
  }

  private squaredError(): number {
    const { original, rounded, count, factor } = this;
    let sum = 0;
    for (let k = 0; k < count; k++) {
      const error = rounded[k]! * factor - original[k]!;
      sum += error * error;
    }
    return sum;
  }
}
