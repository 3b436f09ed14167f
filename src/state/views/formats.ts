import * as z from 'zod/mini';

export const formatsView = z.object({});
export type FormatsView = z.infer<typeof formatsView>;

export const DEFAULT_FORMATS_VIEW: FormatsView = {};
