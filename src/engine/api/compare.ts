// One tensor in every format, and the diagnosis of a kernel's output for it.
import {
  comparisonNotes,
  diagnose,
  drawSample,
  inspectBlock,
  inspectRow,
  isTosaExpressible,
  measure,
  requireFormatNamed,
  sampleOf,
  schemeId,
  schemesFor,
  tosaProgram,
  uncertainPairs,
} from '../analysis/compare';
import type {
  BlockAxis,
  BlockView,
  CompareOptions,
  CompareRow,
  Diagnosis,
  KernelKind,
  RowDetail,
  Sample,
  Scheme,
} from '../analysis/compare';
import type { Distribution, FloatFields } from '../formats';
import { EvaluationError } from '../tensor';
import { fromPlainTensor } from './data';
import type { PlainTensor } from './data';

export type * from '../analysis/compare';

export type CompareInput =
  | { readonly distribution: Distribution; readonly seed: number; readonly shape: readonly number[] }
  | { readonly tensor: PlainTensor };

export interface TableRemarks {
  readonly notes: readonly string[];
  /** The ids of rivals, the better first, that the sample is too small to rank. */
  readonly uncertain: readonly (readonly [string, string])[];
}

export interface KernelQuestion {
  readonly kind: KernelKind;
  readonly element: string;
  readonly ownFormats?: readonly FloatFields[];
  readonly axis: BlockAxis;
  readonly output: PlainTensor;
  readonly scales?: PlainTensor;
}

export class Comparison {
  private readonly sample: Sample;

  constructor(input: CompareInput) {
    this.sample =
      'tensor' in input
        ? sampleOf(fromPlainTensor(input.tensor))
        : drawSample(input.distribution, input.seed, input.shape);
    if (this.sample.values.length === 0) throw new EvaluationError('the tensor has no elements');
  }

  private scheme(id: string, options: CompareOptions): Scheme {
    const scheme = schemesFor(options).find((candidate) => schemeId(candidate) === id);
    if (!scheme) throw new EvaluationError(`there is no row '${id}'`);
    return scheme;
  }

  /** In the order in which they are best computed. */
  rowIds(options: CompareOptions = {}): string[] {
    return schemesFor(options).map(schemeId);
  }

  row(id: string, options: CompareOptions = {}): CompareRow {
    if (this.sample.nonFinite === this.sample.values.length)
      throw new EvaluationError('every value is NaN or infinite');
    return measure(this.sample, this.scheme(id, options));
  }

  remarks(rows: readonly CompareRow[]): TableRemarks {
    return {
      notes: comparisonNotes(this.sample, rows),
      uncertain: uncertainPairs(rows).map(([better, worse]) => [better.id, worse.id]),
    };
  }

  detail(id: string, options: CompareOptions): RowDetail {
    return inspectRow(this.sample, this.scheme(id, options));
  }

  block(id: string, options: CompareOptions, block: number): BlockView {
    return inspectBlock(this.sample, this.scheme(id, options), block);
  }

  /** The row as a program that holds the data around a block, if TOSA can express it. */
  program(id: string, options: CompareOptions, block: number): string | undefined {
    const scheme = this.scheme(id, options);
    return isTosaExpressible(scheme) ? tosaProgram(this.sample, scheme, block) : undefined;
  }

  diagnose({ kind, element, ownFormats, axis, output, scales }: KernelQuestion): Diagnosis {
    return diagnose({
      kind,
      axis,
      element: requireFormatNamed(element, ownFormats),
      inputs: this.sample,
      output: fromPlainTensor(output),
      scales: scales && fromPlainTensor(scales),
    });
  }
}
