import type { Registry } from '../opdef';
import { AFFINE_OPS } from './affine';
import { AMDGPU_OPS } from './amdgpu';
import { ARITH_OPS } from './arith';
import { BUFFERIZATION_OPS } from './bufferization';
import { BUILTIN_OPS } from './builtin';
import { INDEX_OPS } from './index-ops';
import { IREE_OPS } from './iree';
import { LINALG_OPS } from './linalg';
import { LLVM_OPS } from './llvm';
import { MATH_OPS } from './math';
import { SCF_OPS } from './scf';
import { TENSOR_OPS } from './tensor';
import { CONTROL_OPS } from './tosa/control';
import { ELEMENTWISE_OPS } from './tosa/elementwise';
import { LAYOUT_OPS } from './tosa/layout';
import { LINEAR_OPS } from './tosa/linear';
import { UB_OPS } from './ub';
import { VECTOR_OPS } from './vector';

const JUDGED = [BUILTIN_OPS, ARITH_OPS, ELEMENTWISE_OPS, LINEAR_OPS, LAYOUT_OPS, CONTROL_OPS];
const RUN = [TENSOR_OPS, SCF_OPS, AFFINE_OPS, INDEX_OPS, UB_OPS, MATH_OPS, LINALG_OPS, VECTOR_OPS];
const RUN_IN_PART = [AMDGPU_OPS, BUFFERIZATION_OPS, LLVM_OPS, IREE_OPS];

/** The ops of every release together. */
export const ALL_OPS: Registry = new Map([...JUDGED, ...RUN, ...RUN_IN_PART].flat().map((op) => [op.name, op]));
