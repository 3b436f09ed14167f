// A kernel's inputs and outputs, and how well a convention explains them.
import { MX_BLOCK_SIZE, printHex, valueTable } from '../../../formats';
import type { Format } from '../../../formats';
import { EvaluationError, coordinatesOf, valuesOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { Blocking, NVFP4_BLOCK_SIZE } from '../../../tensor/quantize';
import type { BlockAxis, Sample } from '../../../tensor/quantize';
import type { KernelKind } from '../options';
import { packedRunOf, questionsFor } from './conventions';
import type { Convention, Questions } from './conventions';
import { SCALE_FORMATS, kernelMaker } from './kernel';
import type { Kernel } from './kernel';
import { observe } from './observed';
import type { Observed } from './observed';

export interface KernelRun {
  readonly kind: KernelKind;
  readonly element: Format;
  readonly axis: BlockAxis;
  readonly inputs: Sample;
  /** Codes, packed or not, or values. */
  readonly output: Tensor;
  /** The scales that a `scaled` kernel was given, or that a block format's produced. */
  readonly scales?: Tensor;
}

export interface Reading {
  readonly value: number;
  readonly code?: string;
}

export interface Mismatch {
  readonly of: 'element' | 'scale';
  readonly coordinates: readonly number[];
  /** For a scale, its block's largest magnitude. */
  readonly input: number;
  readonly expected: Reading;
  readonly found: Reading;
}

export interface Score {
  readonly convention: Convention;
  readonly elements: number;
  readonly scales: number;
  readonly misses: number;
  readonly firstMismatch: Mismatch | undefined;
  /** The block that holds it. */
  readonly missedBlock: number | undefined;
  /** Equal for conventions that fail in the same places. */
  readonly fingerprint: number;
}

export function blockingOf({ kind, axis, inputs: { shape, values }, scales }: Omit<KernelRun, 'output'>): Blocking {
  if (kind === 'cast') return new Blocking(shape, { size: MX_BLOCK_SIZE, axis: 'flat' });
  if (kind !== 'scaled') return new Blocking(shape, { size: kind === 'mx' ? MX_BLOCK_SIZE : NVFP4_BLOCK_SIZE, axis });
  if (!scales) throw new EvaluationError('give the scales that the kernel divided by');
  if (scales.codes.length === 1) return new Blocking(shape, { size: MX_BLOCK_SIZE, axis: 'flat' });
  const size = values.length / scales.codes.length;
  if (!Number.isInteger(size)) {
    throw new EvaluationError(`${scales.codes.length} scales do not divide ${values.length} inputs into equal blocks`);
  }
  const alongAxis = new Blocking(shape, { size, axis });
  return alongAxis.padding === 0 ? alongAxis : new Blocking(shape, { size, axis: 'flat' });
}

const readingOf = (format: Format, code: number): Reading => ({
  value: valueTable(format)[code]!,
  code: printHex(format, BigInt(code)),
});

export class KernelCase {
  readonly element: Format;
  readonly blocking: Blocking;
  readonly questions: Questions;
  readonly output: Observed;
  /** The scales that the kernel produced. */
  readonly scales: Float64Array | undefined;
  private readonly scaleAgrees: Observed['agrees'] = Object.is;
  private readonly givenScales: Float64Array | undefined;
  private readonly kernelFor: (convention: Convention) => Kernel;

  constructor(readonly run: KernelRun) {
    const { kind, inputs, scales } = run;
    this.element = run.element;

    this.blocking = blockingOf(run);
    this.output = observe(run.output, this.element, inputs.values.length, 'the output');
    const scaleFormat = SCALE_FORMATS[kind];
    if (scales && scaleFormat) {
      const observed = observe(scales, scaleFormat, this.blocking.count, 'the scale tensor');
      this.scales = scaleValues(scaleFormat, observed);
      this.scaleAgrees = observed.agrees;
    } else if (scales && kind === 'scaled') this.givenScales = valuesOf(scales);
    const valueOutputs = kind === 'cast' ? (['elements'] as const) : (['reconstructed', 'elements'] as const);
    const outputs = [...(this.output.codes ? (['codes'] as const) : []), ...(this.output.values ? valueOutputs : [])];
    this.questions = questionsFor(kind, this.element, outputs, inputs.values);
    this.kernelFor = kernelMaker(kind, this.element, inputs.largest);
  }

  /** The kernel's code for an element, if its output is read as codes. */
  codeAt({ nibbles }: Convention, place: number): number {
    const codes = this.output.codes!;
    if (nibbles !== 'halves') return codes[nibbles === 'high-first' ? place ^ 1 : place] ?? 0;
    const half = packedRunOf(this.run.kind) / 2;
    const within = place % (2 * half);
    return codes[place - within + 2 * (within % half) + Number(within >= half)]!;
  }

  /** Scores every `stride`th block, from `firstBlock` on, and gives up after the block that passes `mostMisses`. */
  score(convention: Convention, { stride = 1, firstBlock = 0, mostMisses = Infinity } = {}): Score {
    const { blocking, output, scales, givenScales } = this;
    const { values: inputs, shape } = this.run.inputs;
    const kernel = this.kernelFor(convention);
    const table = valueTable(kernel.format);
    const places = new Int32Array(blocking.capacity);
    let [elements, matchingScales, misses, fingerprint] = [0, 0, 0, 0];
    let firstMismatch: Mismatch | undefined;
    let missedBlock: number | undefined;
    for (let block = firstBlock; block < blocking.count && misses <= mostMisses; block += stride) {
      const count = blocking.locate(block, places);
      const largest = largestAt(inputs, places, count);
      const { scale, factor, apply } = kernel.scaleBlock(largest, givenScales?.[block % givenScales.length] ?? 1);
      if (scales && this.scaleAgrees(scales[block]!, scale)) matchingScales++;
      else if (scales) {
        misses++;
        const [coordinates, found] = [coordinatesOf(blocking.scaleShape, block), { value: scales[block]! }];
        firstMismatch ??= { of: 'scale', coordinates, input: largest, expected: { value: scale }, found };
      }
      const valueFactor = convention.output === 'reconstructed' ? factor : 1;
      for (let k = 0; k < count; k++) {
        const place = places[k]!;
        const scaled = apply(inputs[place]!);
        const code = kernel.encode(scaled);
        const value = table[code]! * valueFactor;
        const found = convention.output === 'codes' ? this.codeAt(convention, place) : undefined;
        // No standard says what stands for NaN in a format without one, for a negative number in one without a sign,
        // or under a NaN scale.
        const isOpen =
          Number.isNaN(factor) ||
          (Number.isNaN(scaled) && !Number.isNaN(value)) ||
          (scaled < 0 && !kernel.format.signed);
        const matches =
          found === undefined
            ? output.agrees(output.values![place]!, value)
            : found === code || (Number.isNaN(value) && Number.isNaN(table[found]));
        if (matches || isOpen) {
          elements++;
          continue;
        }
        misses++;
        fingerprint = (Math.imul(fingerprint, 31) + place + 1) | 0;
        firstMismatch ??= {
          of: 'element',
          coordinates: coordinatesOf(shape, place),
          input: inputs[place]!,
          expected: found === undefined ? { value } : readingOf(kernel.format, code),
          found: found === undefined ? { value: output.values![place]! } : readingOf(kernel.format, found),
        };
      }
      if (firstMismatch) missedBlock ??= block;
    }
    return { convention, elements, scales: matchingScales, misses, firstMismatch, missedBlock, fingerprint };
  }
}

export function largestAt(values: Sample['values'], places: Int32Array, count: number): number {
  let largest = 0;
  for (let k = 0; k < count; k++) largest = Math.max(largest, Math.abs(values[places[k]!]!));
  return largest;
}

/** Read as E8M0 codes, these would be scales of 2^-95 and less. */
const SMALL_POWERS_OF_TWO = [1, 2, 4, 8, 16, 32];

/** Whole numbers are codes, unless they make sense only as values. */
function scaleValues(format: Format, { codes, values }: Observed): Float64Array {
  if (values && (!codes || values.every((value) => SMALL_POWERS_OF_TWO.includes(value)))) return values;
  return Float64Array.from(codes!, (code) => valueTable(format)[code]!);
}
