import type { OpDefinition } from '../../opdef';

export const VECTOR_OPS: readonly OpDefinition[] = [];
