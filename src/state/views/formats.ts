import * as z from 'zod/mini';
import { TYPED_LENGTH } from '../../engine/formats/limits';
import { ROUNDING_MODES } from '../../engine/formats/round';

export const formatsView = z.object({
  /** The name of a built-in format, or of one in `ownFormats`. */
  format: z.string().check(z.maxLength(40)),
  /** As typed: a number, or a bit pattern of the format. */
  number: z.string().check(z.maxLength(TYPED_LENGTH)),
  rounding: z.enum(ROUNDING_MODES),
  saturate: z.boolean(),
  /** In a lesson: an edit of the program brings its selected number here. */
  followsProgram: z._default(z.boolean(), false),
  section: z.enum(['range', 'codes', 'all-formats', 'own-formats']),
});
export type FormatsView = z.infer<typeof formatsView>;

export const DEFAULT_FORMATS_VIEW: FormatsView = {
  format: 'f8E4M3FN',
  number: '3.14159',
  rounding: 'to_nearest_even',
  saturate: false,
  followsProgram: false,
  section: 'range',
};
