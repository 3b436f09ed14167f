import * as z from 'zod/mini';

export const targetView = z.custom<object>();
export type TargetView = object;

export const DEFAULT_TARGET_VIEW: TargetView = {};
