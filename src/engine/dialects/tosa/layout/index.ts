import type { OpDefinition } from '../../../opdef';
import { CONST_SHAPE } from './const-shape';

export const LAYOUT_OPS: readonly OpDefinition[] = [CONST_SHAPE];
