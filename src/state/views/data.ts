import * as z from 'zod/mini';
import { LIMITS } from '../../engine/api/constants';
import { naturalNumber } from './natural-number';

/** Names bytes that are kept apart from the document. Whatever has these fields is saved and shared with its bytes. */
export const dataRef = z.object({
  sha256: z.string().check(z.regex(/^[\da-f]{64}$/)),
  byteLength: naturalNumber,
  origin: z.string(),
});

/** A tensor that the user brought. Its bytes are its codes, little-endian. */
export const broughtData = z.object({
  ...dataRef.shape,
  shape: z.readonly(z.array(naturalNumber).check(z.maxLength(LIMITS.dataRank))),
  format: z.string(),
});
export type BroughtData = z.infer<typeof broughtData>;
