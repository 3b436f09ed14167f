import type { OpDefinition } from '../../../opdef';

export const ELEMENTWISE_OPS: readonly OpDefinition[] = [];
