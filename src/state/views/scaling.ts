import * as z from 'zod/mini';
import { ROUNDING_MODES } from '../../engine/formats/round';
import { distribution } from './distribution';

export const SCALE_EXPONENT_REACH = 24;

const exponent = z.int().check(z.gte(-SCALE_EXPONENT_REACH), z.lte(SCALE_EXPONENT_REACH));

export const scalingView = z.object({
  types: z.object({
    direction: z.enum(['truncf', 'extf']),
    wide: z.string(),
    narrow: z.string(),
    scale: z.string(),
    rounding: z.enum(ROUNDING_MODES),
  }),
  /** The op whose types the user replaced with `types`. Any other op under the cursor is followed. */
  overriddenOp: z.nullable(z.string()),
  input: distribution,
  from: exponent,
  to: exponent,
  measure: z.enum(['factor', 'error']),
  typedScale: z.number().check(z.gt(0)),
});
export type ScalingView = z.infer<typeof scalingView>;

export const DEFAULT_SCALING_VIEW: ScalingView = {
  types: { direction: 'truncf', wide: 'f32', narrow: 'f8E4M3FN', scale: 'f32', rounding: 'to_nearest_even' },
  overriddenOp: null,
  // Halving 6 stays exact even in fp4, so over this range the chart shows the readings and not the result type.
  input: { kind: 'constant', center: 6, spread: 1 },
  from: 0,
  to: 3,
  measure: 'factor',
  typedScale: 3.9,
};
