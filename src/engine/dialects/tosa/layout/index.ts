import type { OpDefinition } from '../../../opdef';
import { concat } from './concat';
import { constShape } from './const-shape';
import { gather } from './gather';
import { pad } from './pad';
import { reshape } from './reshape';
import { reshapeBlockScaled } from './reshape-block-scaled';
import { reverse } from './reverse';
import { rowGather, rowGatherBlockScaled } from './row-gather';
import { scatter } from './scatter';
import { SHAPE_ARITHMETIC_OPS } from './shape-arithmetic';
import { concatShape, dim, sliceShape } from './shape-lists';
import { slice } from './slice';
import { tile } from './tile';
import { transpose } from './transpose';

export const LAYOUT_OPS: readonly OpDefinition[] = [
  concat,
  pad,
  reshape,
  reshapeBlockScaled,
  reverse,
  slice,
  tile,
  transpose,
  gather,
  rowGather,
  rowGatherBlockScaled,
  scatter,
  constShape,
  dim,
  concatShape,
  sliceShape,
  ...SHAPE_ARITHMETIC_OPS,
];
