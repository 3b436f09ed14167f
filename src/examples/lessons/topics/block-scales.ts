import type { Lesson } from '../lesson';
import { oneBlock } from '../scenes';

export default {
  id: 'block-scales',
  title: 'A block, its scale and an outlier',
  summary: 'How an MX block gets its scale, and what one large number does to the rest.',
  steps: [
    {
      title: 'The largest decides',
      ...oneBlock('2.9', 'f4E2M1FN'),
      notes:
        'In MXFP4, 32 numbers share one scale. Each is divided by it and rounded to fp4, which ends at 6. TOSA takes the smallest power of two at which none overflows.',
      prompt: 'The largest here is 2.9. What is the scale?',
      answer:
        '**0.5.** That makes the largest 5.8, which rounds to 6. With half that scale it would overflow. No other number has a say.',
      figures: ({ block, value, count, stored }) => [
        ['32', count('%x')],
        ['6', stored().format.max],
        ['0.5', block().scale],
        ['5.8', (value('%x') / block().scale).toFixed(1)],
        ['6', block().elements[0]!.unscaled],
      ],
    },
    {
      title: 'The rest follow',
      ...oneBlock('2.9', 'f4E2M1FN', 1),
      notes:
        'The scale is 0.5. Divide by it, round to fp4, and multiply again. The fp4 values on the way are 1, 1.5 and 2.',
      prompt: 'What does the second number, 0.8, come back as?',
      answer: '**0.75.** It is stored as 1.5. The whole block sits on the grid of fp4, shrunk by the scale.',
      figures: ({ block, value, decoded }) => [
        ['0.5', block().scale],
        ['1', decoded('f4E2M1FN', 2).value],
        ['2', decoded('f4E2M1FN', 4).value],
        ['0.75', value('%block', 1)],
        ['1.5', block().elements[1]!.unscaled],
      ],
    },
    {
      title: 'One outlier',
      ...oneBlock('48.0', 'f4E2M1FN', 1),
      notes: 'The first number is now 48. The other 31 have not changed.',
      prompt: 'How many of those 31 come back as zero?',
      answer:
        '**29.** The scale jumps to 8, so the first value above zero is 4. The outlier is stored exactly, and its neighbours pay for it.',
      figures: ({ block, count, stored }) => [
        ['31', count('%x') - 1],
        ['29', block().flushed],
        ['8', block().scale],
        ['4', block().scale * stored().format.minPositive],
      ],
    },
    {
      title: 'Wider elements',
      ...oneBlock('48.0', 'f8E4M3FN', 1),
      notes: 'The same numbers, with the same outlier, in MXFP8. Its elements are `f8E4M3FN`.',
      prompt: 'How many come back as zero now?',
      answer:
        '**0.** The scale is 0.125, and 0.8 comes back as 0.8125. With 4 exponent bits, an element has the range to lie far below the largest.',
      figures: ({ block, value, stored }) => [
        ['0', block().flushed],
        ['0.125', block().scale],
        ['0.8', value('%x', 1).toFixed(1)],
        ['0.8125', value('%block', 1)],
        ['4', stored().format.exponentBits],
      ],
    },
  ],
} satisfies Lesson;
