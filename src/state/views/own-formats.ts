import * as z from 'zod/mini';
import { OWN_FORMAT_LIMITS } from '../../engine/formats/limits';
import { whyImpossible } from '../../engine/formats/own';

/** The `FloatFields` of a format that the user defined. */
const ownFormat = z
  .object({
    name: z.string().check(z.minLength(1), z.maxLength(OWN_FORMAT_LIMITS.nameLength)),
    signed: z.boolean(),
    exponentBits: z.int(),
    mantissaBits: z.int(),
    bias: z.int(),
    specials: z.enum(['ieee', 'nan-all-ones', 'nan-negative-zero', 'finite']),
    hasSubnormals: z.boolean(),
  })
  .check(z.refine((fields) => whyImpossible(fields) === undefined));

// A clash with a built-in name is not refused here: a format added later must not break an old link.
export const ownFormats = z.array(ownFormat).check(
  z.maxLength(OWN_FORMAT_LIMITS.count),
  z.refine((formats) => new Set(formats.map(({ name }) => name)).size === formats.length),
);
