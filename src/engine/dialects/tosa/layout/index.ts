import type { OpDefinition } from '../../../opdef';
import { CONCAT } from './concat';
import { CONST_SHAPE } from './const-shape';
import { GATHER } from './gather';
import { PAD } from './pad';
import { RESHAPE } from './reshape';
import { RESHAPE_BLOCK_SCALED } from './reshape-block-scaled';
import { REVERSE } from './reverse';
import { ROW_GATHER, ROW_GATHER_BLOCK_SCALED } from './row-gather';
import { SCATTER } from './scatter';
import { SHAPE_ARITHMETIC } from './shape-arithmetic';
import { CONCAT_SHAPE, DIM, SLICE_SHAPE } from './shape-lists';
import { SLICE } from './slice';
import { TILE } from './tile';
import { TRANSPOSE } from './transpose';

export const LAYOUT_OPS: readonly OpDefinition[] = [
  CONCAT,
  PAD,
  RESHAPE,
  RESHAPE_BLOCK_SCALED,
  REVERSE,
  SLICE,
  TILE,
  TRANSPOSE,
  GATHER,
  ROW_GATHER,
  ROW_GATHER_BLOCK_SCALED,
  SCATTER,
  CONST_SHAPE,
  DIM,
  CONCAT_SHAPE,
  SLICE_SHAPE,
  ...SHAPE_ARITHMETIC,
];
