import * as z from 'zod/mini';

export const compareView = z.custom<object>();
export type CompareView = object;

export const DEFAULT_COMPARE_VIEW: CompareView = {};
