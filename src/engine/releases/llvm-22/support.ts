import type { SupportRow } from '../../opdef';
import { EITHER_PROFILE, FP, FP8, INT, MX_DATA, always, draft, members, rows } from '../support-notation';
import type { SupportEntries } from '../support-notation';

const FLOATS = `${FP} bf16`;
/** The types beside the integers that arithmetic works on. */
const COMPUTED = `${FP} i64 bf16`;
/** Those that can be moved about. */
const STORED = `${FP} i64 ${FP8} bf16`;
const MX_ONLY = 'f6E3M2FN f6E2M3FN f4E2M1FN !tosa.mxint8';

export const ARGMAX = [
  rows('T i32', `i8 ${FP}`),
  rows('i16 i32', '', 'int16'),
  rows('T i64', `${INT} i64 ${FP}`),
  rows('T i32', `${FP8} bf16`),
  rows('T i64', `${FP8} bf16`),
];

/** Input, its zero point, the output's zero point, accumulator, output. */
export const AVG_POOL = [
  rows('i8 i8 i8 i32 i8'),
  rows('i16 i16 i16 i32 i16', '', 'int16'),
  rows('T T T f16 T', `f16 ${FP8}`),
  rows('T T T f32 T', FLOATS),
];

export const MAX_POOL = [rows('T T', `i8 ${FP}`), rows('i16 i16', '', 'int16'), rows('T T', `${FP8} bf16`)];

/** Input, weight, bias, their two zero points, accumulator, output. */
export const CONVOLUTION = [
  rows('i8 T i32 i8 T i32 i32', 'i8 i4'),
  rows('i16 i8 i48 i16 i8 i48 i48'),
  rows('T T f16 T T f16 f16', `f16 ${FP8}`),
  rows('T T T T T f32 T', FLOATS),
];

export const SHAPE_OP = [always(EITHER_PROFILE), always('shape')];

/** `I` in the pattern is the type of the indices. */
function indexed(pattern: string): SupportRow[][] {
  return [
    rows(pattern.replace('I', 'i32'), `${INT} ${FP} ${FP8} bf16`),
    rows(pattern.replace('I', 'i64'), `${INT} i64 ${FP} ${FP8} bf16`),
  ];
}

const except = (set: string, member: string): string =>
  members(set)
    .filter((other) => other !== member)
    .join(' ');

export const INTEGER_CASTS = members(`i1 ${INT}`).flatMap((from) => rows(`${from} T`, except(`i1 ${INT}`, from)));

export const OTHER_CASTS = [
  ...members(INT).map((from) => rows(`${from} T`, FLOATS)),
  rows('f16 T', `${INT} f32`),
  rows('bf16 T', `${INT} f32`),
  rows('f32 T', `${INT} f16 bf16`),
  rows('i32 i64'),
  rows('i64 i32'),
  rows('bf16 T', FP8),
  ...members(FP8).flatMap((fp8) => [rows(`${fp8} T`, FLOATS), rows(`T ${fp8}`, FP)]),
];

export const support: SupportEntries = {
  argmax: ARGMAX,
  avg_pool2d: AVG_POOL,
  max_pool2d: MAX_POOL,
  'conv2d conv3d depthwise_conv2d transpose_conv2d': CONVOLUTION,
  // A, B, their two zero points, output.
  matmul: [
    rows('i8 i8 i8 i8 i32'),
    rows('i16 i16 i16 i16 i48'),
    rows('T T T T f16', `f16 ${FP8}`),
    draft(
      rows('T T T T f32', FP8),
      rows('f8E4M3FN f8E5M2 f8E4M3FN f8E5M2 T', FP),
      rows('f8E5M2 f8E4M3FN f8E5M2 f8E4M3FN T', FP),
    ),
    rows('T T T T f32', FLOATS),
  ],
  matmul_t_block_scaled: [always('pro_fp'), rows('T f8E8M0FNU T f8E8M0FNU f32', MX_DATA, 'mxfp')],
  fft2d: [rows('T T T T', 'f32', 'fft')],
  rfft2d: [rows('T T T', 'f32', 'fft')],

  clamp: [rows('i8 i8'), rows('i16 i16', '', 'int16'), rows('T T', FLOATS)],
  'erf sigmoid tanh ceil cos exp floor log reciprocal rsqrt sin reduce_product': [rows('T T', FLOATS)],
  'add sub': [rows('T T T', 'i32', EITHER_PROFILE), rows('T T T', COMPUTED)],
  mul: [rows('T T i32', 'i8 i16'), rows('T T T', 'i32', EITHER_PROFILE), rows('T T T', COMPUTED)],
  intdiv: [rows('T T T', 'i32', EITHER_PROFILE), rows('T T T', 'i64')],
  pow: [rows('T T T', FLOATS)],
  'maximum minimum': [rows('T T T', `i32 ${COMPUTED}`)],
  'arithmetic_right_shift bitwise_and bitwise_or bitwise_xor': [rows('T T T', `${INT} i64`)],
  'logical_left_shift logical_right_shift': [rows('T T T', INT, EITHER_PROFILE), rows('T T T', 'i64')],
  'logical_and logical_or logical_xor': [rows('i1 i1 i1')],
  'logical_not reduce_all reduce_any': [rows('i1 i1')],
  table: [rows('i8 i8 i8'), rows('i16 i16 i32', '', 'int16')],
  'abs reduce_sum': [rows('T T', `i32 ${COMPUTED}`)],
  bitwise_not: [rows('T T', `${INT} i64`)],
  clz: [rows('T T', 'i32 i64')],
  negate: [rows('T T T T', `${INT} ${COMPUTED}`)],
  select: [rows('T T T', `i1 ${INT} ${COMPUTED}`)],
  'equal greater greater_equal': [rows('T T i1', `i32 ${COMPUTED}`)],
  'reduce_max reduce_min': [rows('T T', `${INT} ${COMPUTED}`)],

  concat: [rows('T T', 'i1 i8 i32'), rows('i16 i16', '', 'int16'), rows('T T', STORED)],
  pad: [rows('T T T', `i1 ${INT} ${STORED}`)],
  'reshape reverse slice tile transpose': [rows('T T', `i1 ${INT} ${STORED}`)],
  gather: indexed('T I T'),
  scatter: indexed('T I T T'),
  resize: [rows('i8 T', 'i32 i8'), rows('i16 T', 'i48 i16', 'int16'), rows('T T', FLOATS)],

  cast: [INTEGER_CASTS, ...OTHER_CASTS],
  cast_from_block_scaled: [
    always('pro_fp'),
    rows('T f8E8M0FNU bf16', MX_DATA, 'bf16+mxfp'),
    rows('T f8E8M0FNU f32', MX_DATA, 'mxfp'),
  ],
  cast_to_block_scaled: [
    always('pro_fp'),
    // Upstream asks for no bf16 extension in this one row.
    rows('bf16 f4E2M1FN f8E8M0FNU', '', 'mxfp'),
    rows('f32 T f8E8M0FNU', MX_DATA, 'mxfp'),
    rows('bf16 T f8E8M0FNU', except(MX_DATA, 'f4E2M1FN'), 'bf16+mxfp'),
  ],
  rescale: members(`${INT} i48`).map((from) => rows(`${from} ${from} T T`, INT)),

  const: [rows('T', `i1 ${INT}`, EITHER_PROFILE), rows('T', `i4 i48 ${STORED} f8E8M0FNU ${MX_ONLY}`)],
  identity: [rows('T T', `i1 ${INT}`, EITHER_PROFILE), rows('T T', `i4 i48 ${STORED}`)],
  'variable variable_read variable_write': [rows('T', `i8 ${FP}`), rows('T', `i8 ${FP}`, 'variable')],
  'cond_if while_loop': [always('controlflow')],
  'custom const_shape': [always(EITHER_PROFILE)],

  dim: [always(EITHER_PROFILE), rows('T', `i1 ${INT} ${FP} ${FP8} bf16 ${MX_ONLY} f8E8M0FNU i64`, '+shape')],
  'add_shape sub_shape mul_shape div_ceil_shape div_floor_shape mod_shape max_shape min_shape': SHAPE_OP,
  'exp2_shape log2_ceil_shape log2_floor_shape concat_shape slice_shape': SHAPE_OP,
};
