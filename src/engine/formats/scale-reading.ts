// How `arith.scaling_extf` and `scaling_truncf` read a scale that is not a power of two. Upstream has not settled it.
import { E8M0 } from './catalog';
import type { FloatFormat } from './format';
import { NEAREST_EVEN, roundExact } from './round';
import { createRounder } from './round-fast';
import type { UndefinedListener } from './round-fast';

export const SCALE_READINGS = ['value', 'exponent', 'nearest'] as const;
export type ScaleReading = (typeof SCALE_READINGS)[number];

/** A function from a scale to the number that a reading takes it for. */
export function createScaleReader(reading: ScaleReading, onUndefined?: UndefinedListener): (scale: number) => number {
  switch (reading) {
    case 'value':
      return (scale) => scale;
    case 'nearest':
      return createRounder(E8M0, NEAREST_EVEN, onUndefined);
    case 'exponent': {
      const keepExponent = createRounder(E8M0, { mode: 'toward_zero', saturate: false }, onUndefined);
      // The field that is kept is that of the scale as an f32, so an f64 scale is rounded first.
      return (scale) => keepExponent(Math.fround(scale));
    }
  }
}

/** The factor that a scaling op multiplies or divides by: the scale as read, cast to the wider of the op's two types. */
export function appliedScale(reading: ScaleReading, scale: number, wide: FloatFormat): number {
  return roundExact(wide, createScaleReader(reading)(scale)).value;
}
