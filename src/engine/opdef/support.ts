// What a target can offer, and what each op needs of it for each combination of element types.
import type { TosaVersion } from './target';

export interface Profile {
  readonly name: string;
  readonly summary: string;
}

export interface Extension extends Profile {
  /** The first version that has it. */
  readonly version: TosaVersion;
  /** It works with any one of these. */
  readonly profiles: readonly string[];
}

export const TOSA_PROFILES: readonly Profile[] = [
  { name: 'pro_int', summary: 'Integer arithmetic on i8, i16 and i32, with i32 sums.' },
  { name: 'pro_fp', summary: 'Floating-point arithmetic on f16 and f32.' },
];

const [INT, FP, EITHER] = [['pro_int'], ['pro_fp'], ['pro_fp', 'pro_int']];

const EXTENSION_ROWS: readonly (readonly [string, TosaVersion, readonly string[], string])[] = [
  ['int16', '1.0', INT, 'i16 inputs to convolution, pooling and matmul, with i48 sums.'],
  ['int4', '1.0', INT, 'i4 weights in convolutions.'],
  ['bf16', '1.0', FP, 'bf16 tensors.'],
  ['fp8e4m3', '1.0', FP, 'f8E4M3FN tensors.'],
  ['fp8e5m2', '1.0', FP, 'f8E5M2 tensors.'],
  ['fft', '1.0', FP, 'The Fourier transforms fft2d and rfft2d.'],
  ['variable', '1.0', EITHER, 'Variables that keep their value from one call to the next.'],
  ['controlflow', '1.0', EITHER, 'cond_if and while_loop.'],
  ['doubleround', '1.0', INT, 'The DOUBLE_ROUND mode of rescale.'],
  ['inexactround', '1.0', INT, 'The INEXACT_ROUND mode of rescale.'],
  ['dynamic', '1.0', EITHER, 'Zero points, shifts, multipliers and tables that are not constants.'],
  ['mxfp', '1.1.draft', FP, 'Microscaling formats held as a data tensor and a scale tensor.'],
  ['int64', '1.1.draft', EITHER, 'i64 tensors and indices.'],
  ['mxfp_conv', '1.1.draft', FP, 'conv2d_block_scaled, on pairs of data and scale tensors.'],
  ['shape', '1.1.draft', EITHER, 'dim, and arithmetic on shapes.'],
  ['mx_common', '1.1.draft', FP, 'Any use of !tosa.block_scaled; each value type has its own extension too.'],
  ['mx_fp4e2m1', '1.1.draft', FP, 'Block-scaled f4E2M1FN (MXFP4).'],
  ['mx_fp6e2m3', '1.1.draft', FP, 'Block-scaled f6E2M3FN (MXFP6).'],
  ['mx_fp6e3m2', '1.1.draft', FP, 'Block-scaled f6E3M2FN (MXFP6).'],
  ['mx_fp8e4m3', '1.1.draft', FP, 'Block-scaled f8E4M3FN (MXFP8).'],
  ['mx_fp8e5m2', '1.1.draft', FP, 'Block-scaled f8E5M2 (MXFP8).'],
  ['mx_int8', '1.1.draft', FP, 'Block-scaled 8-bit integers (MXINT8).'],
];

/** The extensions of every release together, in upstream's order. `rules.extensions` says which a release has. */
export const TOSA_EXTENSIONS: ReadonlyMap<string, Extension> = new Map(
  EXTENSION_ROWS.map(([name, version, profiles, summary]) => [name, { name, version, profiles, summary }]),
);

export interface Need {
  readonly kind: 'profile' | 'extension';
  readonly names: readonly string[];
  /** Whether every name is needed, or any one. */
  readonly all: boolean;
}

export interface SupportRow extends Need {
  /** The op's type key, as MLIR spells the types. */
  readonly types: readonly string[];
  readonly version: TosaVersion;
}

export interface OpSupport {
  /** In upstream's order, which decides what "did you mean" suggests. One key may have several rows. */
  readonly rows: readonly SupportRow[];
  /** What the op needs whatever its types. */
  readonly always: readonly Need[];
}

/** By op name. An op that is absent runs on any target. */
export type SupportTable = ReadonlyMap<string, OpSupport>;
