// These rows follow the specification of August 2026; LLVM's own table for this release has not been compared.
import { ARGMAX, CONVOLUTION } from '../llvm-22/support';
import {
  ALL_FLOATS,
  INTEGER_MATMUL,
  MIXED_CONVOLUTION,
  NARROW_FLOATS,
  needsExtension,
  products,
} from '../llvm-2026-07/support';
import { BLOCK_SCALED, FP8, INHERITED, draft, rows } from '../support-notation';
import type { SupportEntries } from '../support-notation';

const NARROW_BUT_F16 = `${FP8} bf16 ${BLOCK_SCALED}`;

const MATMUL_T = [
  INTEGER_MATMUL,
  products(NARROW_BUT_F16, NARROW_FLOATS, (factors, zeros) => rows(`${factors} ${zeros} bf16`)),
  products('f16', NARROW_BUT_F16, (factors, zeros) => rows(`${factors} ${zeros} bf16`)),
  products(ALL_FLOATS, ALL_FLOATS, (factors, zeros) => [
    ...rows(`${factors} ${zeros} f32`, '', 'pro_fp'),
    ...rows(`${factors} ${zeros} f32`).filter(needsExtension),
  ]),
  draft(rows('T T T T T', 'f16')),
];

export const support: SupportEntries = {
  argmin: [draft(...ARGMAX)],
  transpose_conv2d: [...CONVOLUTION, ...MIXED_CONVOLUTION],
  matmul_t: MATMUL_T,
  'slice tile transpose identity': [INHERITED, rows('T T', BLOCK_SCALED)],
  scatter: [INHERITED, rows('T i32 T T', BLOCK_SCALED), rows('T i64 T T', BLOCK_SCALED)],
  dim: [INHERITED, rows('T', BLOCK_SCALED, '+shape')],
};
