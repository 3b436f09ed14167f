// Programs and views that several lessons share.
import type { DistributionKind } from '../../engine/formats';
import type { LessonStep } from './lesson';

type Scene = Pick<LessonStep, 'source' | 'panel' | 'selection' | 'views' | 'inputs'>;

/** A number is rounded to a format, both by the program and in the Formats panel. */
export const rounding = (number: string, format: string): Scene => ({
  source: `func.func @round() -> ${format} {
  %x = arith.constant ${number} : f32
  %stored = arith.truncf %x : f32 to ${format}
  return %stored : ${format}
}
`,
  panel: 'formats',
  selection: { valueId: '%stored' },
  views: { formats: { format, number, followsProgram: true } },
});

/** A byte is read as a format, both by the program and in the Formats panel. */
export const decoding = (byte: string, format: string): Scene => ({
  source: `func.func @decode() -> ${format} {
  %byte = arith.constant ${byte} : i8
  %number = arith.bitcast %byte : i8 to ${format}
  return %number : ${format}
}
`,
  panel: 'formats',
  selection: { valueId: '%number' },
  views: { formats: { format, number: byte, followsProgram: true } },
});

/** One block in the Blocks panel. Its first number is the largest. */
export const oneBlock = (largest: string, format: string, element = 0): Scene => ({
  source: `!mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:${format}>

func.func @quantize() -> tensor<32x!mx> {
  %x = arith.constant dense<[
    ${largest}, 0.8, -1.1, 0.4, 1.6, -0.7, 0.2, -1.9,
    0.9, -0.3, 1.3, 2.2, -0.5, 0.6, -1.4, 1.0,
    -0.2, 1.8, 0.5, -0.9, 1.2, -2.4, 0.3, 0.7,
    -1.6, 0.4, -0.6, 1.5, -1.0, 0.9, -0.4, 1.1
  ]> : tensor<32xf32>
  %block = tosa.cast %x : (tensor<32xf32>) -> tensor<32x!mx>
  return %block : tensor<32x!mx>
}
`,
  panel: 'blocks',
  selection: { valueId: '%block', element },
});

/** The program's argument, drawn from a distribution, in each 4-bit format of the Compare panel. */
export const fourBitComparison = (kind: DistributionKind, row: string, sortBy: 'qsnr' | 'bits' = 'qsnr'): Scene => ({
  source: `// %weights is drawn at random: see the Inputs tab.
// The Compare panel quantizes it in other ways too.

!mxfp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>

func.func @quantize(%weights: tensor<256x256xf32>)
    -> tensor<256x256x!mxfp4> {
  %packed = tosa.cast %weights
    : (tensor<256x256xf32>) -> tensor<256x256x!mxfp4>
  return %packed : tensor<256x256x!mxfp4>
}
`,
  inputs: {
    arguments: [
      { functionId: 'quantize', name: '%weights', source: { kind, center: 0, spread: 1 }, shape: null, edits: [] },
    ],
  },
  panel: 'compare',
  selection: { valueId: '%weights' },
  views: {
    compare: {
      source: 'value',
      list: row.startsWith('mx') ? 'all' : 'usual',
      width: 4,
      row,
      sort: { by: sortBy, descending: sortBy === 'qsnr' },
    },
  },
});

/** A Markdown link to a thread of llvm-project. */
export const thread = (kind: 'issue' | 'PR', number: number): string =>
  `[llvm-project ${kind} ${number}](https://github.com/llvm/llvm-project/${kind === 'PR' ? 'pull' : 'issues'}/${number})`;
