// One row in depth: its blocks, and its data against what the element can hold.
import { SATURATING, clamp, createEncoder, powerOfTwo, printHex, valueTable } from '../../formats';
import { elementCount } from '../../ir';
import { coordinatesOf } from '../../tensor';
import {
  ErrorTally,
  Quantizer,
  blockScaleFormat,
  elementRange,
  hasMinimum,
  hasTensorScale,
  hasZeroPoint,
} from '../../tensor/quantize';
import type { Sample, Scheme } from '../../tensor/quantize';

export interface Histogram {
  /** `log2` counts magnitudes, and its bounds and marks are exponents. */
  readonly axis: 'linear' | 'log2';
  readonly from: number;
  readonly to: number;
  /** Values beyond either end are in the bin at that end. */
  readonly counts: readonly number[];
  /** The representable values; for a format of over 8 bits, only its powers of two. */
  readonly marks: readonly number[];
  readonly marksEveryValue: boolean;
  readonly lowestElement: number;
  readonly largestElement: number;
  /** Magnitudes up to this round to zero; 0 where that differs from block to block. */
  readonly flushLimit: number;
}

interface BlockElement {
  readonly coordinates: readonly number[];
  readonly original: number;
  readonly rotated: number;
  /** With the zero point added. */
  readonly scaled: number;
  readonly code: string | undefined;
  readonly reconstructed: number;
  readonly fate: 'clipped' | 'flushed' | undefined;
}

export interface BlockView {
  readonly block: number;
  readonly largest: number;
  readonly scale: number;
  readonly scaleCode: string | undefined;
  readonly zeroPoint: number | undefined;
  readonly minimum: number | undefined;
  readonly padding: number;
  /** Of all its values, of which `elements` may be only the first. */
  readonly count: number;
  readonly elements: readonly BlockElement[];
}

export interface RowDetail {
  readonly element: string;
  /** Undefined where the blocks are only runs of values that share no scale of their own. */
  readonly scaleType: string | undefined;
  readonly tensorScale: number | undefined;
  readonly isRotated: boolean;
  readonly blockSize: number;
  readonly worstBlock: number;
  readonly blockCount: number;
  readonly histogram: Histogram;
}

const BINS = 120;
/** A format whose range spans more steps than this is drawn on a logarithmic axis. */
const WIDEST_LINEAR_RANGE = 256;
const LOG_MARGIN = 3;

function emptyHistogram(scheme: Scheme): Histogram & { counts: number[] } {
  const { element, codebook } = scheme;
  const counts = Array<number>(BINS).fill(0);
  const isShifted = hasZeroPoint(scheme) || hasMinimum(scheme);
  if (codebook || isShifted) {
    const [lowestElement, largestElement] = elementRange(scheme);
    const margin = (largestElement - lowestElement) / 6;
    const marksEveryValue = element.bits <= 8;
    const marks = codebook?.values ?? (marksEveryValue ? [...valueTable(element)] : []);
    const flushLimit = codebook ? marks.find((mark) => mark > 0)! / 2 : 0;
    const [from, to] = [lowestElement - margin, largestElement + margin];
    return { axis: 'linear', from, to, counts, marks, marksEveryValue, lowestElement, largestElement, flushLimit };
  }
  const smallest = element.kind === 'float' ? element.minPositive : powerOfTwo(-element.fractionBits);
  const { max } = element;
  const marksEveryValue = element.bits <= 8;
  const values = marksEveryValue ? [...new Set(valueTable(element).filter(Number.isFinite))] : [];
  const base = { counts, marksEveryValue, lowestElement: -max, largestElement: max, flushLimit: smallest / 2 };
  if (marksEveryValue && max / smallest <= WIDEST_LINEAR_RANGE) {
    return { ...base, axis: 'linear', from: (-4 / 3) * max, to: (4 / 3) * max, marks: values };
  }
  const [low, high] = [Math.log2(smallest), Math.floor(Math.log2(max))];
  const marks = marksEveryValue
    ? values.filter((value) => value > 0).map(Math.log2)
    : Array.from({ length: high - low + 1 }, (_, step) => low + step);
  return { ...base, axis: 'log2', from: low - LOG_MARGIN, to: high + LOG_MARGIN, marks };
}

export function inspectRow(sample: Sample, scheme: Scheme): RowDetail {
  const quantizer = new Quantizer(sample, scheme);
  const { blocking, scaled, fitted } = quantizer;
  const tally = new ErrorTally(sample.values.length);
  const histogram = emptyHistogram(scheme);
  const { axis, from, to, counts } = histogram;
  let [worstBlock, worstError] = [0, 0];
  for (let block = 0; block < blocking.count; block++) {
    quantizer.run(block);
    const error = tally.addBlock(quantizer);
    if (error > worstError) [worstBlock, worstError] = [block, error];
    for (let k = 0; k < quantizer.count; k++) {
      const position = axis === 'linear' ? scaled[k]! + fitted.zeroPoint : Math.log2(Math.abs(scaled[k]!));
      const bin = Math.floor(((position - from) / (to - from)) * BINS);
      if (Number.isFinite(bin)) counts[clamp(bin, 0, BINS - 1)]!++;
    }
  }
  return {
    element: (scheme.codebook ?? scheme.element).name,
    scaleType: blockScaleFormat(scheme)?.name,
    tensorScale: hasTensorScale(scheme) ? quantizer.tensorScale : undefined,
    isRotated: Boolean(scheme.hadamard),
    blockSize: blocking.capacity,
    blockCount: blocking.count,
    worstBlock,
    histogram,
  };
}

/** Consecutive blocks. */
export interface BlockPage {
  readonly first: number;
  readonly scales: readonly number[];
  /** Each block's squared error. */
  readonly errors: readonly number[];
}

export function inspectPage(sample: Sample, scheme: Scheme, first: number, most: number): BlockPage {
  const quantizer = new Quantizer(sample, scheme);
  const tally = new ErrorTally(sample.values.length);
  const [scales, errors]: [number[], number[]] = [[], []];
  for (let block = first; block < Math.min(first + most, quantizer.blocking.count); block++) {
    quantizer.run(block);
    scales.push(quantizer.fitted.scale);
    errors.push(tally.addBlock(quantizer));
  }
  return { first, scales, errors };
}

export function inspectBlock(sample: Sample, scheme: Scheme, wanted: number, mostListed = Infinity): BlockView {
  const quantizer = new Quantizer(sample, scheme);
  const { blocking, places, original, rotated, scaled, restored, fitted } = quantizer;
  const block = clamp(wanted, 0, blocking.count - 1);
  quantizer.run(block);
  const { count } = quantizer;
  const elements = Array.from({ length: Math.min(count, mostListed) }, (_, k): BlockElement => ({
    coordinates: coordinatesOf(sample.shape, places[k]!),
    original: original[k]!,
    rotated: rotated[k]!,
    scaled: fitted.zeroPoint === 0 ? scaled[k]! : scaled[k]! + fitted.zeroPoint,
    code: Number.isNaN(quantizer.stored(k)) ? undefined : printHex(scheme.element, BigInt(quantizer.code(k))),
    reconstructed: restored[k]!,
    fate: quantizer.isClipped(k) ? 'clipped' : restored[k] === 0 && original[k] !== 0 ? 'flushed' : undefined,
  }));
  const scaleFormat = blockScaleFormat(scheme);
  const hasScaleCode = scaleFormat && scaleFormat.bits <= 32;
  return {
    block,
    largest: Math.abs(fitted.extreme),
    scale: fitted.scale,
    scaleCode: hasScaleCode
      ? printHex(scaleFormat, BigInt(createEncoder(scaleFormat, SATURATING)(fitted.scale)))
      : undefined,
    zeroPoint: hasZeroPoint(scheme) ? fitted.zeroPoint : undefined,
    minimum: hasMinimum(scheme) ? fitted.minimum : undefined,
    padding: blocking.padding > 0 ? blocking.capacity - count : 0,
    count,
    elements,
  };
}

export function channelMaxima({ shape, values }: Sample, axis: number): Float64Array {
  const [largest, inner] = [new Float64Array(shape[axis]!), elementCount(shape.slice(axis + 1))];
  for (let i = 0; i < values.length; i++) {
    const [channel, magnitude] = [Math.floor(i / inner) % largest.length, Math.abs(values[i]!)];
    if (magnitude > largest[channel]! && magnitude < Infinity) largest[channel] = magnitude;
  }
  return largest;
}
