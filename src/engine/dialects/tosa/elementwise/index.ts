import type { OpDefinition } from '../../../opdef';
import { CONSTANT_OPS } from './constants';

export const ELEMENTWISE_OPS: readonly OpDefinition[] = [...CONSTANT_OPS];
