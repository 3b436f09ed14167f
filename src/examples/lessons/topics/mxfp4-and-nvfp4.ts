import type { Lesson } from '../lesson';
import { fourBitComparison } from '../scenes';

const withScaleIn = (format: string, scale: string): string => `func.func @largest_of_a_block() -> f32 {
  %x = arith.constant 5.0 : f32
${scale}
  %fp4 = arith.scaling_truncf %x, %scale
    : f32, ${format} to f4E2M1FN
  %back = arith.scaling_extf %fp4, %scale
    : f4E2M1FN, ${format} to f32
  return %back : f32
}
`;

const powerOfTwo = '  %scale = arith.constant 1.0 : f8E8M0FNU';
const fitted = `  %limit = arith.constant 6.0 : f32
  %ratio = arith.divf %x, %limit : f32
  %scale = arith.truncf %ratio : f32 to f8E4M3FN`;

export default {
  id: 'mxfp4-and-nvfp4',
  title: 'MXFP4 against NVFP4',
  summary: 'The same fp4 elements, under two kinds of block scale.',
  steps: [
    {
      title: 'A power of two',
      source: withScaleIn('f8E8M0FNU', powerOfTwo),
      selection: { valueId: '%back' },
      notes:
        'Both formats store fp4 elements. In MXFP4 the scale is a power of two. A block whose largest number is 5 gets the scale 1.',
      prompt: 'What does 5 come back as?',
      answer:
        '**4.** It falls in the widest gap of fp4, between 4 and 6, and no power of two can move it onto a value.',
      figures: ({ value, row, stored }) => [
        ['1', row('mxfp4/floor', '%x').firstScale],
        ['4', value('%back')],
        ['6', stored('%fp4').format.max],
      ],
    },
    {
      title: 'A scale with a mantissa',
      source: withScaleIn('f8E4M3FN', fitted),
      selection: { valueId: '%back' },
      notes:
        "NVFP4's block scale is an `f8E4M3FN`: the largest number over 6, rounded. Here that is 0.8125. We leave out its second scale, one for the whole tensor.",
      prompt: 'What does 5 come back as now?',
      answer:
        '**4.875**, which is 6 times the scale. The grid is stretched to fit the block, and the error falls from 1 to 0.125.',
      figures: ({ value, rounded }) => [
        ['0.8125', value('%scale')],
        ['4.875', value('%back')],
        ['6', value('%fp4')],
        ['1', value('%x') - rounded('f4E2M1FN', value('%x')).value],
        ['0.125', value('%x') - value('%back')],
      ],
    },
    {
      title: 'On a whole tensor',
      ...fourBitComparison('normal', 'nvfp4'),
      notes:
        'NVFP4 also has smaller blocks, 16 against 32, so it costs 4.5 bits a value against 4.25. On normal data, the MXFP4 of this program has a QSNR of 19.05 dB.',
      prompt: 'A whole extra bit would halve the error. Does NVFP4 gain that much?',
      answer:
        '**No: it reaches 20.43 dB**, an error about 15% smaller. That is roughly what a quarter of a bit should buy.',
      figures: ({ row }) => [
        ['16', row('nvfp4').blockSize],
        ['32', row('mxfp4/tosa').blockSize],
        ['4.5', row('nvfp4').bitsPerValue],
        ['4.25', row('mxfp4/tosa').bitsPerValue],
        ['19.05', row('mxfp4/tosa').decibels],
        ['20.43', row('nvfp4').decibels],
        ['15', Math.round(100 * (1 - Math.sqrt(row('nvfp4').mse / row('mxfp4/tosa').mse)))],
      ],
    },
    {
      title: 'With outliers',
      ...fourBitComparison('outliers', 'nvfp4'),
      notes: 'Real activations have outliers. Here a few of the numbers are made much larger than the rest.',
      prompt: 'Does the gap between the formats grow or shrink?',
      answer:
        '**It grows: NVFP4 has 21.05 dB, and MXFP4 15.85 dB.** An outlier spoils half as many neighbours, and the finer scale stores the outlier itself better.',
      figures: ({ row }) => [
        ['21.05', row('nvfp4').decibels],
        ['15.85', row('mxfp4/tosa').decibels],
      ],
    },
  ],
} satisfies Lesson;
