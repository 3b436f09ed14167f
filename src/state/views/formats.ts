import * as z from 'zod/mini';

export const formatsView = z.custom<object>();
export type FormatsView = object;

export const DEFAULT_FORMATS_VIEW: FormatsView = {};
