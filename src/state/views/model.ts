import * as z from 'zod/mini';
import { OPERAND_CHOICES } from '../../engine/api/constants';
import { broughtData } from './data';
import { naturalNumber } from './natural-number';

export const MOST_SEEDED = 256;
export const MOST_FORMATS = 12;

export const modelView = z.object({
  mode: z.enum(['layers', 'sweep', 'search']),
  colorBy: z.enum(['weights', 'multiplyAdds', 'bits', 'qsnr']),
  /** The selection names a layer by its result. This is for one in a called function, whose values are not kept. */
  layer: z.nullable(z.string()),
  samples: z.array(z.object({ argument: z.string(), data: broughtData })),
  labels: z.nullable(broughtData),
  seeded: z.int().check(z.gte(1), z.lte(MOST_SEEDED)),
  /** Those of the sweep and of the search. */
  formats: z.array(z.string()).check(z.maxLength(MOST_FORMATS)),
  operands: z.enum(OPERAND_CHOICES),
  /** The column of the sweep's open cell, and the position of the factor that is looked into. */
  format: z.nullable(z.string()),
  factor: naturalNumber,
  bound: z.object({ figure: z.enum(['qsnr', 'agreement']), least: z.number() }),
  /** The plan's figures when they were last measured, for a reader who lacks the data. `question` is a checksum of what was asked. */
  recorded: z.nullable(z.object({ question: z.number(), figures: z.string().check(z.maxLength(2000)) })),
});
export type ModelView = z.infer<typeof modelView>;

export const DEFAULT_MODEL_VIEW: ModelView = {
  mode: 'layers',
  colorBy: 'weights',
  layer: null,
  samples: [],
  labels: null,
  seeded: 4,
  formats: ['mxfp4/tosa', 'mxfp6-e2m3/tosa', 'mxfp8-e4m3/tosa'],
  operands: 'both',
  format: null,
  factor: 0,
  bound: { figure: 'qsnr', least: 20 },
  recorded: null,
};
