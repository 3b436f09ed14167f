import type { Lesson } from '../lesson';
import { decoding, rounding, thread } from '../scenes';

export default {
  id: 'e8m0',
  title: 'E8M0, the scale format',
  summary: 'A float that is all exponent, and scales every MX block.',
  steps: [
    {
      title: 'All exponent',
      ...decoding('0x82', 'f8E8M0FNU'),
      notes: '`f8E8M0FNU` has no sign and no mantissa. The whole byte is an exponent, with the bias 127.',
      prompt: 'Which number is the byte 0x82, or 130?',
      answer:
        '**8.** Every value is a power of two. Scaling by it only moves the exponent, so within range it rounds nothing.',
      figures: ({ stored }) => [
        ['127', stored().format.bias],
        ['130', stored().exponentField],
        ['8', stored().value],
      ],
    },
    {
      title: 'No bit set',
      ...decoding('0x00', 'f8E8M0FNU'),
      notes: 'A buffer of scales has been cleared with `memset`.',
      prompt: 'Which number is the byte 0x00?',
      answer:
        '**2^-127.** E8M0 has no zero and no subnormals. A block of zeros is zero because of its elements, never because of its scale.',
      figures: ({ stored }) => [['2^-127', stored().value]],
    },
    {
      title: 'Every bit set',
      ...decoding('0xFF', 'f8E8M0FNU'),
      notes: 'The byte 0xFE is 2^127.',
      prompt: 'What is 0xFF?',
      answer:
        '**NaN.** It makes every element of its block NaN. That is how MXFP4 can say NaN, although fp4 has no code for it.',
      figures: ({ stored, rounded, decoded }) => [
        ['0xFE', rounded('f8E8M0FNU', 2 ** 127).hex],
        ['2^127', decoded('f8E8M0FNU', 0xfe).value],
        ['NaN', stored().value],
      ],
    },
    {
      title: 'A tie with no mantissa',
      ...rounding('3.0', 'f8E8M0FNU'),
      notes: '3 lies halfway between 2, which is 0x80, and 4, which is 0x81.',
      prompt: 'Which one does it round to?',
      answer: `**4**, although its code is odd: LLVM's APFloat sends every E8M0 tie up. A lowering that just keeps the f32 exponent gives 2. ${thread('issue', 215295)} discusses that conflict.`,
      figures: ({ stored, decoded, rounded }) => [
        ['4', stored().value],
        ['0x81', stored().hex],
        ['0x80', rounded('f8E8M0FNU', 2).hex],
        ['2', decoded('f8E8M0FNU', stored('%x').exponentField).value],
      ],
    },
  ],
} satisfies Lesson;
