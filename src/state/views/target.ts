import * as z from 'zod/mini';

export const targetView = z.object({});
export type TargetView = z.infer<typeof targetView>;

export const DEFAULT_TARGET_VIEW: TargetView = {};
