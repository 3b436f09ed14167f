import * as z from 'zod/mini';

export const scalingView = z.object({});
export type ScalingView = z.infer<typeof scalingView>;

export const DEFAULT_SCALING_VIEW: ScalingView = {};
