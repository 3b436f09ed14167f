import * as z from 'zod/mini';

export const compareView = z.object({});
export type CompareView = z.infer<typeof compareView>;

export const DEFAULT_COMPARE_VIEW: CompareView = {};
