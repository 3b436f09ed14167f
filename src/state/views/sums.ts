import * as z from 'zod/mini';
import { sumsFault } from '../../engine/formats';
import { distribution } from './distribution';

export const sumsSetting = z.string().check(z.refine((text) => sumsFault(text) === undefined));

/** The chart of error against the length of a sum. */
export const sumsView = z.object({
  /** Where the selected value is no sum of products, it is drawn in any case. */
  isDrawn: z.boolean(),
  element: z.enum(['f8E4M3FN', 'f8E5M2', 'f8E4M3FNUZ', 'f16', 'bf16', 'tf32']),
  accumulator: z.enum(['f32', 'f16']),
  distribution,
});
export type SumsView = z.infer<typeof sumsView>;

export const DEFAULT_SUMS_VIEW: SumsView = {
  isDrawn: false,
  element: 'f8E4M3FN',
  accumulator: 'f32',
  distribution: { kind: 'normal', center: 0, spread: 1 },
};
