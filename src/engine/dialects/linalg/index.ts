import type { OpDefinition } from '../../opdef';

export const LINALG_OPS: readonly OpDefinition[] = [];
