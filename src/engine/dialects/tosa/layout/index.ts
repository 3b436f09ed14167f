import type { OpDefinition } from '../../../opdef';

export const LAYOUT_OPS: readonly OpDefinition[] = [];
