import type { OpDefinition } from '../../opdef';
import { FLOAT_FUNCTIONS } from './floats';
import { INTEGER_FUNCTIONS } from './integers';

export const MATH_OPS: readonly OpDefinition[] = [...FLOAT_FUNCTIONS, ...INTEGER_FUNCTIONS];
