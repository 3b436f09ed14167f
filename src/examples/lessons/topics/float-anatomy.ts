import type { Lesson } from '../lesson';
import { decoding, rounding } from '../scenes';

export default {
  id: 'float-anatomy',
  title: 'The anatomy of a float',
  summary: 'Sign, exponent and mantissa: read an fp8 byte by hand.',
  steps: [
    {
      title: 'Read the fields',
      ...decoding('0x4D', 'f8E4M3FN'),
      notes:
        'A float is a sign, an exponent and a mantissa. In `f8E4M3FN`, take the bias 7 from the exponent to get a power of two. Put the mantissa after a leading one and a binary point. Multiply.',
      prompt: 'Which number is `0 1001 101`?',
      answer:
        '**6.5.** The exponent field is 9, which gives the factor 4. The mantissa gives 1.625. Click any bit to see what it is worth.',
      figures: ({ stored, decoded }) => [
        ['0 1001 101', stored().bits],
        ['7', stored().format.bias],
        ['6.5', stored().value],
        ['9', stored().exponentField],
        ['4', decoded('f8E4M3FN', 0x48).value],
        ['1.625', decoded('f8E4M3FN', 0x3d).value],
      ],
    },
    {
      title: 'Change two fields',
      ...decoding('0xD5', 'f8E4M3FN'),
      notes: '`0 1001 101` was 6.5. Now set the sign, and add one to the exponent.',
      prompt: 'Which number is `1 1010 101`?',
      answer: '**-13.** Each step of the exponent doubles the number. The sign changes nothing else.',
      figures: ({ stored, decoded }) => [
        ['0 1001 101', decoded('f8E4M3FN', 0x4d).bits],
        ['6.5', decoded('f8E4M3FN', 0x4d).value],
        ['1 1010 101', stored().bits],
        ['-13', stored().value],
      ],
    },
    {
      title: 'Between the values',
      ...rounding('1.1', 'f8E4M3FN'),
      notes:
        'With 3 mantissa bits, the way from one power of two to the next is cut into 8 equal steps. Any other number is rounded to the nearest.',
      prompt: 'What is stored for 1.1?',
      answer:
        '**1.125.** The values here are 0.125 apart. That gap is called an ULP, and rounding to nearest is off by at most half of it.',
      figures: ({ stored }) => [
        ['3', stored().format.mantissaBits],
        ['8', 1 / stored().gap],
        ['1.125', stored().value],
        ['0.125', stored().gap],
      ],
    },
    {
      title: 'Further from zero',
      ...rounding('101.0', 'f8E4M3FN'),
      notes: 'From 64 to 128 there are still only 8 steps.',
      prompt: 'What is stored for 101?',
      answer:
        '**104.** The gap has grown to 8. A float keeps its relative error about the same, so its absolute error grows with the number.',
      figures: ({ stored, decoded }) => [
        ['64', decoded('f8E4M3FN', 0x68).value],
        ['128', decoded('f8E4M3FN', 0x70).value],
        ['104', stored().value],
        ['8', stored().gap],
      ],
    },
  ],
} satisfies Lesson;
