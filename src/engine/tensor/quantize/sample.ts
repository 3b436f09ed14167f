import { F32, F64, createRandom, createSampler, valueTable } from '../../formats';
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

function lookUp(codes: Uint8Array | Uint16Array, table: Float64Array): Float32Array {
  const values = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++) values[i] = table[codes[i]!]!;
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

function numbersOf(tensor: Tensor): Sample['values'] {
  const { format, scales, codes } = tensor;
  if (!scales && (format === F32 || format === F64)) return floatsOf(codes);
  if (scales || !fitsF32(format)) return collect(new Float64Array(codes.length), valueReader(tensor));
  if (codes instanceof Uint8Array || codes instanceof Uint16Array) return lookUp(codes, valueTable(format));
  return collect(new Float32Array(codes.length), valueReader(tensor));
}

/** A sample of f32 or f64 shares the tensor's memory. */
export const sampleOf = (tensor: Tensor): Sample => describe(tensor.shape, numbersOf(tensor));

/** Seeded values, rounded to f32. */
export function drawSample(distribution: Distribution, seed: number, shape: Shape): Sample {
  const count = checkedCount(shape);
  return describe(shape, collect(new Float32Array(count), createSampler(distribution, createRandom(seed), count)));
}
