import type { SupportRow } from '../../opdef';
import { AVG_POOL, INTEGER_CASTS, MAX_POOL, OTHER_CASTS, SHAPE_OP } from '../llvm-22/support';
import {
  BLOCK_SCALED,
  EITHER_PROFILE,
  FP,
  FP4_FP6,
  FP8,
  INHERITED,
  INT,
  MX_DATA,
  always,
  draft,
  members,
  rows,
} from '../support-notation';
import type { SupportEntries } from '../support-notation';

export const NARROW_FLOATS = `${FP8} f16 bf16 ${BLOCK_SCALED}`;
export const ALL_FLOATS = `${FP8} f16 bf16 f32 ${BLOCK_SCALED}`;

/** Rows for every pair of factors from the two sets, given their types and those of their zero points. */
export function products(
  first: string,
  second: string,
  rowsFor: (factors: string, zeroPoints: string) => SupportRow[],
): SupportRow[] {
  const zeroPoint = (type: string): string => (members(BLOCK_SCALED).includes(type) ? 'f32' : type);
  return members(first).flatMap((a) =>
    members(second).flatMap((b) => draft(rowsFor(`${a} ${b}`, `${zeroPoint(a)} ${zeroPoint(b)}`))),
  );
}

export const needsExtension = (row: SupportRow): boolean => row.kind === 'extension';

/** A convolution's rows for any two floating-point factors, beyond those of the profiles. */
export function mixedConvolution(factorTypes: string, accumulators: string, output: string): SupportRow[] {
  const rowsFor = (factors: string, zeros: string): SupportRow[] =>
    rows(`${factors} ${output} ${zeros} T ${output}`, accumulators);
  return products(factorTypes, factorTypes, rowsFor).filter(needsExtension);
}

export const INTEGER_MATMUL = draft(rows('i8 i8 i8 i8 i32'), rows('i16 i16 i16 i16 i48'));

const MATMUL_T = [
  INTEGER_MATMUL,
  products(NARROW_FLOATS, NARROW_FLOATS, (factors, zeros) => rows(`${factors} ${zeros} f16`)),
  products(ALL_FLOATS, ALL_FLOATS, (factors, zeros) =>
    ['bf16 bf16', 'f32 f32'].includes(factors) ? [] : rows(`${factors} ${zeros} f32`),
  ),
  // Upstream has the f16 row twice, and its message then names it twice.
  draft(rows('T T T T f32', `${FP} bf16`)),
];

/** Upstream spells the two profiles in this order for the newer gather and scatter rows. */
const FP_OR_INT = 'pro_fp|pro_int';

/** The patterns of an op that takes indices, for i32 and for i64 indices. */
const byIndex = (pattern: string): [string, string] => [pattern.replace('I', 'i32'), pattern.replace('I', 'i64')];

function indexed(pattern: string, inBothProfiles: string): SupportRow[][] {
  const [narrow, wide] = byIndex(pattern);
  return [
    rows(narrow, INT),
    draft(rows(narrow, INT, 'pro_fp')),
    rows(narrow, `${FP} ${FP8} bf16`),
    draft(rows(narrow, 'i1', FP_OR_INT), rows(wide, inBothProfiles, FP_OR_INT)),
    rows(wide, `${INT} i64 ${FP} i1 ${FP8} bf16`),
  ];
}

function rowGather(): SupportRow[] {
  const [narrow, wide] = byIndex('T I T');
  return draft(
    ...[narrow, wide].map((pattern) => rows(pattern, `i1 ${INT} i64`, 'pro_int')),
    ...[narrow, wide].map((pattern) => rows(pattern, `i1 ${INT} i64 ${FP}`, 'pro_fp')),
    rows(narrow, 'i16', 'int16'),
    rows(narrow, 'i64'),
    rows(wide, `i1 i8 i32 i64 ${FP}`),
    rows(wide, 'i16', '+int16'),
    ...[narrow, wide].map((pattern) => rows(pattern, `${FP8} bf16 ${BLOCK_SCALED}`)),
  );
}

const BLOCK_SCALED_CASTS = [
  ...members(`${FP8} ${FP} bf16`).map((plain) => rows(`${plain} T`, BLOCK_SCALED)),
  ...members(BLOCK_SCALED).map((packed) => rows(`${packed} T`, `${FP8} ${FP} bf16`)),
];

export const support: SupportEntries = {
  avg_pool2d_adaptive: [draft(...AVG_POOL)],
  max_pool2d_adaptive: [draft(...MAX_POOL)],
  conv2d: [INHERITED, mixedConvolution(NARROW_FLOATS, 'bf16 f32', 'f16'), mixedConvolution(ALL_FLOATS, 'f32', 'f32')],
  'conv3d depthwise_conv2d transpose_conv2d': [INHERITED, draft(rows('T T f32 T T f32 f32', FP8))],
  conv2d_block_scaled: [always('pro_fp'), rows('T f8E8M0FNU T f8E8M0FNU f32 f32', `${FP4_FP6} ${FP8}`, 'mxfp_conv')],
  matmul_t: MATMUL_T,

  'concat reshape': [INHERITED, rows('T T', BLOCK_SCALED)],
  reshape_block_scaled: [always(EITHER_PROFILE)],
  gather: indexed('T I T', INT),
  scatter: indexed('T I T T', INT),
  row_gather: [rowGather()],
  row_gather_block_scaled: [
    draft(...indexed('T I i32 T', `${INT} i64 i1`)),
    rows('T f8E8M0FNU i32 i32 T f8E8M0FNU', MX_DATA, 'mxfp'),
    rows('T f8E8M0FNU i64 i32 T f8E8M0FNU', MX_DATA, 'mxfp+int64'),
  ],
  resize: [INHERITED, draft(rows('T T', `${FP8} ${BLOCK_SCALED}`))],

  cast: [
    INTEGER_CASTS,
    draft(rows('i1 f32')),
    ...OTHER_CASTS,
    draft(rows('f32 i1'), rows('i1 i64'), rows('i64 i1')),
    ...BLOCK_SCALED_CASTS,
  ],
  const: [INHERITED, rows('T', BLOCK_SCALED)],
  assert_equal_shape: SHAPE_OP,
};
