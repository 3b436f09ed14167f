import { F32, createRandom, createSampler } from '../../formats';
import type { Distribution, Format } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';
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

function collect(shape: Shape, values: Sample['values'], read: Reader): Sample {
  let [largest, nonFinite] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    values[i] = read(i);
    const magnitude = Math.abs(values[i]!);
    if (!(magnitude < Infinity)) nonFinite++;
    else if (magnitude > largest) largest = magnitude;
  }
  return { shape: shape.length > 0 ? shape : [1], values, largest, nonFinite };
}

const fitsF32 = (format: Format): boolean =>
  format.kind === 'integer'
    ? format.bits <= F32.mantissaBits
    : format.mantissaBits <= F32.mantissaBits && format.max <= F32.max && format.minPositive >= F32.minPositive;

export function sampleOf(tensor: Tensor): Sample {
  const { format, scales, shape } = tensor;
  const Values = !scales && fitsF32(format) ? Float32Array : Float64Array;
  return collect(shape, new Values(elementCount(shape)), valueReader(tensor));
}

/** Seeded values, rounded to f32. */
export function drawSample(distribution: Distribution, seed: number, shape: Shape): Sample {
  const count = checkedCount(shape);
  return collect(shape, new Float32Array(count), createSampler(distribution, createRandom(seed), count));
}
