// Every tensor of a checkpoint against some formats, read a part at a time.
import { DataError, runsOf } from '../../data';
import type { CheckpointTensor, OpenTensor } from '../../data';
import { findFormat, isWholeFormat } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';
import { EvaluationError } from '../../tensor';
import type { Tensor } from '../../tensor';
import { ErrorTally, hasTensorScale, quantizeAll, quickLargestOf, sampleOf, sizeInBits } from '../../tensor/quantize';
import type { Scheme } from '../../tensor/quantize';
import { qsnrOf } from '../qsnr';

export interface TensorFigures {
  /** With scales, zero points and padding. */
  readonly bitsPerValue: number;
  readonly mse: number;
  readonly qsnr: number;
}

export interface TensorRow {
  readonly name: string;
  readonly shape: Shape | null;
  /** Its element type or layout, and what that takes. */
  readonly stored: string | null;
  readonly storedBits: number | null;
  readonly isQuantized: boolean;
  /** One for each format; none if there is a `problem`. */
  readonly figures: readonly TensorFigures[];
  /** Why it is not ranked. */
  readonly problem?: string;
  /** It is damaged or missing, and not only of another kind. */
  readonly isFault?: true;
  readonly nonFinite?: number;
}

/** From this rank on, a channel spans all axes but the first, as in a convolution's kernel. */
const KERNEL_RANK = 4;

/** The tensor in parts, each a multiple of so many rows. */
async function* partsOf({ shape, read }: OpenTensor, multiple = 1): AsyncGenerator<[first: number, part: Tensor]> {
  if (shape.length < 2) return yield [0, await read(0, shape)];
  const row = shape.slice(shape.length >= KERNEL_RANK ? 1 : -1);
  const length = elementCount(row);
  for (const [first, count] of runsOf(elementCount(shape) / length, length, multiple))
    yield [first * length, await read(first * length, [count, ...row])];
}

async function largestOf(tensor: OpenTensor): Promise<number> {
  let largest = 0;
  for await (const [, part] of partsOf(tensor))
    largest = Math.max(largest, quickLargestOf(part) ?? sampleOf(part).largest);
  return largest;
}

async function measureTensor(
  tensor: OpenTensor,
  schemes: readonly Scheme[],
  onPart: (share: number) => void,
): Promise<Pick<TensorRow, 'figures' | 'nonFinite'>> {
  const count = elementCount(tensor.shape);
  const totals = schemes.map(() => ({ signal: 0, noise: 0, counted: 0 }));
  let [largest, nonFinite] = [undefined as number | undefined, 0];
  // Parts end where every tile does.
  const tileRows = [...new Set(schemes.map(({ block }) => block.lines ?? 1))].reduce((a, b) =>
    a % b === 0 ? a : b % a === 0 ? b : a * b,
  );
  let spare: Float32Array | undefined;
  for await (const [first, codes] of partsOf(tensor, tileRows)) {
    // New memory for each part would keep the garbage collector busy.
    const part = sampleOf(codes, (spare ??= new Float32Array(codes.codes.length)));
    const { length } = part.values;
    // A scale for the whole tensor costs one more reading of it.
    if (length < count && schemes.some(hasTensorScale)) largest ??= await largestOf(tensor);
    const sample = { ...part, largest: largest ?? part.largest };
    schemes.forEach((scheme, i) => {
      const [tally, total] = [new ErrorTally(length), totals[i]!];
      quantizeAll(sample, scheme, tally);
      total.signal += tally.signal;
      total.noise += tally.noise;
      total.counted += length - tally.skipped;
    });
    nonFinite += part.nonFinite;
    onPart((first + length) / count);
  }
  const figures = totals.map(({ signal, noise, counted }, i) => ({
    bitsPerValue: sizeInBits(tensor.shape, schemes[i]!) / count,
    mse: noise / counted,
    qsnr: counted > 0 ? qsnrOf({ squares: signal, unit: 1 }, { squares: noise, unit: 1 }) : NaN,
  }));
  return { figures, ...(nonFinite > 0 && { nonFinite }) };
}

const isRefusal = (error: unknown): error is Error => error instanceof DataError || error instanceof EvaluationError;

async function rowOf(
  { name, kind, open }: CheckpointTensor,
  schemes: readonly Scheme[],
  onPart: (share: number) => void,
): Promise<TensorRow> {
  let row: TensorRow = {
    name,
    shape: null,
    stored: null,
    storedBits: null,
    isQuantized: kind === 'quantized',
    figures: [],
  };
  try {
    const tensor = await open();
    const { shape, title, storedBytes } = tensor;
    row = { ...row, shape, stored: title, storedBits: (8 * storedBytes) / elementCount(shape) };
    if (elementCount(shape) === 0) return { ...row, storedBits: null, problem: 'it is empty' };
    if (isWholeFormat(findFormat(title)))
      return { ...row, problem: 'it holds integers, which may be indices or codes' };
    return { ...row, ...(await measureTensor(tensor, schemes, onPart)) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const isOtherKind = kind === 'codes' || error.message.includes('does not know');
    return { ...row, problem: error.message, ...(!isOtherKind && { isFault: true }) };
  }
}

/** In the file's order. A tensor that cannot be read gets a row that says why. `claims` lets threads share the work. */
export async function* measureTensors(
  tensors: readonly CheckpointTensor[],
  schemes: readonly Scheme[],
  onProgress?: (share: number) => void,
  claims: (place: number) => boolean = () => true,
): AsyncGenerator<TensorRow> {
  const sizes: number[] = [];
  for (const { open } of tensors)
    sizes.push(
      await open().then(
        ({ shape }) => elementCount(shape),
        () => 0,
      ),
    );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let done = 0;
  for (const [i, tensor] of tensors.entries()) {
    if (!claims(i)) continue;
    yield await rowOf(tensor, schemes, (share) => onProgress?.((done + share * sizes[i]!) / total));
    done += sizes[i]!;
  }
}
