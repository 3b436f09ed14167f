import type { Lesson } from '../lesson';
import { thread } from '../scenes';

const addOne = `func.func @add_one() -> f16 {
  %total = arith.constant 2048.0 : f16
  %one = arith.constant 1.0 : f16
  %next = arith.addf %total, %one : f16
  return %next : f16
}
`;

const average = (pixel: string, side: number, accumulator: string): string => `!image = tensor<1x${side}x${side}x1xf16>
!pixel = tensor<1x1x1x1xf16>

func.func @average() -> !pixel {
  %image = arith.constant dense<${pixel}> : !image
  %zero = arith.constant dense<0.0> : tensor<1xf16>
  %mean = tosa.avg_pool2d %image, %zero, %zero {
    acc_type = ${accumulator}, kernel = array<i64: ${side}, ${side}>,
    pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>
  } : (!image, tensor<1xf16>, tensor<1xf16>) -> !pixel
  return %mean : !pixel
}
`;

export default {
  id: 'accumulators',
  title: 'f16 against f32 accumulators',
  summary: 'A long sum in half precision: average pooling and its acc_type.',
  steps: [
    {
      title: 'Add one',
      source: addOne,
      selection: { valueId: '%next' },
      notes:
        'A sum is kept in an accumulator, which is rounded after every term. This one is an f16, with 10 mantissa bits.',
      prompt: 'What is 2048 plus 1?',
      answer: '**2048.** From here on, f16 values are 2 apart. The sum is a tie, and it rounds back to where it was.',
      figures: ({ stored }) => [
        ['10', stored().format.mantissaBits],
        ['2048', stored().value],
        ['2', stored().gap],
      ],
    },
    {
      title: 'An average of ones',
      source: average('1.0', 64, 'f16'),
      selection: { valueId: '%mean' },
      notes: `\`tosa.avg_pool2d\` adds up a window in its \`acc_type\`, and then divides. Half-precision pooling comes up in ${thread('issue', 63424)}.`,
      prompt: 'What is the average of 4096 ones, summed in order in f16?',
      answer:
        '**0.5.** The sum sticks at 2048, and the second half of the image adds nothing. Hardware that adds in another order may do better.',
      figures: ({ value, count }) => [
        ['4096', count('%image')],
        ['0.5', value('%mean')],
        ['2048', value('%mean') * count('%image')],
      ],
    },
    {
      title: 'A short sum of large numbers',
      source: average('2000.0', 8, 'f16'),
      selection: { valueId: '%mean' },
      notes: 'Now the window has only 64 pixels. Each is 2000, which f16 holds exactly.',
      prompt: 'What is their average?',
      answer: '**It is infinity.** The average would fit, but the sum of 128000 does not: f16 ends at 65504.',
      figures: ({ stored, count, sum }) => [
        ['64', count('%image')],
        ['infinity', stored().value],
        ['128000', sum('%image')],
        ['65504', stored().format.max],
      ],
    },
    {
      title: 'Accumulate in f32',
      source: average('2000.0', 64, 'f32'),
      selection: { valueId: '%mean' },
      notes:
        'Both troubles at once: 4096 pixels, each of them 2000. The input and the result are still f16, but `acc_type` is f32.',
      prompt: 'What is the average now?',
      answer: '**2000, exactly.** An f32 holds the sum of 8192000 with ease. Store narrow, and add wide.',
      figures: ({ value, count, sum }) => [
        ['4096', count('%image')],
        ['2000', value('%mean')],
        ['8192000', sum('%image')],
      ],
    },
  ],
} satisfies Lesson;
