import * as z from 'zod/mini';

const between = (min: number, max: number): z.ZodMiniNumberFormat => z.int().check(z.gte(min), z.lte(max));

/** The `FloatFields` of a format that the user defined. */
export const ownFormat = z.object({
  name: z.string().check(z.minLength(1), z.maxLength(40)),
  signed: z.boolean(),
  exponentBits: between(1, 9),
  mantissaBits: between(0, 22),
  bias: between(-256, 512),
  specials: z.enum(['ieee', 'nan-all-ones', 'nan-negative-zero', 'finite']),
  hasSubnormals: z.boolean(),
});
