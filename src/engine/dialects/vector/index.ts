import type { OpDefinition } from '../../opdef';
import { contractOp } from './contract';
import { GATHER_OPS } from './gather';
import { LAYOUT_OPS } from './layout';
import { MASK_OPS } from './masks';
import { printOp } from './print';
import { PRODUCT_OPS } from './products';
import { REDUCTION_OPS } from './reductions';
import { SLICE_OPS } from './slices';
import { TRANSFER_OPS } from './transfers';

export const VECTOR_OPS: readonly OpDefinition[] = [
  ...LAYOUT_OPS,
  ...SLICE_OPS,
  ...REDUCTION_OPS,
  contractOp,
  ...PRODUCT_OPS,
  ...MASK_OPS,
  ...TRANSFER_OPS,
  ...GATHER_OPS,
  printOp,
];
