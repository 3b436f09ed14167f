import type { Lesson } from '../lesson';
import { thread } from '../scenes';

const divideBy = (scale: string): string => `func.func @scale_down() -> f8E4M3FN {
  %x = arith.constant 6.0 : f32
  %scale = arith.constant ${scale} : f32
  %narrow = arith.scaling_truncf %x, %scale
    : f32, f32 to f8E4M3FN
  return %narrow : f8E4M3FN
}
`;

const scene = { source: divideBy('3.0'), selection: { valueId: '%narrow' } };

export default {
  id: 'scale-readings',
  title: 'Exponent against value reading',
  summary: 'What scaling_truncf does with a scale that is not a power of two.',
  steps: [
    {
      title: 'By its value',
      ...scene,
      scaleReading: 'value',
      notes: `\`arith.scaling_truncf\` divides by a scale and narrows. Upstream has not settled what a scale that is no power of two means. ${thread('PR', 217892)} proposes its whole value.`,
      prompt: 'Read that way, what is 6 with the scale 3?',
      answer: '**2**, by plain division. Hardware whose scales have a mantissa, such as E5M3, reads them so.',
      figures: ({ value }) => [['2', value('%narrow')]],
    },
    {
      title: 'By its exponent',
      ...scene,
      scaleReading: 'exponent',
      notes:
        "The same program. But MX scales are powers of two, so `-arith-expand=include-f8e8m0` and AMDGPU's `cvt.scalef32` use the scale's exponent and drop its mantissa.",
      prompt: 'What is the result then?',
      answer: '**3.** The scale acts as 2. The op and its operands are the same, and the bits are not.',
      figures: ({ value }) => [
        ['3', value('%narrow')],
        ['2', value('%x') / value('%narrow')],
      ],
    },
    {
      title: 'By the nearest power',
      ...scene,
      scaleReading: 'nearest',
      notes: `Plain \`-arith-expand\` first casts the scale to E8M0. If APFloat evaluates that cast, it rounds to nearest, and ties go up. See ${thread('issue', 215295)}.`,
      prompt: 'What is the result this time?',
      answer:
        '**1.5.** The scale acts as 4. Each reading has its reasons, so say which one you mean when you report a result.',
      figures: ({ value }) => [
        ['1.5', value('%narrow')],
        ['4', value('%x') / value('%narrow')],
      ],
    },
    {
      title: 'Common ground',
      ...scene,
      source: divideBy('4.0'),
      panel: 'scaling',
      notes: 'The Scaling panel sweeps the scale, and draws one line for each reading.',
      prompt: 'At which scales do all the readings apply the same factor?',
      answer:
        '**At powers of two.** With the scale 4, each gives 1.5. Keep your scales in `f8E8M0FNU`, and the open question cannot touch you.',
      figures: ({ value }) => [
        ['4', value('%scale')],
        ['1.5', value('%narrow', 0, 'value')],
        ['1.5', value('%narrow', 0, 'exponent')],
        ['1.5', value('%narrow', 0, 'nearest')],
      ],
    },
  ],
} satisfies Lesson;
