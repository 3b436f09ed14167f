import * as z from 'zod/mini';
import { DISTRIBUTION_KINDS } from '../../engine/formats/distributions';

export const distribution = z.object({ kind: z.enum(DISTRIBUTION_KINDS), center: z.number(), spread: z.number() });
