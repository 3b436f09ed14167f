// How far a model's results under a plan are from those without one.
import { fromPlainTensor } from '../../data';
import type { PlainTensor } from '../../data';
import { isWholeFormat } from '../../formats';
import { atShare, runForResults } from '../../run';
import type { Job, Plan, ValueStore } from '../../run';
import { EvaluationError, valueReader, valuesOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import { RunningEnergy, qsnrOf } from '../qsnr';
import type { Batch } from './samples';

export interface Quality {
  /** In dB, over all results: infinite if none changed, and minus infinity if one stopped being finite. */
  readonly qsnr: number;
  readonly largestError: number;
  readonly samples: number;
  /** The share of the first result's rows whose largest element stays in its place. Null if it has no classes. */
  readonly agreement: number | null;
  /** The shares of the labels that are met, with the plan and without. */
  readonly accuracy: number | null;
  readonly baseAccuracy: number | null;
}

/** Integers are classes already. Otherwise the classes lie along the last axis that is longer than 1. */
function classesOf(tensor: Tensor | undefined): Float64Array | undefined {
  if (!tensor) return undefined;
  const values = valuesOf(tensor);
  if (isWholeFormat(tensor.format)) return values;
  const width = tensor.shape.slice(Math.min(1, tensor.shape.length - 1)).findLast((size) => size > 1);
  if (width === undefined) return undefined;
  return Float64Array.from({ length: values.length / width }, (_, row) => {
    let best = 0;
    for (let k = 0; k < width; k++) {
      const value = values[row * width + k]!;
      if (Number.isNaN(value)) return NaN;
      if (value > values[row * width + best]!) best = k;
    }
    return best;
  });
}

/** One class for each row of the first result, in the samples' order. */
export interface Labels {
  readonly classes: Float64Array;
  readonly samples: number;
}

export function labelsOf(tensor: PlainTensor, samples: number): Labels {
  const classes = valuesOf(fromPlainTensor(tensor));
  const stray = classes.findIndex((label) => !Number.isInteger(label) || label < 0);
  if (stray >= 0)
    throw new EvaluationError(`label ${stray} is ${classes[stray]}, but a label is a class, counted from 0`);
  return { classes, samples };
}

export class QualityTally {
  private readonly signal = new RunningEnergy();
  private readonly noise = new RunningEnergy();
  private largestError = 0;
  private readonly counts = { samples: 0, rows: 0, agreed: 0, right: 0, rightBefore: 0 };

  constructor(private readonly labels?: Labels) {}

  add(batch: Batch, before: readonly Tensor[], after: readonly Tensor[]): void {
    if (before.length === 0) throw new EvaluationError('the function returns nothing to measure');
    // Classes and indices have no size, and count only where there is nothing else.
    const hasFloats = before.some(({ format }) => !isWholeFormat(format));
    before.forEach((tensor, i) => {
      if (!hasFloats || !isWholeFormat(tensor.format)) this.addErrors(tensor, after[i]!);
    });
    this.counts.samples += batch.count;
    const [expected, found] = [classesOf(before[0]), classesOf(after[0])];
    if (this.labels && !expected) throw new EvaluationError('there are labels, but the first result has no classes');
    if (expected && found) this.addClasses(batch, expected, found);
  }

  private addErrors(before: Tensor, after: Tensor): void {
    const [read, readPlanned] = [valueReader(before), valueReader(after)];
    for (let i = 0; i < before.codes.length; i++) {
      const [value, planned] = [read(i), i < after.codes.length ? readPlanned(i) : NaN];
      if (!Number.isFinite(value)) continue;
      const error = Number.isFinite(planned) ? Math.abs(planned - value) : Infinity;
      this.signal.add(Math.abs(value));
      this.largestError = Math.max(this.largestError, error);
      if (error < Infinity) this.noise.add(error);
    }
  }

  private addClasses({ first, count }: Batch, expected: Float64Array, found: Float64Array): void {
    const { labels, counts } = this;
    const rowsEach = expected.length / count;
    if (labels && labels.classes.length !== labels.samples * rowsEach)
      throw new EvaluationError(
        `there are ${labels.classes.length} labels, but the samples have ${labels.samples * rowsEach} answers`,
      );
    expected.forEach((answer, row) => {
      const label = labels?.classes[first * rowsEach + row];
      counts.rows++;
      if (Object.is(found[row], answer)) counts.agreed++;
      if (found[row] === label) counts.right++;
      if (answer === label) counts.rightBefore++;
    });
  }

  get quality(): Quality {
    const { signal, noise, largestError, labels } = this;
    const { samples, rows, agreed, right, rightBefore } = this.counts;
    return {
      qsnr: largestError === Infinity ? -Infinity : qsnrOf(signal, noise),
      largestError,
      samples,
      agreement: rows > 0 ? agreed / rows : null,
      accuracy: labels ? right / rows : null,
      baseAccuracy: labels ? rightBefore / rows : null,
    };
  }
}

export const runBatch = ({ request, data }: Batch, plan: Plan | null, store: ValueStore): Job<Tensor[]> =>
  runForResults({ ...request, plan }, data, store);

/** Measures plans on some batches, whose results without a plan are computed once. */
export class QualityMeter {
  private readonly references: Tensor[][] = [];

  constructor(
    private readonly batches: readonly Batch[],
    private readonly labels: Labels | undefined,
    private readonly store: ValueStore,
  ) {}

  /** Pauses with the share of the batches that is done. */
  *measure(plan: Plan): Job<Quality> {
    const { batches, references, store } = this;
    const tally = new QualityTally(this.labels);
    for (const batch of batches.slice(references.length))
      references.push(yield* atShare(0, runBatch(batch, null, store)));
    for (const [i, batch] of batches.entries())
      tally.add(batch, references[i]!, yield* atShare(i / batches.length, runBatch(batch, plan, store)));
    return tally.quality;
  }
}
