import type { Lesson } from '../lesson';
import { decoding, rounding } from '../scenes';

const difference = `func.func @difference() -> f8E4M3FN {
  %a = arith.constant 0.017578125 : f8E4M3FN
  %b = arith.constant 0.015625 : f8E4M3FN
  %difference = arith.subf %a, %b : f8E4M3FN
  return %difference : f8E4M3FN
}
`;

export default {
  id: 'subnormals',
  title: 'Subnormals',
  summary: 'What happens between the smallest normal number and zero: underflow.',
  steps: [
    {
      title: 'An exponent of all zeros',
      ...decoding('0x04', 'f8E4M3FN'),
      notes:
        'The smallest normal `f8E4M3FN` is `0 0001 000`, or 2^-6. An exponent of all zeros keeps that power, but drops the leading one.',
      prompt: 'Which number is `0 0000 100`?',
      answer:
        '**2^-7**, or 0.0078125: half the smallest normal. Such numbers are subnormal. They fill the way to zero in equal steps of 2^-9.',
      figures: ({ stored, decoded }) => [
        ['0 0001 000', decoded('f8E4M3FN', 8).bits],
        ['2^-6', stored().format.minNormal],
        ['0 0000 100', stored().bits],
        ['2^-7', stored().value],
        ['0.0078125', stored().value],
        ['2^-9', stored().gap],
      ],
    },
    {
      title: 'The steps stop shrinking',
      ...rounding('0.003', 'f8E4M3FN'),
      notes:
        'Among normal numbers, rounding is never off by more than one part in 17. Down here, every value is a multiple of 0.001953125.',
      prompt: 'What is stored for 0.003, and how far off is it?',
      answer:
        '**0.00390625, about 30% too much.** The number shrinks and the gap does not, so a subnormal has fewer bits that count.',
      figures: ({ stored, value, rounded }) => [
        ['17', 1.0625 / (1.0625 - rounded('f8E4M3FN', 1.0625).value)],
        ['0.001953125', stored().gap],
        ['0.00390625', stored().value],
        ['30', Math.round(100 * (stored().value / value('%x') - 1))],
      ],
    },
    {
      title: 'Below the last step',
      ...rounding('0.0009', 'f8E4M3FN'),
      notes: 'The smallest positive value is 0.001953125.',
      prompt: 'What is stored for 0.0009?',
      answer:
        '**0.** Anything up to half the smallest value is lost. This is why small gradients are scaled up before they are cast to fp8.',
      figures: ({ stored }) => [
        ['0.001953125', stored().format.minPositive],
        ['0', stored().value],
      ],
    },
    {
      title: 'What they are for',
      source: difference,
      selection: { valueId: '%difference' },
      notes: '`%a` and `%b` are the two smallest normal numbers. Their difference is far below both.',
      prompt: 'Is `%a` minus `%b` zero?',
      answer:
        '**No, it is exactly 0.001953125.** With subnormals, different numbers never subtract to zero. Hardware that flushes them gives up that promise.',
      figures: ({ value }) => [
        ['0.001953125', value('%difference')],
        ['0.001953125', value('%a') - value('%b')],
      ],
    },
  ],
} satisfies Lesson;
