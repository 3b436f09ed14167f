import type { OpDefinition } from '../../opdef';
import { COMPARE_OPS } from './compare';
import { constant } from './constant';
import { EXTENDED_OPS } from './extended';
import { FLOAT_OPS } from './float';
import { FLOAT_CAST_OPS } from './float-casts';
import { INTEGER_OPS } from './integer';
import { INTEGER_CAST_OPS } from './integer-casts';
import { scalingExtf, scalingTruncf } from './scaling';
import { select } from './select';

export const ARITH_OPS: readonly OpDefinition[] = [
  constant,
  ...FLOAT_OPS,
  ...FLOAT_CAST_OPS,
  scalingExtf,
  scalingTruncf,
  ...INTEGER_OPS,
  ...EXTENDED_OPS,
  ...INTEGER_CAST_OPS,
  ...COMPARE_OPS,
  select,
];
