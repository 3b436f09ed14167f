import * as z from 'zod/mini';

export const valuesView = z.object({});
export type ValuesView = z.infer<typeof valuesView>;

export const DEFAULT_VALUES_VIEW: ValuesView = {};
