import * as z from 'zod/mini';
import {
  CHECKPOINT_FORMATS,
  FLOAT_SCALE_RULES,
  KERNEL_KINDS,
  LARGEST_BLOCK,
  LIMITS,
  MOST_TILE_ROWS,
} from '../../engine/api/constants';
import { SCALE_RULES } from '../../engine/formats/block-scale';
import { ROUNDING_MODES } from '../../engine/formats/round';
import { broughtData, dataRef } from './data';
import { distribution } from './distribution';
import { MOST_FORMATS } from './model';
import { naturalNumber } from './natural-number';

const shape = z.readonly(z.array(naturalNumber).check(z.maxLength(LIMITS.dataRank)));
const blockAxis = z.union([z.int(), z.literal('flat')]);

const slot = z.nullable(broughtData);

const gemmView = z.object({
  tensors: z.object({ a: slot, b: slot, c: slot, output: slot, aScales: slot, bScales: slot }),
  /** Null for the format that the data has. */
  element: z.nullable(z.string()),
  result: z.nullable(z.string()),
  all: z.boolean(),
});

const DEFAULT_GEMM_VIEW = {
  tensors: { a: null, b: null, c: null, output: null, aScales: null, bScales: null },
  element: null,
  result: null,
  all: false,
};

/** A small file is kept like any data. Of a large one only the name and the size are. */
const checkpointFile = z.union([dataRef, z.object({ origin: z.string(), byteLength: naturalNumber })]);
export type CheckpointFile = z.infer<typeof checkpointFile>;

const tensorsView = z.object({
  formats: z.readonly(z.array(z.string()).check(z.maxLength(MOST_FORMATS))),
  /** By `file`, `name`, `size` or a format. */
  sort: z.object({ by: z.string(), descending: z.boolean() }),
  matricesOnly: z.boolean(),
});

const NO_CHECKPOINT = { files: [], originals: [] };
const DEFAULT_TENSORS_VIEW = {
  formats: CHECKPOINT_FORMATS,
  sort: { by: 'file', descending: false },
  matricesOnly: true,
};

export const compareView = z.object({
  mode: z.enum(['formats', 'checkpoint', 'diagnosis', 'gemm']),
  /** `value` is the selected value of the program. */
  source: z.enum(['distribution', 'value', 'data']),
  drawn: z.object({ distribution, seed: naturalNumber, shape }),
  data: z.nullable(broughtData),
  axis: blockAxis,
  /** Links from before there was a short list showed every row. */
  list: z._default(z.enum(['usual', 'all']), 'all'),
  /** Each gives every block format a second row. */
  hadamard: z._default(z.boolean(), false),
  search: z._default(z.boolean(), false),
  /** Only the rows whose elements have this many bits. */
  width: z.nullable(naturalNumber),
  sort: z.object({
    by: z.enum(['format', 'bits', 'qsnr', 'mse', 'largestError', 'clipped', 'flushed']),
    descending: z.boolean(),
  }),
  row: z.string(),
  /** Null for the row's worst block. */
  block: z.nullable(naturalNumber),
  custom: z.nullable(
    z.object({
      element: z.string(),
      scale: z.string(),
      size: z.union([z.int().check(z.gte(1), z.lte(LARGEST_BLOCK)), z.literal('row')]),
      lines: z.optional(z.int().check(z.gte(1), z.lte(MOST_TILE_ROWS))),
      zeroPoint: z.optional(z.boolean()),
      hadamard: z.optional(z.boolean()),
      search: z.optional(z.boolean()),
      axis: blockAxis,
      rule: z.enum([...SCALE_RULES, ...FLOAT_SCALE_RULES]),
      twoLevel: z.boolean(),
      rounding: z.enum([...ROUNDING_MODES, 'stochastic']),
      headroom: z.number().check(z.gt(0), z.lte(1)),
      seed: naturalNumber,
    }),
  ),
  kernel: z.object({
    kind: z.enum(KERNEL_KINDS),
    element: z.string(),
    output: z.nullable(broughtData),
    scales: z.nullable(broughtData),
  }),
  gemm: z._default(gemmView, DEFAULT_GEMM_VIEW),
  checkpoint: z._default(
    z.object({ files: z.array(checkpointFile), originals: z.array(checkpointFile) }),
    NO_CHECKPOINT,
  ),
  tensors: z._default(tensorsView, DEFAULT_TENSORS_VIEW),
});
export type CompareView = z.infer<typeof compareView>;

export const DEFAULT_COMPARE_VIEW: CompareView = {
  mode: 'formats',
  source: 'distribution',
  drawn: { distribution: { kind: 'normal', center: 0, spread: 1 }, seed: 0, shape: [256, 256] },
  data: null,
  axis: -1,
  list: 'usual',
  hadamard: false,
  search: false,
  width: null,
  sort: { by: 'bits', descending: false },
  row: 'mxfp4/floor',
  block: null,
  custom: null,
  kernel: { kind: 'cast', element: 'f8E4M3FN', output: null, scales: null },
  gemm: DEFAULT_GEMM_VIEW,
  checkpoint: NO_CHECKPOINT,
  tensors: DEFAULT_TENSORS_VIEW,
};
