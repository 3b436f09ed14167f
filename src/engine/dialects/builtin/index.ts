import type { OpDefinition } from '../../opdef';

export const BUILTIN_OPS: readonly OpDefinition[] = [];
