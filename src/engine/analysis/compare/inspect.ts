// One row in depth: its blocks, and its data against what the element can hold.
import { SATURATING, clamp, createEncoder, powerOfTwo, printHex, valueTable } from '../../formats';
import type { Format } from '../../formats';

import { coordinatesOf } from '../../tensor';
import { ErrorTally } from './figures';
import { Quantizer, blockScaleFormat } from '../../tensor/quantize';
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
  readonly largestElement: number;
  /** Magnitudes up to this round to zero. */
  readonly flushLimit: number;
}

interface BlockElement {
  readonly coordinates: readonly number[];
  readonly original: number;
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
  readonly padding: number;
  readonly elements: readonly BlockElement[];
}

export interface RowDetail {
  readonly element: string;
  /** Undefined where the blocks are only runs of values that share no scale of their own. */
  readonly scaleType: string | undefined;
  readonly tensorScale: number | undefined;

  readonly blockSize: number;
  readonly worstBlock: number;
  readonly scales: Float64Array;
  /** Each block's squared error. */
  readonly errors: Float64Array;
  readonly histogram: Histogram;
}

const BINS = 120;
/** A format whose range spans more steps than this is drawn on a logarithmic axis. */
const WIDEST_LINEAR_RANGE = 256;
const LOG_MARGIN = 3;

function emptyHistogram(element: Format): Histogram & { counts: number[] } {
  const smallest = element.kind === 'float' ? element.minPositive : powerOfTwo(-element.fractionBits);
  const { max } = element;
  const marksEveryValue = element.bits <= 8;
  const values = marksEveryValue ? [...new Set(valueTable(element).filter(Number.isFinite))] : [];
  const base = { counts: Array<number>(BINS).fill(0), marksEveryValue, largestElement: max, flushLimit: smallest / 2 };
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
  const { blocking, scaled } = quantizer;
  const tally = new ErrorTally(sample.values.length);
  const [scales, errors] = [new Float64Array(blocking.count), new Float64Array(blocking.count)];
  const histogram = emptyHistogram(scheme.element);
  const { axis, from, to, counts } = histogram;
  let worstBlock = 0;
  for (let block = 0; block < blocking.count; block++) {
    quantizer.run(block);
    scales[block] = quantizer.blockScale;
    errors[block] = tally.add(quantizer);
    if (errors[block]! > errors[worstBlock]!) worstBlock = block;
    for (let k = 0; k < quantizer.count; k++) {
      const position = axis === 'linear' ? scaled[k]! : Math.log2(Math.abs(scaled[k]!));
      const bin = Math.floor(((position - from) / (to - from)) * BINS);
      if (Number.isFinite(bin)) counts[clamp(bin, 0, BINS - 1)]!++;
    }
  }
  const { scaling } = scheme;
  const hasTensorScale = scaling.kind === 'tensor' || (scaling.kind === 'float' && scaling.twoLevel);
  return {
    element: scheme.element.name,
    scaleType: blockScaleFormat(scheme)?.name,
    tensorScale: hasTensorScale ? quantizer.tensorScale : undefined,

    blockSize: blocking.capacity,
    worstBlock,
    scales,
    errors,
    histogram,
  };
}

function codePrinter(format: Format | undefined): (value: number) => string | undefined {
  if (!format || format.bits > 32) return () => undefined;
  const encode = createEncoder(format, SATURATING);
  return (value) => printHex(format, BigInt(encode(value)));
}

export function inspectBlock(sample: Sample, scheme: Scheme, wanted: number): BlockView {
  const quantizer = new Quantizer(sample, scheme);
  const { blocking, places, original, scaled, clipBelow, clipAbove } = quantizer;
  const block = clamp(wanted, 0, blocking.count - 1);
  quantizer.run(block);
  const printCode = codePrinter(scheme.element);
  const elements = Array.from({ length: quantizer.count }, (_, k): BlockElement => {
    const stored = quantizer.stored(k);
    const isClipped = scaled[k]! > clipAbove || scaled[k]! < clipBelow;
    return {
      coordinates: coordinatesOf(sample.shape, places[k]!),
      original: original[k]!,
      scaled: scaled[k]!,
      code: Number.isNaN(stored) ? undefined : printCode(stored),
      reconstructed: stored * quantizer.factor,
      fate: isClipped ? 'clipped' : stored === 0 && original[k] !== 0 ? 'flushed' : undefined,
    };
  });
  const scaleFormat = blockScaleFormat(scheme);
  return {
    block,

    largest: quantizer.largest,
    scale: quantizer.blockScale,
    scaleCode: codePrinter(scaleFormat)(quantizer.blockScale),
    padding: scaleFormat ? blocking.capacity - quantizer.count : 0,
    elements,
  };
}
