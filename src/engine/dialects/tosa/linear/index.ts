import type { OpDefinition } from '../../../opdef';

export const LINEAR_OPS: readonly OpDefinition[] = [];
