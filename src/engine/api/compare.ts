// One tensor in every format, and the diagnosis of a kernel's output for it.
import {
  channelMaxima,
  comparisonNotes,
  diagnose,
  exampleRun,
  inspectBlock,
  inspectPage,
  inspectRow,
  isTosaExpressible,
  measure,
  tosaProgram,
  uncertainPairs,
} from '../analysis/compare';
import type {
  BlockPage,
  BlockView,
  CompareOptions,
  CompareRow,
  Diagnosis,
  KernelKind,
  RowDetail,
} from '../analysis/compare';
import { E2M1, clamp, exponentOf, powerOfTwo } from '../formats';
import type { Distribution, FloatFields } from '../formats';
import { EvaluationError } from '../tensor';
import {
  customText,
  drawSample,
  findScheme,
  requireFormatNamed,
  sampleOf,
  schemeId,
  schemesFor,
} from '../tensor/quantize';
import type { BlockAxis, Sample } from '../tensor/quantize';
import { fromPlainTensor } from './data';
import type { PlainTensor } from './data';

export type * from '../analysis/compare';
export type { BlockAxis, CustomBlockFormat, ElementRounding, Family, FloatScaleRule } from '../tensor/quantize';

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
  /** Without it, a simulated kernel is diagnosed. */
  readonly output?: PlainTensor;
  readonly scales?: PlainTensor;
}

export interface RowView extends RowDetail {
  readonly id: string;
  /** The row as a command line or a plan names it. */
  readonly text: string;
  readonly title: string;
  /** The blocks around the open one. */
  readonly page: BlockPage;
  readonly block: BlockView;
  /** The row as a program that holds the data around the open block, if TOSA can express it. */
  readonly program: string | undefined;
}

const [LEAST_PER_PAGE, BLOCKS_PER_PAGE] = [32, 512];
const VALUES_PER_PAGE = 2 ** 18;
const MOST_LISTED = 256;

export class Comparison {
  private readonly sample: Sample;
  private inspected: { readonly key: string; readonly detail: RowDetail } | undefined;

  constructor(input: CompareInput) {
    this.sample =
      'tensor' in input
        ? sampleOf(fromPlainTensor(input.tensor, true))
        : drawSample(input.distribution, input.seed, input.shape);
    if (this.sample.values.length === 0) throw new EvaluationError('the tensor has no elements');
  }

  /** In the order in which they are best computed. */
  rowIds(options: CompareOptions = {}): string[] {
    return schemesFor(options).map(schemeId);
  }

  row(id: string, options: CompareOptions = {}): CompareRow {
    return measure(this.sample, findScheme(id, options));
  }

  remarks(rows: readonly CompareRow[]): TableRemarks {
    return {
      notes: comparisonNotes(this.sample, rows),
      uncertain: uncertainPairs(rows).map(([better, worse]) => [better.id, worse.id]),
    };
  }

  /** A row opened at one block, the worst unless given. */
  view(id: string, options: CompareOptions, wantedBlock?: number): RowView {
    const scheme = findScheme(id, options);
    const key = JSON.stringify([id, options]);
    if (this.inspected?.key !== key) this.inspected = { key, detail: inspectRow(this.sample, scheme) };
    const { detail } = this.inspected;
    const block = inspectBlock(this.sample, scheme, wantedBlock ?? detail.worstBlock, MOST_LISTED);
    // Long blocks get shorter pages, since a page is quantized again for each click.
    const perPage = clamp(powerOfTwo(exponentOf(VALUES_PER_PAGE / detail.blockSize)), LEAST_PER_PAGE, BLOCKS_PER_PAGE);
    return {
      ...detail,
      id,
      text: options.custom && id === 'custom' ? customText(options.custom) : schemeId(scheme),
      title: `${scheme.title}, ${scheme.variant}`,
      page: inspectPage(this.sample, scheme, block.block - (block.block % perPage), perPage),
      block,
      program: isTosaExpressible(scheme) ? tosaProgram(this.sample, scheme, block.block) : undefined,
    };
  }

  /** The largest magnitude at each index of an axis. */
  channels(axis: number): Float64Array {
    return channelMaxima(this.sample, axis);
  }

  diagnose({ kind, element: name, ownFormats, axis, output, scales }: KernelQuestion): Diagnosis {
    const element = kind === 'nvfp4' ? E2M1 : requireFormatNamed(name, ownFormats);
    const run = { kind, axis, element, inputs: this.sample };
    if (!output) return diagnose(exampleRun(run));
    return diagnose({ ...run, output: fromPlainTensor(output), scales: scales && fromPlainTensor(scales) });
  }
}

/** The rows, as a plan names them. */
export function formatChoices({ custom, ...options }: CompareOptions): { id: string; label: string }[] {
  const listed = schemesFor(options).map((scheme) => ({
    id: schemeId(scheme),
    label: `${scheme.title} (${scheme.variant})`,
  }));
  return custom ? [{ id: customText(custom), label: 'The custom format of Compare' }, ...listed] : listed;
}
