import { BF16, F16, F32, F64, createRandom, createSampler, valueTable } from '../../formats';
import type { Distribution, Format } from '../../formats';
import type { Codes, Shape } from '../../ir';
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

/** A float's magnitude grows with its code, so the largest is found on whole numbers, which is quicker. */
function largestCode(codes: Uint16Array): number {
  let largest = 0;
  for (let i = 0, { length } = codes; i < length; i++) {
    const magnitude = codes[i]! & 0x7fff;
    if (magnitude > largest) largest = magnitude;
  }
  return largest;
}

function lookUp(codes: Uint8Array | Uint16Array, table: Float64Array): Float32Array {
  const values = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++) values[i] = table[codes[i]!]!;
  return values;
}

function widenBf16(codes: Uint16Array): Float32Array {
  const bits = new Uint32Array(codes.length);
  for (let i = 0; i < codes.length; i++) bits[i] = codes[i]! << 16;
  return new Float32Array(bits.buffer);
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

function numbersOf(tensor: Tensor): Sample['values'] {
  const { format, scales, codes } = tensor;
  if (!scales && (format === F32 || format === F64)) return floatsOf(codes);
  if (scales || !fitsF32(format)) return collect(new Float64Array(codes.length), valueReader(tensor));
  if (format === BF16) return widenBf16(codes as Uint16Array);
  if (codes instanceof Uint8Array || codes instanceof Uint16Array) return lookUp(codes, valueTable(format));
  return collect(new Float32Array(codes.length), valueReader(tensor));
}

/** The largest magnitude of a tensor in f16 or bf16, as weights mostly are; undefined for any other, or if not finite. */
export function quickLargestOf({ format, codes, scales }: Tensor): number | undefined {
  if (scales || (format !== BF16 && format !== F16)) return undefined;
  const largest = valueTable(format)[largestCode(codes as Uint16Array)]!;
  return Number.isFinite(largest) ? largest : undefined;
}

/** A sample of f32 or f64 shares the tensor's memory. */
export function sampleOf(tensor: Tensor): Sample {
  const [values, largest] = [numbersOf(tensor), quickLargestOf(tensor)];
  if (largest === undefined || tensor.shape.length === 0) return describe(tensor.shape, values);
  return { shape: tensor.shape, values, largest, nonFinite: 0 };
}

/** Seeded values, rounded to f32. */
export function drawSample(distribution: Distribution, seed: number, shape: Shape): Sample {
  const count = checkedCount(shape);
  return describe(shape, collect(new Float32Array(count), createSampler(distribution, createRandom(seed), count)));
}
