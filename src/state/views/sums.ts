import * as z from 'zod/mini';
import { sumsFault } from '../../engine/formats';

export const sumsSetting = z.string().check(z.refine((text) => sumsFault(text) === undefined));
