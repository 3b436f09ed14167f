import * as z from 'zod/mini';
import type { Plan } from '../../engine/api';
import { ownFormats } from './own-formats';

// A format that is not known is not refused here: the run says so, and the rest of the document opens.
const formats = { weights: z.nullable(z.string()), activations: z.nullable(z.string()) };

export const plan: z.ZodMiniType<Plan> = z.object({
  ...formats,
  layers: z.array(z.object({ layer: z.string(), name: z.nullable(z.string()), ...formats })),
  ownFormats,
});
