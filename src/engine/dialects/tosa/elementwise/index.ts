import type { OpDefinition } from '../../../opdef';
import { applyScale } from './apply-scale';
import { ARG_EXTREME_OPS } from './arg-extremes';
import { BINARY_OPS } from './binary';
import { BLOCK_CAST_OPS } from './block-casts';
import { BLOCK_PACKING_OPS } from './block-packing';
import { cast } from './cast';
import { clamp } from './clamp';
import { COMPARISON_OPS } from './comparisons';
import { CONSTANT_OPS } from './constants';
import { mul } from './mul';
import { negate } from './negate';
import { REDUCTION_OPS } from './reductions';
import { rescale } from './rescale';
import { select } from './select';
import { table } from './table';
import { UNARY_OPS } from './unary';

export const ELEMENTWISE_OPS: readonly OpDefinition[] = [
  ...CONSTANT_OPS,
  cast,
  ...BLOCK_CAST_OPS,
  ...BLOCK_PACKING_OPS,
  rescale,
  applyScale,
  ...UNARY_OPS,
  negate,
  clamp,
  ...BINARY_OPS,
  mul,
  table,
  ...COMPARISON_OPS,
  select,
  ...REDUCTION_OPS,
  ...ARG_EXTREME_OPS,
];
