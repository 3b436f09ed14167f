// How each chip's matrix instructions add products. docs/sums.md names the source of each figure.
import type { RoundingMode } from '../round';

/** Takes `group` products and the running sum at once, cuts each to `bits` after the point of the largest, and adds them exactly. */
export interface FusedAdder {
  readonly kind: 'fused';
  readonly group: number;
  readonly bits: number;
  readonly cut: RoundingMode;
  /** Of the sum, which keeps no more than `bits` either. */
  readonly rounding: RoundingMode;
  /** So many products are first added exactly, and then aligned as one term by their scales alone. */
  readonly subgroup?: number;
  /** Subnormal factors and sums count as zero. */
  readonly flushes?: boolean;
}

/** Fuses a group's products alone, in one or two interleaved `chains`, and only then meets the running sum. */
export interface TwoStageAdder {
  readonly kind: 'two-stage';
  readonly group: number;
  readonly chains: 1 | 2;
}

/** Rounds each product, adds a group's products in pairs, and then adds that to the running sum. */
export interface PairwiseAdder {
  readonly kind: 'pairwise';
  readonly group: number;
  readonly flushes?: boolean;
}

export type Adder = FusedAdder | TwoStageAdder | PairwiseAdder | { readonly kind: 'fma' } | { readonly kind: 'exact' };

/** Bits after the point that a two-stage adder keeps: of each product and of the running sum, and of the products' total. */
export const TWO_STAGE_BITS = { term: 24, total: 31 };

/** `measured` matches results taken from the chip, `published` follows a published model, and `assumed` is our own choice. */
export type Evidence = 'measured' | 'published' | 'assumed';

export interface Instruction {
  /** The formats that either factor may have. */
  readonly factors: readonly string[];
  /** Those of them that no source covers, which are taken to behave like the others. */
  readonly assumed?: readonly string[];
  readonly accumulator: string;
  readonly adder: Adder;
  readonly evidence: Evidence;
  /** It applies the scales of blocks itself. */
  readonly scaled?: true;
  /** What its evidence leaves open. */
  readonly caveat?: string;
}

export interface Chip {
  readonly title: string;
  /** The first that fits is used. */
  readonly instructions: readonly Instruction[];
  /** Its NaNs have every bit set but the sign. */
  readonly fillsNan?: true;
}

const FP8 = ['f8E4M3FN', 'f8E5M2'];
const FP6_AND_FP4 = ['f6E2M3FN', 'f6E3M2FN', 'f4E2M1FN'];

function tensorCore(factors: readonly string[], into: string, group: number, bits: number): Instruction {
  const rounding = into === 'f16' ? 'to_nearest_even' : 'toward_zero';
  const adder = { kind: 'fused', group, bits, cut: 'toward_zero', rounding } as const;
  return { factors, accumulator: into, adder, evidence: 'measured' };
}

const wideTensorCores = (group: number, bits: number): Instruction[] => [
  tensorCore(['f16'], 'f32', group, bits),
  tensorCore(['f16'], 'f16', group, bits),
  tensorCore(['bf16'], 'f32', group, bits),
  tensorCore(['tf32'], 'f32', group / 2, bits),
];

const UNLIKE_WARP_LEVEL = {
  evidence: 'published',
  caveat: 'Measurements of the warp-level mma instruction differ from it.',
} as const;

const blackwellNarrow = (into: string): Instruction => ({
  ...tensorCore([...FP8, ...FP6_AND_FP4], into, 32, 25),
  assumed: FP6_AND_FP4,
  evidence: 'published',
});

const matrixCore = (factors: readonly string[], adder: Adder, into = 'f32'): Instruction => ({
  factors,
  accumulator: into,
  adder,
  evidence: 'published',
});

const FMA: Adder = { kind: 'fma' };
const F64_CORE = matrixCore(['f64'], FMA, 'f64');

export const CHIPS = {
  v100: {
    title: 'NVIDIA V100',
    fillsNan: true,
    instructions: [tensorCore(['f16'], 'f32', 4, 23), tensorCore(['f16'], 'f16', 4, 23)],
  },
  a100: { title: 'NVIDIA A100', fillsNan: true, instructions: [...wideTensorCores(8, 24), F64_CORE] },
  ada: {
    title: 'NVIDIA Ada',
    fillsNan: true,
    instructions: [...wideTensorCores(8, 24), tensorCore(FP8, 'f32', 16, 13), tensorCore(FP8, 'f16', 16, 13), F64_CORE],
  },
  h100: {
    title: 'NVIDIA H100',
    fillsNan: true,
    instructions: [
      ...wideTensorCores(16, 25),
      tensorCore(FP8, 'f32', 32, 13),
      { ...tensorCore(FP8, 'f16', 32, 13), ...UNLIKE_WARP_LEVEL },
      F64_CORE,
    ],
  },
  b200: {
    title: 'NVIDIA B200',
    fillsNan: true,
    instructions: [
      ...wideTensorCores(16, 25),
      { ...tensorCore(['f16', 'bf16'], 'f32', 16, 25), evidence: 'published' },
      { ...blackwellNarrow('f32'), ...UNLIKE_WARP_LEVEL },
      { ...blackwellNarrow('f16'), ...UNLIKE_WARP_LEVEL },
      {
        ...matrixCore(['f4E2M1FN'], {
          kind: 'fused',
          group: 64,
          bits: 35,
          subgroup: 16,
          cut: 'toward_zero',
          rounding: 'toward_zero',
        }),
        scaled: true,
      },
      { ...blackwellNarrow('f32'), scaled: true },
      F64_CORE,
    ],
  },
  cdna2: {
    title: 'AMD CDNA 2',
    instructions: [
      matrixCore(['f16'], { kind: 'pairwise', group: 4, flushes: true }),
      matrixCore(['bf16'], { kind: 'pairwise', group: 4, flushes: true }),
      matrixCore(['f32'], FMA),
      F64_CORE,
    ],
  },
  cdna3: {
    title: 'AMD CDNA 3',
    instructions: [
      matrixCore(['f16'], { kind: 'two-stage', group: 8, chains: 1 }),
      matrixCore(['bf16'], { kind: 'two-stage', group: 8, chains: 1 }),
      matrixCore(['tf32'], { kind: 'two-stage', group: 4, chains: 1 }),
      matrixCore(['f8E4M3FNUZ', 'f8E5M2FNUZ'], { kind: 'two-stage', group: 16, chains: 2 }),
      matrixCore(['f32'], FMA),
      F64_CORE,
    ],
  },
} as const satisfies Record<string, Chip>;

export type ChipId = keyof typeof CHIPS;
export const CHIP_IDS = Object.keys(CHIPS) as readonly ChipId[];
export const isChipId = (id: string): id is ChipId => Object.hasOwn(CHIPS, id);
