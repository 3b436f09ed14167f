import { formatsFor, printBytes, printDecibels, printPercent, uniformPlan } from '../../../engine/api/constants';
import { DIGITS } from '../../digits';
import type { Lesson } from '../lesson';

const [FP4, FP6] = ['mxfp4/tosa', 'mxfp6-e2m3/tosa'];
const { model } = DIGITS.views;

const mixed = {
  ...uniformPlan(formatsFor(FP6)),
  layers: [
    { layer: '%second', name: 'dense_2', ...formatsFor(FP4) },
    { layer: '%last', name: 'dense_4', ...formatsFor(null) },
  ],
};

export default {
  id: 'mixed-precision',
  title: 'Which layers can be 4-bit?',
  summary: 'From MXFP4 everywhere, which loses accuracy, to a mixed plan that keeps it.',
  steps: [
    {
      ...DIGITS,
      title: 'MXFP4 everywhere',
      plan: uniformPlan(formatsFor(FP4)),
      notes:
        'This classifier reads 94.0% of 800 handwritten digits right. The plan rounds the weights and the activations of each layer to MXFP4, and the text stays as it is.',
      prompt: 'Does it still read as many right?',
      answer:
        '**No: 93.0%.** The weights now take 11.2 kB, but only 96.8% of the answers are those of the model in f32.',
      figures({ planned }) {
        const { quality, size } = planned();
        return [
          ['94.0%', printPercent(quality.baseAccuracy!)],
          ['800', quality.samples],
          ['93.0%', printPercent(quality.accuracy!)],
          ['11.2 kB', printBytes(size.bytes)],
          ['96.8%', printPercent(quality.agreement!)],
        ];
      },
    },
    {
      ...DIGITS,
      title: 'One layer at a time',
      views: { model: { ...model, mode: 'sweep' } },
      notes: 'A sweep narrows one layer alone, and measures what that does to the results.',
      prompt: 'Which layer does the most harm in MXFP4: the largest, or the smallest?',
      answer:
        '**The smallest.** `%last` alone leaves 16.44 dB, and `%second`, which has most of the weights, 27.53 dB. It takes only a few numbers, and nothing after it averages their errors out.',
      figures: ({ swept }) => [
        ['16.44 dB', printDecibels(swept('%last').qsnr)],
        ['27.53 dB', printDecibels(swept('%second').qsnr)],
      ],
    },
    {
      ...DIGITS,
      title: 'Search for a plan',
      views: { model: { ...model, mode: 'search', bound: { figure: 'qsnr', least: 24 } } },
      notes:
        'The search looks for the smallest plan that keeps 24 dB. Each point of the chart is a real run on half of the samples.',
      prompt: 'Is it smaller than MXFP6 everywhere, the smallest uniform plan that does?',
      answer: '**Yes: 13.27 kB.** It also keeps 26.36 dB on the samples that the search did not see.',
      figures({ found }) {
        const { size, check, quality } = found();
        return [
          ['24', Math.min(24, quality.qsnr)],
          ['13.27 kB', printBytes(size.bytes)],
          ['26.36 dB', printDecibels(check!.quality.qsnr)],
        ];
      },
    },
    {
      ...DIGITS,
      title: 'The mixed plan',
      plan: mixed,
      notes:
        'This is the plan that was found: the largest layer in MXFP4, the last one in f32, and the others in MXFP6.',
      prompt: 'Is the accuracy back?',
      answer: '**Yes: 94.0%, as in f32,** at 5.11 bits a weight. Export writes the plan into the program as TOSA.',
      figures({ planned }) {
        const { quality, size } = planned();
        return [
          ['94.0%', printPercent(quality.accuracy!)],
          ['5.11', size.bitsPerWeight.toFixed(2)],
        ];
      },
    },
  ],
} satisfies Lesson;
