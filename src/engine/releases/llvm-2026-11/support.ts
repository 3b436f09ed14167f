// These rows follow the specification of August 2026; LLVM's own table for this release has not been compared.
import { ARGMAX, CONVOLUTION } from '../llvm-22/support';
import {
  ALL_FLOATS,
  INTEGER_MATMUL,
  mixedConvolution,
  NARROW_FLOATS,
  needsExtension,
  products,
} from '../llvm-2026-07/support';
import { BLOCK_SCALED, FP8, INHERITED, draft, rows } from '../support-notation';
import type { SupportEntries } from '../support-notation';

const NARROW_BUT_F16 = `${FP8} bf16 ${BLOCK_SCALED}`;

const OLDER_KEYS = new Set(CONVOLUTION.flat().map(({ types }) => types.join()));

// A 16-bit sum now has the output's type. This is read from the description of the specification's PR 77 alone.
const MIXED_CONVOLUTION = [
  ...mixedConvolution(NARROW_FLOATS, 'f16 f32', 'f16'),
  ...mixedConvolution(NARROW_FLOATS, 'bf16 f32', 'bf16'),
  ...mixedConvolution(ALL_FLOATS, 'f32', 'f32'),
].filter(({ types }) => !OLDER_KEYS.has(types.join()));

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
  'conv2d transpose_conv2d': [...CONVOLUTION, MIXED_CONVOLUTION],
  matmul_t: MATMUL_T,
  'slice tile transpose identity': [INHERITED, rows('T T', BLOCK_SCALED)],
  scatter: [INHERITED, rows('T i32 T T', BLOCK_SCALED), rows('T i64 T T', BLOCK_SCALED)],
  dim: [INHERITED, rows('T', BLOCK_SCALED, '+shape')],
};
