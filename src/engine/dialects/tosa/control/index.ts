import type { OpDefinition } from '../../../opdef';

export const CONTROL_OPS: readonly OpDefinition[] = [];
