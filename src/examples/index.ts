import type { DocumentSeed } from '../state/document';
import blockScaledConstants from './block-scaled-constants.mlir?raw';
import { DIGITS, DIGITS_CHECKPOINT } from './digits';
import draftOps from './draft-ops.mlir?raw';
import elidedWeights from './elided-weights.mlir?raw';
import fp4ByHand from './fp4-by-hand.mlir?raw';
import halfPrecisionPooling from './half-precision-pooling.mlir?raw';
import longFp8Sum from './long-fp8-sum.mlir?raw';
import mxfp4RoundTrip from './mxfp4-round-trip.mlir?raw';
import olderTosa from './older-tosa.mlir?raw';
import resize from './resize.mlir?raw';
import scaledMatmulInLinalg from './scaled-matmul-in-linalg.mlir?raw';
import scaleReadings from './scale-readings.mlir?raw';
import testProgram from './test-program.mlir?raw';

export interface Example {
  /** Published in `#example=` links, so it never changes. */
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly document: DocumentSeed;
}

export const FIRST_EXAMPLE: Example = {
  id: 'mxfp4-round-trip',
  title: 'MXFP4 round trip',
  summary: 'Quantize to 4-bit blocks and back, and see what was lost.',
  document: { source: mxfp4RoundTrip, release: 'llvm-2026-07', selection: { valueId: '%packed' } },
};

export const FP4_BY_HAND: Example = {
  id: 'fp4-by-hand',
  title: 'A hand-written fp4 cast',
  summary: 'Diff tries all 65,536 inputs, and finds where a rewrite goes wrong.',
  document: { source: fp4ByHand, release: 'llvm-2026-07', panel: 'diff' },
};

export const DIGITS_EXAMPLE: Example = {
  id: 'digits',
  title: 'A trained digit classifier',
  summary: 'Which of its layers can be 4-bit, measured on 800 labelled samples.',
  document: { ...DIGITS, plan: { weights: 'mxfp4/tosa', activations: 'mxfp4/tosa', layers: [], ownFormats: [] } },
};

export const CHECKPOINT_EXAMPLE: Example = {
  id: 'quantized-checkpoint',
  title: 'A quantized checkpoint',
  summary: "A file's own scales and codes, beside the weights that it was made from.",
  document: {
    source: '',
    panel: 'blocks',
    isEditorFolded: true,
    views: { blocks: { tensor: 'first.weight' }, compare: { mode: 'checkpoint', checkpoint: DIGITS_CHECKPOINT } },
  },
};

export const EXAMPLES: readonly Example[] = [
  FIRST_EXAMPLE,
  FP4_BY_HAND,
  DIGITS_EXAMPLE,
  CHECKPOINT_EXAMPLE,
  {
    id: 'a-format',
    title: 'A format, bit by bit',
    summary: 'Type a number, and see what each format stores for it.',
    document: { source: '', panel: 'formats', isEditorFolded: true },
  },
  {
    id: 'gemm-mismatch',
    title: 'Why does my GEMM differ?',
    summary: "A simulated chip's output, diagnosed. Drop your own in its place.",
    document: { source: '', panel: 'compare', isEditorFolded: true, views: { compare: { mode: 'gemm' } } },
  },
  {
    id: 'scale-readings',
    title: 'Three readings of a scale',
    summary: 'scaling_truncf with a scale that is not a power of two.',
    document: { source: scaleReadings, release: 'llvm-2026-07', panel: 'scaling', selection: { valueId: '%narrow' } },
  },
  {
    id: 'half-precision-pooling',
    title: 'Half-precision pooling',
    summary: 'An f16 accumulator averages 4096 ones to 0.5.',
    document: { source: halfPrecisionPooling, release: 'llvm-2026-07', selection: { valueId: '%in_f16' } },
  },
  {
    id: 'long-fp8-sum',
    title: 'A long fp8 sum on real chips',
    summary: 'What an H100 drops from each group of products, beside other chips.',
    document: {
      source: longFp8Sum,
      release: 'llvm-2026-07',
      sums: 'h100',
      selection: { valueId: '%c' },
      views: { values: { mode: 'sums' } },
    },
  },
  {
    id: 'resize',
    title: 'FP8 and MXFP resize',
    summary: 'Bilinear in fp8, and why block-scaled data must use nearest neighbour.',
    document: { source: resize, release: 'llvm-2026-07' },
  },
  {
    id: 'block-scaled-constants',
    title: 'Block-scaled constants',
    summary: 'Scale values written in the type of a constant.',
    document: {
      source: blockScaledConstants,
      release: 'llvm-2026-07',
      panel: 'blocks',
      selection: { valueId: '%fp4' },
    },
  },
  {
    id: 'draft-ops',
    title: 'TOSA 1.1 ops on a 1.0 target',
    summary: 'What the draft adds, and what a 1.0 target says of it.',
    document: {
      source: draftOps,
      release: 'llvm-2026-07',
      panel: 'target',
      selection: { valueId: '%scores' },
      target: {
        kind: 'chosen',
        target: { version: '1.0', level: '8k', profiles: ['pro_int', 'pro_fp'], extensions: [] },
        options: { strict: true, allowInvalidTypes: false, checkSignatures: true },
      },
    },
  },
  {
    id: 'scaled-matmul-in-linalg',
    title: 'MXFP4 inside linalg.generic',
    summary: 'The scaling ops where a compiler puts them: in the bodies of loops.',
    document: { source: scaledMatmulInLinalg, release: 'llvm-2026-07', selection: { valueId: '%w4' } },
  },
  {
    id: 'test-program',
    title: 'A test program that prints',
    summary: 'Vectors, vector.print, and a call that Narrowcast cannot run.',
    document: { source: testProgram, release: 'llvm-2026-07', selection: { valueId: '%back' } },
  },
  {
    id: 'older-tosa',
    title: 'TOSA from LLVM 17',
    summary: 'Older spellings run as they are, and upgrade with one click.',
    document: { source: olderTosa, release: 'llvm-2026-07' },
  },
  {
    id: 'elided-weights',
    title: 'A model without its weights',
    summary: 'Elided weights run on stand-ins until you drop the real ones.',
    document: {
      source: elidedWeights,
      release: 'llvm-2026-07',
      lowerPane: 'inputs',
      selection: { valueId: '%logits' },
    },
  },
];

export function findExample(id: string): Example | undefined {
  return EXAMPLES.find((example) => example.id === id);
}

/** What people come to do, each with the example that starts it. */
export const TASKS: readonly { readonly title: string; readonly summary: string; readonly example: string }[] = [
  {
    title: 'Check a patch',
    summary: 'Prove that a rewrite changes no bit, or see the input where it does.',
    example: FP4_BY_HAND.id,
  },
  {
    title: 'See a format',
    summary: 'The bits, the range and the rounding of fp8, fp4 and the rest.',
    example: 'a-format',
  },
  {
    title: 'Try a model',
    summary: 'Find the layers that can be 4-bit, and what that costs.',
    example: DIGITS_EXAMPLE.id,
  },
  {
    title: 'Inspect a checkpoint',
    summary: 'The scales and codes of a .safetensors or .gguf file.',
    example: CHECKPOINT_EXAMPLE.id,
  },
  {
    title: 'Explain a mismatch',
    summary: "Name the sums or the rounding that give a kernel's output.",
    example: 'gemm-mismatch',
  },
];
