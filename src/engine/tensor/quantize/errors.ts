import { ErrorField } from '../kernels/operations';
import type { Batch, BlockVisitor } from './kernel';
import type { Quantizer } from './quantizer';

const MOST_STRETCHES = 64;
const SHORTEST_STRETCH_LOG2 = 5;

/** Adds up the errors of the blocks that it is shown. */
export class ErrorTally implements BlockVisitor {
  /** The sums of the squares of the values, and of their errors. */
  signal = 0;
  noise = 0;
  largestError = 0;
  clipped = 0;
  flushed = 0;
  /** Values whose error is not finite. They are in no other total. */
  skipped = 0;
  /** The noise in each of some equal stretches of the data. */
  readonly stretchErrors: Float64Array;
  private readonly stretchShift: number;

  constructor(count: number) {
    this.stretchShift = Math.max(SHORTEST_STRETCH_LOG2, Math.ceil(Math.log2(count / MOST_STRETCHES)));
    this.stretchErrors = new Float64Array(Math.ceil(count / 2 ** this.stretchShift));
  }

  /** Returns the block's squared error. */
  addBlock(quantizer: Quantizer): number {
    const { places, original, restored, count } = quantizer;
    const { stretchErrors, stretchShift } = this;
    let noise = 0;
    let signal = 0;
    for (let k = 0; k < count; k++) {
      const value = original[k]!;
      const error = Math.abs(restored[k]! - value);
      if (!(error < Infinity)) {
        this.skipped++;
        continue;
      }
      signal += value * value;
      noise += error * error;
      stretchErrors[places[k]! >> stretchShift]! += error * error;
      if (error > this.largestError) this.largestError = error;
      if (quantizer.isClipped(k)) this.clipped++;
      this.flushed += Number(restored[k] === 0) & Number(value !== 0);
    }
    this.signal += signal;
    this.noise += noise;
    return noise;
  }

  addBatch(batch: Batch): void {
    const { places, original, restored, start, count } = batch;
    const { stretchErrors, stretchShift } = this;
    this.clipped += batch.clipped;
    if (places) {
      this.addTotals(batch.totalErrors(0, count));
      for (let k = 0; k < count; k++) {
        const error = restored[k]! - original[k]!;
        stretchErrors[places[k]! >> stretchShift]! += error * error;
      }
      return;
    }
    for (let done = 0; done < count;) {
      const stretch = (start + done) >> stretchShift;
      const end = Math.min(count, ((stretch + 1) << stretchShift) - start);
      stretchErrors[stretch]! += this.addTotals(batch.totalErrors(done, end));
      done = end;
    }
  }

  private addTotals(totals: Float64Array): number {
    this.signal += totals[ErrorField.Signal]!;
    this.noise += totals[ErrorField.Noise]!;
    this.flushed += totals[ErrorField.Flushed]!;
    this.largestError = Math.max(this.largestError, totals[ErrorField.Largest]!);
    return totals[ErrorField.Noise]!;
  }
}
