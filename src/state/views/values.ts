import * as z from 'zod/mini';

export const valuesView = z.custom<object>();
export type ValuesView = object;

export const DEFAULT_VALUES_VIEW: ValuesView = {};
