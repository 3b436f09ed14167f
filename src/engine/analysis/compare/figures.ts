import type { ScaleRule } from '../../formats';
import { EvaluationError } from '../../tensor';
import { qsnrOf } from '../qsnr';
import { Quantizer, blockScaleFormat, schemeId } from '../../tensor/quantize';
import type { Family, Sample, Scheme } from '../../tensor/quantize';

export interface CompareRow {
  readonly id: string;
  readonly format: string;
  readonly rule: ScaleRule | null;
  readonly title: string;
  readonly variant: string;
  readonly family: Family;
  readonly elementBits: number;
  /** The element, and its share of a full block's scale. A tensor's own scale is not counted. */
  readonly bitsPerValue: number;
  /** The same, if the zeros that fill short blocks are stored too. */
  readonly paddedBitsPerValue: number;
  readonly padding: number;
  readonly mse: number;
  /** In dB; infinite if nothing is lost. */
  readonly qsnr: number;
  readonly largestError: number;
  /** Shares of the values: those past the element's range once scaled, and those that became zero. */
  readonly clipped: number;
  readonly flushed: number;
  /** Finite values that a NaN or an infinity in their block turned into NaN. They are in no figure. */
  readonly lost: number;
  /** The squared error in each of some equal stretches of the data, for telling whether two rows differ by chance. */
  readonly stretchErrors: Float64Array;
}

const MOST_STRETCHES = 64;
const SHORTEST_STRETCH_LOG2 = 5;

/** Adds up the errors of the blocks that it is shown. */
export class ErrorTally {
  signal = 0;
  largestError = 0;
  clipped = 0;
  flushed = 0;
  skipped = 0;
  readonly stretchErrors: Float64Array;
  private readonly stretchShift: number;

  constructor(count: number) {
    this.stretchShift = Math.max(SHORTEST_STRETCH_LOG2, Math.ceil(Math.log2(count / MOST_STRETCHES)));
    this.stretchErrors = new Float64Array(Math.ceil(count / 2 ** this.stretchShift));
  }

  /** Returns the block's squared error. */
  add({ places, original, scaled, rounded, count, factor, clipBelow, clipAbove }: Quantizer): number {
    const { stretchErrors, stretchShift } = this;
    const stretch = places[0]! >> stretchShift;
    const straddles = stretch !== places[count - 1]! >> stretchShift;
    let { largestError } = this;
    let noise = 0;
    let signal = 0;
    let flushed = 0;
    for (let k = 0; k < count; k++) {
      const value = original[k]!;
      const error = Math.abs(rounded[k]! * factor - value);
      if (!(error < Infinity)) {
        this.skipped++;
        continue;
      }
      signal += value * value;
      noise += error * error;
      if (straddles) stretchErrors[places[k]! >> stretchShift]! += error * error;
      if (error > largestError) largestError = error;
      if (scaled[k]! > clipAbove || scaled[k]! < clipBelow) this.clipped++;
      flushed += Number(rounded[k] === 0) & Number(value !== 0);
    }
    if (!straddles) stretchErrors[stretch]! += noise;
    this.signal += signal;
    this.flushed += flushed;
    this.largestError = largestError;
    return noise;
  }
}

function tallyBlocks(quantizer: Quantizer, tally: ErrorTally): number {
  let noise = 0;
  for (let block = 0; block < quantizer.blocking.count; block++) {
    quantizer.run(block);
    noise += tally.add(quantizer);
  }
  return noise;
}

/** Within this factor of 1, squares neither overflow nor vanish. */
const MEASURABLE_REACH = 1e140;

function requireMeasurable({ values, nonFinite, largest }: Sample): void {
  if (nonFinite === values.length) throw new EvaluationError('every value is NaN or infinite');
  if (largest > MEASURABLE_REACH || (largest > 0 && largest < 1 / MEASURABLE_REACH)) {
    throw new EvaluationError(`the largest magnitude, ${largest}, is past the limit: its square must fit f64`);
  }
}

export function measure(sample: Sample, scheme: Scheme): CompareRow {
  requireMeasurable(sample);
  const quantizer = new Quantizer(sample, scheme);
  const { blocking } = quantizer;
  const total = sample.values.length;
  const tally = new ErrorTally(total);
  const noise = tallyBlocks(quantizer, tally);
  const counted = total - tally.skipped;
  const { format, rule, title, variant, family, element } = scheme;
  const scaleFormat = blockScaleFormat(scheme);
  const bitsPerValue = element.bits + (scaleFormat?.bits ?? 0) / blocking.capacity;
  const padding = scaleFormat ? blocking.padding : 0;
  return {
    id: schemeId(scheme),
    format,
    rule,
    title,
    variant,
    family,
    elementBits: element.bits,
    bitsPerValue,
    paddedBitsPerValue: (bitsPerValue * (total + padding)) / total,
    padding,
    mse: noise / counted,
    qsnr: counted > 0 ? qsnrOf({ squares: tally.signal, unit: 1 }, { squares: noise, unit: 1 }) : NaN,
    largestError: counted > 0 ? tally.largestError : NaN,
    clipped: tally.clipped / counted,
    flushed: tally.flushed / counted,
    lost: tally.skipped - sample.nonFinite,
    stretchErrors: tally.stretchErrors,
  };
}
