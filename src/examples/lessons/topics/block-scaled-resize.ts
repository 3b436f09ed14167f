import type { Lesson } from '../lesson';
import { thread } from '../scenes';

const program = (body: string): string => `!mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
!two = tensor<1x1x2x32x!mx>
!three = tensor<1x1x3x32x!mx>

func.func @widen() -> !three {
  %pixels = "tosa.const"() <{values = dense<tensor<1x1x2x32x
    !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN,
      {1.0, 8.0}>> : 4.0 : f4E2M1FN>}> : () -> !two
  %by = tosa.const_shape {values = dense<[1, 1, 2, 1]>
    : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0>
    : tensor<2xindex>} : () -> !tosa.shape<2>
${body}
  return %wide : !three
}
`;

const resize = (mode: string): string =>
  program(`  %wide = tosa.resize %pixels, %by, %none, %none
    {mode = ${mode}}
    : (!two, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
    -> !three`);

const throughF32 = program(`  %plain = tosa.cast %pixels : (!two) -> tensor<1x1x2x32xf32>
  %blend = tosa.resize %plain, %by, %none, %none
    {mode = BILINEAR} : (tensor<1x1x2x32xf32>, !tosa.shape<4>,
      !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x32xf32>
  %wide = tosa.cast %blend : (tensor<1x1x3x32xf32>) -> !three`);

/** The first channel of the second pixel. */
const SECOND = 32;

export default {
  id: 'block-scaled-resize',
  title: 'Resizing block-scaled data',
  summary: 'Nearest-neighbour against bilinear, when every pixel has its own scale.',
  steps: [
    {
      title: 'Two pixels, two scales',
      source: resize('NEAREST_NEIGHBOR'),
      panel: 'blocks',
      selection: { valueId: '%pixels', element: SECOND },
      notes: `A block runs along the channels, so each pixel of \`%pixels\` is one block. Every element is 4. The scales, 1 and 8, are written in the type, as in ${thread('PR', 205506)}.`,
      prompt: 'What is a channel of the second pixel worth?',
      answer: '**32**, where the first pixel has 4. The codes are the same. A code means nothing without its scale.',
      figures: ({ value }) => [
        ['32', value('%pixels', SECOND)],
        ['4', value('%pixels')],
      ],
    },
    {
      title: 'Nearest neighbour',
      source: resize('NEAREST_NEIGHBOR'),
      panel: 'blocks',
      selection: { valueId: '%wide', element: SECOND },
      notes: `\`tosa.resize\` puts a new pixel between the two. At a tie, the nearest neighbour is the one on the right. MXFP resize comes from ${thread('PR', 212276)}.`,
      prompt: 'Which scale does the new pixel have?',
      answer: '**8.** The whole block is copied, codes and scale together. Nothing is computed, so nothing is rounded.',
      figures: ({ block }) => [['8', block().scale]],
    },
    {
      title: 'Bilinear',
      source: resize('BILINEAR'),
      isRefused: true,
      panel: 'target',
      views: { target: { search: 'resize', typeFamily: 'all' } },
      notes: 'Only the mode has changed. The new pixel should now be halfway between its neighbours.',
      prompt: 'Which scale does it get now?',
      answer:
        "**None. The verifier refuses:** `'tosa.resize' op requires NEAREST_NEIGHBOR mode for block scaled input`. A blend is a new block, and would need a new scale.",
      figures: ({ firstError }) => [
        ["'tosa.resize' op requires NEAREST_NEIGHBOR mode for block scaled input", firstError()],
      ],
    },
    {
      title: 'The long way round',
      source: throughF32,
      panel: 'blocks',
      selection: { valueId: '%wide', element: SECOND },
      notes: 'To blend, spell it out: cast to f32, resize, and quantize again. Halfway between 4 and 32 is 18.',
      prompt: 'Does the new pixel take the scale 1 or the scale 8?',
      answer:
        '**Neither: it takes 4**, and 18 is rounded to 16. Blending is a second quantization with an error of its own, and now the program shows it.',
      figures: ({ block, value }) => [
        ['32', value('%plain', SECOND)],
        ['18', value('%blend', SECOND)],
        ['4', block().scale],
        ['16', value('%wide', SECOND)],
      ],
    },
  ],
} satisfies Lesson;
