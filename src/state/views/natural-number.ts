import * as z from 'zod/mini';

export const naturalNumber = z.int().check(z.gte(0));
