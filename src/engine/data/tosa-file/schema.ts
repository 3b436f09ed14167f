// The numbers that the TOSA flatbuffer schema gives to fields, ops and enum cases, up to tosa-tools 2026.11.

/** The newest writer that is known here, as year and month. */
export const NEWEST_WRITER = [2026, 11] as const;
/** The bits of `COMPATIBILITY.features` that are known: block-scaled types, and casts from unsigned integers. */
export const KNOWN_FEATURES = 0b111n;

export const GRAPH = { version: 0, regions: 1, compatibility: 3 } as const;
export const VERSION = { major: 0, minor: 1 } as const;
export const COMPATIBILITY = { oldestReader: 0, features: 1 } as const;
export const REGION = { name: 0, blocks: 1 } as const;
export const BLOCK = { name: 0, operators: 1, tensors: 2, inputs: 3, outputs: 4, shapes: 5 } as const;
export const OPERATOR = { op: 0, attributesOf: 1, attributes: 2, inputs: 3, outputs: 4 } as const;
export const SHAPE = { name: 0, rank: 1, data: 2 } as const;
export const TENSOR = {
  name: 0,
  shape: 1,
  type: 2,
  isVariable: 4,
  isUnranked: 5,
  variableName: 6,
  scaleType: 9,
  blockShape: 11,
  values: { data: 3, offset: 7, size: 8 },
  scales: { data: 10, offset: 12, size: 13 },
} as const;

/** Each enum starts with a case for "unknown". */
const numberedFromOne = (names: string): ReadonlyMap<number, string> =>
  new Map(names.split(/\s+/).map((name, i) => [i + 1, name]));

/** By the names of our formats. */
export const ELEMENT_TYPES = numberedFromOne(
  'i1 i4 i8 i16 i32 i48 f32 f16 bf16 shape f8E4M3FN f8E5M2 f6E2M3FN f6E3M2FN f4E2M1FN f8E8M0FNU i64 mxint8',
);

/** By their names in MLIR. An op's table of attributes has the same number. */
export const OPS =
  numberedFromOne(`argmax avg_pool2d conv2d conv3d depthwise_conv2d fft2d matmul max_pool2d rfft2d transpose_conv2d clamp erf sigmoid
  tanh add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor intdiv logical_and logical_left_shift
  logical_right_shift logical_or logical_xor maximum minimum mul pow sub table abs bitwise_not ceil clz cos exp floor
  log logical_not negate reciprocal rsqrt sin select equal greater greater_equal reduce_all reduce_any reduce_max
  reduce_min reduce_product reduce_sum concat pad reshape reverse slice tile transpose gather scatter resize cast
  rescale const identity custom cond_if while_loop variable variable_write variable_read const_shape
  matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled dim concat_shape add_shape sub_shape mul_shape
  slice_shape exp2_shape log2_ceil_shape log2_floor_shape max_shape min_shape mod_shape div_ceil_shape
  div_floor_shape assert_equal_shape conv2d_block_scaled max_pool2d_adaptive avg_pool2d_adaptive reshape_block_scaled
  row_gather_block_scaled row_gather matmul_t argmin`);

export const ENUMS = {
  nan_mode: numberedFromOne('PROPAGATE IGNORE'),
  resize_mode: numberedFromOne('NEAREST_NEIGHBOR BILINEAR'),
  rounding_mode: numberedFromOne('SINGLE_ROUND INEXACT_ROUND DOUBLE_ROUND'),
  block_size: new Map([1, 32].map((size) => [size, `BLOCK_SIZE_${size}`])),
} as const;

/**
 * How an attribute is stored. A `flag` is a bool that MLIR leaves out when false, an `element` is a number of the first
 * operand's type, and a `region` is named by a string.
 */
export type FieldKind =
  'i32' | 'i32s' | 'i64s' | 'bool' | 'flag' | 'type' | 'element' | 'string' | 'bytes' | 'region' | keyof typeof ENUMS;

/** In the order of their numbers, and by their names in MLIR. */
type Fields = Readonly<Record<string, FieldKind>>;

const FIELDS_BY_FAMILY: Readonly<Record<string, Fields>> = {
  'argmax argmin reduce_max reduce_min': { axis: 'i32', nan_mode: 'nan_mode' },
  'reduce_all reduce_any reduce_product reduce_sum concat reverse dim': { axis: 'i32' },
  'maximum minimum max_pool2d_adaptive': { nan_mode: 'nan_mode' },
  max_pool2d: { kernel: 'i64s', stride: 'i64s', pad: 'i64s', nan_mode: 'nan_mode' },
  avg_pool2d: { kernel: 'i64s', stride: 'i64s', pad: 'i64s', acc_type: 'type' },
  avg_pool2d_adaptive: { acc_type: 'type' },
  'conv2d conv3d depthwise_conv2d': {
    pad: 'i64s',
    stride: 'i64s',
    dilation: 'i64s',
    local_bound: 'flag',
    acc_type: 'type',
  },
  transpose_conv2d: { out_pad: 'i64s', stride: 'i64s', local_bound: 'flag', acc_type: 'type' },
  fft2d: { inverse: 'bool', local_bound: 'flag' },
  rfft2d: { local_bound: 'flag' },
  clamp: { min_val: 'element', max_val: 'element', nan_mode: 'nan_mode' },
  arithmetic_right_shift: { round: 'bool' },
  transpose: { perms: 'i32s' },
  resize: { mode: 'resize_mode' },
  cast: { input_unsigned: 'flag' },
  rescale: {
    scale32: 'bool',
    rounding_mode: 'rounding_mode',
    per_channel: 'bool',
    input_unsigned: 'bool',
    output_unsigned: 'bool',
  },
  custom: { operator_name: 'string', domain_name: 'string', implementation_attrs: 'bytes' },
  cond_if: { then_graph: 'region', else_graph: 'region' },
  while_loop: { cond_graph: 'region', body_graph: 'region' },
  assert_equal_shape: { allow_broadcast: 'bool' },
};

const FIELDS = new Map(
  Object.entries(FIELDS_BY_FAMILY).flatMap(([ops, fields]) => ops.split(' ').map((op) => [op, fields])),
);

export const fieldsOf = (op: string): Fields =>
  FIELDS.get(op) ?? (op.endsWith('_block_scaled') ? { block_size: 'block_size' } : {});
