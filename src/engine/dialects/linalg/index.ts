import type { OpDefinition } from '../../opdef';
import { CONTRACTION_OPS } from './contractions';
import { DIMENSION_OPS } from './dimensions';
import { ELEMENTWISE_OPS } from './elementwise';
import { GENERIC_OPS } from './generic';
import { softmax } from './softmax';

export const LINALG_OPS: readonly OpDefinition[] = [
  ...GENERIC_OPS,
  ...DIMENSION_OPS,
  ...ELEMENTWISE_OPS,
  ...CONTRACTION_OPS,
  softmax,
];
