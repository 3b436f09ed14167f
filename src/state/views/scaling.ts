import * as z from 'zod/mini';

export const scalingView = z.custom<object>();
export type ScalingView = object;

export const DEFAULT_SCALING_VIEW: ScalingView = {};
