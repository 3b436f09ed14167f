import { BF16, F16, F32, F64, createRandom, createSampler, valueTable } from '../../formats';
import type { Distribution, Format } from '../../formats';
import type { Codes, Shape } from '../../ir';
import { CHUNK } from '../kernels/pipeline';
import { bytesOf, withWorkspace } from '../kernels/workspace';
import type { Workspace } from '../kernels/workspace';
import { valueReader } from '../read';
import type { Reader } from '../read';
import { checkedCount } from '../tensor';
import type { Tensor } from '../tensor';

/** The numbers that are compared. */
export interface Sample {
  readonly shape: Shape;
  readonly values: Float32Array | Float64Array;
  /** The largest finite magnitude. */
  readonly largest: number;
  readonly nonFinite: number;
}

/** Within this factor of 1, squares neither overflow nor vanish. */
export const MEASURABLE_REACH = 1e140;

function describe(shape: Shape, values: Sample['values']): Sample {
  let largest = 0;
  let nonFinite = 0;
  for (let i = 0; i < values.length; i++) {
    const magnitude = Math.abs(values[i]!);
    if (magnitude <= largest) continue;
    if (magnitude < Infinity) largest = magnitude;
    else nonFinite++;
  }
  return { shape: shape.length > 0 ? shape : [1], values, largest, nonFinite };
}

function collect(values: Sample['values'], read: Reader): Sample['values'] {
  for (let i = 0; i < values.length; i++) values[i] = read(i);
  return values;
}

/** Shows `work` the codes a chunk at a time, in the kernels' memory and with room there to widen them. */
function inChunks(
  codes: Uint16Array,
  work: (workspace: Workspace, address: number, first: number, count: number) => void,
): void {
  withWorkspace((workspace) => {
    const address = workspace.allocate(6 * CHUNK);
    for (let first = 0; first < codes.length; first += CHUNK) {
      const chunk = codes.subarray(first, first + CHUNK);
      workspace.bytes.set(bytesOf(chunk), address);
      work(workspace, address, first, chunk.length);
    }
  });
}

function largestCode(codes: Uint16Array): number {
  let largest = 0;
  inChunks(
    codes,
    ({ kernels }, address, _, count) => (largest = Math.max(largest, kernels.largestCode(address, count))),
  );
  return largest;
}

function lookUp(codes: Uint8Array | Uint16Array, table: Float64Array, values: Float32Array): Float32Array {
  for (let i = 0; i < codes.length; i++) values[i] = table[codes[i]!]!;
  return values;
}

function widenBf16(codes: Uint16Array, values: Float32Array): Float32Array {
  inChunks(codes, ({ kernels, bytes }, address, first, count) => {
    const wide = address + 2 * CHUNK;
    kernels.widen(2, wide, address, count, 16, 0);
    values.set(new Float32Array(bytes.buffer, wide, count), first);
  });
  return values;
}

/** The codes of f32 or f64 as numbers, in the same memory. */
export function floatsOf(codes: Codes): Sample['values'] {
  const View = codes instanceof Uint32Array ? Float32Array : Float64Array;
  return new View(codes.buffer as ArrayBuffer, codes.byteOffset, codes.length);
}

const fitsF32 = (format: Format): boolean =>
  format.kind === 'integer'
    ? format.bits <= F32.mantissaBits
    : format.mantissaBits <= F32.mantissaBits && format.max <= F32.max && format.minPositive >= F32.minPositive;

function numbersOf(tensor: Tensor, spare?: Float32Array): Sample['values'] {
  const { format, scales, codes } = tensor;
  if (!scales && (format === F32 || format === F64)) return floatsOf(codes);
  if (scales || !fitsF32(format)) return collect(new Float64Array(codes.length), valueReader(tensor));
  const values =
    spare && spare.length >= codes.length ? spare.subarray(0, codes.length) : new Float32Array(codes.length);
  if (format === BF16) return widenBf16(codes as Uint16Array, values);
  if (codes instanceof Uint8Array || codes instanceof Uint16Array) return lookUp(codes, valueTable(format), values);
  return collect(values, valueReader(tensor));
}

/** The largest magnitude of a tensor in f16 or bf16, as weights mostly are; undefined for any other, or if not finite. */
export function quickLargestOf({ format, codes, scales }: Tensor): number | undefined {
  if (scales || (format !== BF16 && format !== F16)) return undefined;
  const largest = valueTable(format)[largestCode(codes as Uint16Array)]!;
  return Number.isFinite(largest) ? largest : undefined;
}

/** A sample of f32 or f64 shares the tensor's memory. A narrower one overwrites `spare`, if it fits there. */
export function sampleOf(tensor: Tensor, spare?: Float32Array): Sample {
  const [values, largest] = [numbersOf(tensor, spare), quickLargestOf(tensor)];
  if (largest === undefined || tensor.shape.length === 0) return describe(tensor.shape, values);
  return { shape: tensor.shape, values, largest, nonFinite: 0 };
}

/** Seeded values, rounded to f32. */
export function drawSample(distribution: Distribution, seed: number, shape: Shape): Sample {
  const count = checkedCount(shape);
  return describe(shape, collect(new Float32Array(count), createSampler(distribution, createRandom(seed), count)));
}
