import * as z from 'zod/mini';

export const inputsView = z.object({});
export type InputsView = z.infer<typeof inputsView>;

export const DEFAULT_INPUTS_VIEW: InputsView = {};
