import type { OpDefinition } from '../../opdef';
import { ASSEMBLY_OPS } from './assembly';
import { ELEMENT_OPS } from './elements';
import { PACKING_OPS } from './packing';
import { SHAPE_OPS } from './shapes';
import { extractSliceOp, insertSliceOp, parallelInsertSliceOp } from './slices';

export const TENSOR_OPS: readonly OpDefinition[] = [
  ...ELEMENT_OPS,
  ...SHAPE_OPS,
  ...ASSEMBLY_OPS,
  ...PACKING_OPS,
  extractSliceOp,
  insertSliceOp,
  parallelInsertSliceOp,
];
