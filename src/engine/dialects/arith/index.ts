import type { OpDefinition } from '../../opdef';

export const ARITH_OPS: readonly OpDefinition[] = [];
