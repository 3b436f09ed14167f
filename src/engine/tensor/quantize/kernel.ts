// Quantizes a batch of blocks at a time in WebAssembly. The scales still come from `scales.ts`.
import { ROUNDING_MODES, powerOfTwo } from '../../formats';
import type { Format, RoundingMode } from '../../formats';
import { BlockField, ErrorField, Lanes } from '../kernels/operations';
import { withWorkspace } from '../kernels/workspace';
import type { Workspace } from '../kernels/workspace';
import { Blocking } from './blocking';
import { Quantizer, boundsOf, midpointsOf, tensorLargestOf } from './quantizer';
import { rotate } from './rotation';
import { MEASURABLE_REACH } from './sample';
import type { Sample } from './sample';
import { BlockScale, createScaler, methodOf } from './scales';
import type { Scaler } from './scales';
import { blockScaleFormat } from './scheme';
import type { Scheme } from './scheme';

/** So many values and what is made of them stay in the processor's nearest cache. */
const BATCH_VALUES = 1024;
/** For fewer values than this, starting the kernel takes longer than it saves. */
const LEAST_VALUES = 256;

/** The element's values as those of a float: an integer's are the subnormals of one. */
const spacingOf = (element: Format): [mantissaBits: number, minNormal: number] =>
  element.kind === 'float'
    ? [element.mantissaBits, element.minNormal]
    : [element.bits, powerOfTwo(element.bits - element.fractionBits)];

function hasKernel({ values, largest }: Sample, { element, rounding }: Scheme): boolean {
  const isUsual = element.kind === 'integer' || (element.hasSubnormals && element.minPositive <= 1);
  const isInReach = element.bits <= 32 && element.max < powerOfTwo(200) && largest <= MEASURABLE_REACH;
  return isUsual && isInReach && rounding !== 'stochastic' && values.length >= LEAST_VALUES;
}

/** Consecutive blocks, one after another in each buffer. */
export class Batch {
  readonly original: Float64Array;
  readonly restored: Float64Array;
  /** The flat index of each value; undefined where they lie in order from `start`. */
  readonly places: Int32Array | undefined;
  readonly mostBlocks: number;
  start = 0;
  count = 0;
  clipped = 0;
  private blockCount = 0;
  private readonly rotated: Float64Array;
  /** Holds values in f32 on their way in. It shares its memory with `restored`, which is written later. */
  private readonly singles: Float32Array;
  /** `BlockField.Size` numbers for each block. */
  private readonly records: Float64Array;
  private readonly totals: Float64Array;
  private readonly leastErrors: Float64Array;
  private readonly stretches: Float64Array;
  private readonly fitted = new BlockScale();
  private readonly scaler: Scaler;
  private readonly hasBlockScales: boolean;
  /** Gives the number of values clipped. */
  private readonly roundTrip: () => number;

  constructor(
    private readonly workspace: Workspace,
    private readonly sample: Sample,
    private readonly scheme: Scheme,
    private readonly blocking: Blocking,
  ) {
    const { element, codebook } = scheme;
    this.mostBlocks = Math.ceil(BATCH_VALUES / blocking.longest);
    const capacity = this.mostBlocks * blocking.longest;
    const steps = codebook ? midpointsOf(codebook).flatMap((midpoint, i) => [midpoint, codebook.values[i + 1]!]) : [];
    const table = workspace.put(Float64Array.from(steps));
    // Growing the memory ends its views, so all is allocated before any is made.
    const lengths = [
      capacity,
      capacity,
      scheme.hadamard ? capacity : 0,
      this.mostBlocks * BlockField.Size,
      ErrorField.Size,
    ];
    const addresses = lengths.map((length) => workspace.allocate(8 * length));
    const view = (i: number): Float64Array => new Float64Array(workspace.bytes.buffer, addresses[i], lengths[i]);
    [this.original, this.restored, this.records, this.totals] = [view(0), view(1), view(3), view(4)];
    this.singles = new Float32Array(workspace.bytes.buffer, this.restored.byteOffset, capacity);
    this.rotated = scheme.hadamard ? view(2) : this.original;
    this.places = blocking.isContiguous ? undefined : new Int32Array(capacity);
    this.leastErrors = new Float64Array(this.mostBlocks);
    this.stretches = new Float64Array(this.mostBlocks).fill(1);
    this.scaler = createScaler(scheme, tensorLargestOf(sample, scheme));
    this.hasBlockScales = blockScaleFormat(scheme) !== undefined;

    const { lowest, highest, clipBelow, clipAbove } = boundsOf(scheme);
    const [method, mode] = [methodOf(scheme), ROUNDING_MODES.indexOf(scheme.rounding as RoundingMode)];
    const [mantissaBits, minNormal] = spacingOf(element);
    const zero = element.kind === 'float' && element.hasNegativeZero ? -0 : 0;
    const [to, from, records] = [this.restored.byteOffset, this.rotated.byteOffset, this.records.byteOffset];
    this.roundTrip = () =>
      workspace.kernels.roundTripBlocks(
        method,
        mode,
        to,
        from,
        records,
        this.blockCount,
        mantissaBits,
        minNormal,
        lowest,
        highest,
        clipBelow,
        clipAbove,
        zero,
        table,
        8 * steps.length,
      );
  }

  /** Quantizes the blocks from `first` up to `end`, unless they hold a value that is not finite. */
  run(first: number, end: number): boolean {
    this.blockCount = end - first;
    this.gather(first);
    if (this.sample.nonFinite > 0 && !this.original.subarray(0, this.count).every(Number.isFinite)) return false;
    const { hadamard } = this.scheme;
    if (hadamard) {
      this.rotated.set(this.original);
      this.rotateBlocks(this.rotated);
    }
    if (this.hasBlockScales)
      this.workspace.kernels.findExtremes(this.records.byteOffset, this.rotated.byteOffset, this.blockCount);
    if (this.scaler.stretches.length > 1) this.search();
    this.fitScales();
    this.clipped = this.roundTrip();
    if (hadamard) this.rotateBlocks(this.restored);
    return true;
  }

  /** The totals of the errors of the values from `start` up to `end`, by `ErrorField`. The next call overwrites them. */
  totalErrors(start: number, end: number): Float64Array {
    const { totals, original, restored } = this;
    this.workspace.kernels.totalErrors(
      totals.byteOffset,
      original.byteOffset + 8 * start,
      restored.byteOffset + 8 * start,
      end - start,
    );
    return totals;
  }

  private gather(first: number): void {
    const { blocking, places, records, original, blockCount } = this;
    const { values } = this.sample;
    let count = 0;
    if (places) {
      for (let block = 0; block < blockCount; block++) {
        count += records[block * BlockField.Size + BlockField.Count] = blocking.locate(first + block, places, count);
      }
      for (let k = 0; k < count; k++) original[k] = values[places[k]!]!;
    } else {
      const { longest, length } = blocking;
      this.start = blocking.startOf(first);
      for (let block = 0, along = this.start % length; block < blockCount; block++) {
        const size = Math.min(longest, length - along);
        count += records[block * BlockField.Size + BlockField.Count] = size;
        along = along + size === length ? 0 : along + size;
      }
      const run = values.subarray(this.start, this.start + count);
      if (run instanceof Float64Array) original.set(run);
      else {
        // The kernel widens several times as fast as `set` does.
        this.singles.set(run);
        this.workspace.kernels.changeLanes(Lanes.F32, Lanes.F64, original.byteOffset, this.singles.byteOffset, count);
      }
    }
    this.count = count;
  }

  private rotateBlocks(values: Float64Array): void {
    for (let block = 0, start = 0; block < this.blockCount; block++) {
      const end = start + (this.records[block * BlockField.Size + BlockField.Count]! | 0);
      rotate(values, start, end);
      start = end;
    }
  }

  /** Fits each block under the stretch that is given, or else under its best. */
  private fitScales(stretch?: number): void {
    const { records, fitted, stretches, blockCount } = this;
    const { fit } = this.scaler;
    for (let block = 0, at = 0; block < blockCount; block++, at += BlockField.Size) {
      fitted.low = records[at + BlockField.Low]!;
      fitted.high = records[at + BlockField.High]!;
      fitted.extreme = records[at + BlockField.Extreme]!;
      fitted.stretch = stretch ?? stretches[block]!;
      fit(fitted);
      records[at + BlockField.Factor] = fitted.factor;
      records[at + BlockField.Reciprocal] = fitted.reciprocal;
      records[at + BlockField.ZeroPoint] = fitted.zeroPoint;
      records[at + BlockField.Origin] = fitted.origin;
      records[at + BlockField.Minimum] = fitted.minimum;
    }
  }

  private search(): void {
    const { records, leastErrors, stretches, blockCount } = this;
    leastErrors.fill(Infinity);
    stretches.fill(1);
    for (const stretch of this.scaler.stretches) {
      this.fitScales(stretch);
      this.roundTrip();
      this.workspace.kernels.sumBlockErrors(
        records.byteOffset,
        this.rotated.byteOffset,
        this.restored.byteOffset,
        blockCount,
      );
      for (let block = 0; block < blockCount; block++) {
        const error = records[block * BlockField.Size + BlockField.Error]!;
        if (!(error < leastErrors[block]!)) continue;
        leastErrors[block] = error;
        stretches[block] = stretch;
      }
    }
  }
}

/** Is shown each block once: in a batch, or alone where the kernel leaves it to the definition. */
export interface BlockVisitor {
  addBatch(batch: Batch): void;
  addBlock(quantizer: Quantizer): void;
}

/** Works in memory that does not grow with the sample. */
export function quantizeAll(sample: Sample, given: Scheme, visitor: BlockVisitor): void {
  const isByKernel = hasKernel(sample, given);
  // Without block scales, the runs may be of any length.
  const scheme =
    isByKernel && !blockScaleFormat(given) ? { ...given, block: { ...given.block, size: BATCH_VALUES } } : given;
  const blocking = new Blocking(sample.shape, scheme.block);
  let quantizer: Quantizer | undefined;
  const oneByOne = (first: number, end: number): void => {
    quantizer ??= new Quantizer(sample, scheme);
    for (let block = first; block < end; block++) {
      quantizer.run(block);
      visitor.addBlock(quantizer);
    }
  };
  if (!isByKernel) return oneByOne(0, blocking.count);
  withWorkspace((workspace) => {
    const batch = new Batch(workspace, sample, scheme, blocking);
    for (let first = 0; first < blocking.count; first += batch.mostBlocks) {
      const end = Math.min(blocking.count, first + batch.mostBlocks);
      if (batch.run(first, end)) visitor.addBatch(batch);
      else oneByOne(first, end);
    }
  });
}
