// How far one tensor is from another. docs/values.md defines each figure.
import { E8M0, F64, blockOf, gapAt, isWholeFormat, lowestOf, valueTable } from '../../formats';
import { isDiscrete } from '../../run';
import { integerReader, requireFormat, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import { RunningEnergy, qsnrOf } from '../qsnr';

export interface ErrorFigures {
  /** Both sides are whole numbers or MX scales, so only `differing` says much. */
  readonly discrete: boolean;
  /** In dB. */
  readonly qsnr: number;
  readonly largestError: number;
  readonly largestUlps: number;
  /** The flat index of the largest error, or of the first unbounded one. */
  readonly worstElement: number;
  readonly differing: number;
  /** Elements that differ where either side is not finite. They are in none of the figures above. */
  readonly unbounded: number;
  readonly overflowed: number;
  readonly saturated: number;
  readonly flushed: number;
  readonly nan: number;
}

export const NO_ERROR: ErrorFigures = {
  discrete: false,
  qsnr: Infinity,
  largestError: 0,
  largestUlps: 0,
  worstElement: 0,
  differing: 0,
  unbounded: 0,
  overflowed: 0,
  saturated: 0,
  flushed: 0,
  nan: 0,
};

/** Zero where both are the same infinity, or both NaN. */
const subtract = (value: number, reference: number): number =>
  value === reference || (Number.isNaN(value) && Number.isNaN(reference)) ? 0 : value - reference;

const areWideIntegers = ({ format: a }: Tensor, { format: b }: Tensor): boolean =>
  isWholeFormat(a) && isWholeFormat(b) && Math.max(a.bits, b.bits) > 53;

/** Signless integers are read as unsigned where the unrounded numbers that they are compared with are. */
export function readLike(tensor: Tensor, other: Tensor): Tensor {
  if (other.format !== F64 || !isWholeFormat(tensor.format)) return tensor;
  const format = requireFormat(other.element);
  return isWholeFormat(format) && format.bits === tensor.format.bits
    ? { ...tensor, element: other.element, format }
    : tensor;
}

export function errorReader(tensor: Tensor, reference: Tensor): Reader {
  if (areWideIntegers(tensor, reference)) {
    const [a, b] = [tensor, reference].map((side) => integerReader(side, side.format.signed));
    return (index) => Number(a!(index) - b!(index));
  }
  const [read, readReference] = [valueReader(tensor), valueReader(reference)];
  return (index) => subtract(read(index), readReference(index));
}

/**
 * Ranges and ULPs are those of the declared type, under the scales of `tensor`. For data whose scales are another value,
 * `separateScale` weighs each element in the QSNR, and loses it if it is NaN.
 */
export function measureError(tensor: Tensor, reference: Tensor, separateScale?: Reader): ErrorFigures {
  const format = requireFormat(tensor.element);
  const [read, readReference] = [valueReader(tensor), valueReader(reference)];
  const wideError = areWideIntegers(tensor, reference) ? errorReader(tensor, reference) : undefined;
  const { scales } = tensor;
  const scaleValues = valueTable(E8M0);
  const [lowest, highest] = [lowestOf(format), format.max];
  const [signal, noise] = [new RunningEnergy(), new RunningEnergy()];
  let [largestError, largestUlps, worstElement] = [0, 0, 0];
  let [differing, unbounded, overflowed, saturated, flushed, nan] = [0, 0, 0, 0, 0, 0];
  for (let index = 0, count = tensor.codes.length; index < count; index++) {
    const weight = separateScale ? Math.abs(separateScale(index)) : 1;
    const value = weight < Infinity ? read(index) : NaN;
    const wanted = tensor === reference ? value : readReference(index);
    const error = Math.abs(wideError ? wideError(index) : subtract(value, wanted));
    if (Number.isNaN(value)) nan++;
    if (error < Infinity && Number.isFinite(wanted)) signal.add(Math.abs(wanted) * weight);
    if (error === 0) continue;
    differing++;
    const scale = scales ? scaleValues[scales[blockOf(index)]!]! : weight < Infinity ? 1 : NaN;
    const side = wanted > highest * scale ? highest : wanted < lowest * scale ? lowest : undefined;
    if (side !== undefined && value === side * scale) saturated++;
    if (!(error < Infinity)) {
      if (unbounded++ === 0) worstElement = index;
      if (Number.isFinite(wanted) && (!Number.isNaN(value) || side !== undefined)) overflowed++;
      continue;
    }
    if (value === 0) flushed++;
    noise.add(error * weight);
    largestUlps = Math.max(largestUlps, error / (gapAt(format, wanted / scale) * scale));
    if (error > largestError && unbounded === 0) worstElement = index;
    largestError = Math.max(largestError, error);
  }
  const qsnr = qsnrOf(signal, noise);
  const discrete = isDiscrete(tensor) && isDiscrete(reference);
  return {
    discrete,
    qsnr,
    largestError,
    largestUlps,
    worstElement,
    differing,
    unbounded,
    overflowed,
    saturated,
    flushed,
    nan,
  };
}

/** Odd, so that zero lies in the middle of a bin. */
const BINS = 41;

/** The finite errors, in equal bins from `-reach` to `reach`. */
export function errorHistogram(count: number, readError: Reader, reach: number): number[] {
  const bins = new Uint32Array(BINS);
  for (let index = 0; index < count; index++) {
    const error = readError(index);
    if (Number.isFinite(error)) bins[Math.round(((error / (reach || 1) + 1) * (BINS - 1)) / 2)]!++;
  }
  return [...bins];
}
