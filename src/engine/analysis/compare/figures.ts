import type { ScaleRule } from '../../formats';
import { EvaluationError } from '../../tensor';
import { qsnrOf } from '../qsnr';
import { Blocking, ErrorTally, MEASURABLE_REACH, blockBits, quantizeAll, schemeId } from '../../tensor/quantize';
import type { Family, Sample, Scheme } from '../../tensor/quantize';

export interface CompareRow {
  readonly id: string;
  readonly format: string;
  readonly rule: ScaleRule | null;
  readonly title: string;
  readonly variant: string;
  readonly family: Family;
  readonly elementBits: number;
  /** The element, and its share of a full block's scale and zero point. A tensor's own scale is not counted. */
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

function requireMeasurable({ values, nonFinite, largest }: Sample): void {
  if (nonFinite === values.length) throw new EvaluationError('every value is NaN or infinite');
  if (largest > MEASURABLE_REACH || (largest > 0 && largest < 1 / MEASURABLE_REACH)) {
    throw new EvaluationError(`the largest magnitude, ${largest}, is past the limit: its square must fit f64`);
  }
}

/** Takes no memory that grows with the sample. */
export function measure(sample: Sample, scheme: Scheme): CompareRow {
  requireMeasurable(sample);
  const total = sample.values.length;
  const tally = new ErrorTally(total);
  quantizeAll(sample, scheme, tally);
  const { noise } = tally;
  const counted = total - tally.skipped;
  const { format, rule, title, variant, family, element } = scheme;
  const { capacity, padding } = new Blocking(sample.shape, scheme.block);
  const bitsPerValue = element.bits + blockBits(scheme) / capacity;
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
