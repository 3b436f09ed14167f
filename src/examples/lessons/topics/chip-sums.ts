import type { Lesson } from '../lesson';

const dot = (terms: number): string => `!row = tensor<1x1x${terms}xf8E4M3FN>
!column = tensor<1x${terms}x1xf8E4M3FN>
!zero = tensor<1xf8E4M3FN>

func.func @dot() -> tensor<1x1x1xf32> {
  %a = arith.constant dense<0.9375> : !row
  %b = arith.constant dense<0.9375> : !column
  %zero = arith.constant dense<0.0> : !zero
  %sum = tosa.matmul %a, %b, %zero, %zero
    : (!row, !column, !zero, !zero) -> tensor<1x1x1xf32>
  return %sum : tensor<1x1x1xf32>
}
`;

const shown = { selection: { valueId: '%sum' } };

export default {
  id: 'chip-sums',
  title: 'Sums as chips do them',
  summary: 'What a 13-bit accumulator does to a long fp8 sum, and what promotion to f32 wins back.',
  steps: [
    {
      ...shown,
      title: 'In index order',
      source: dot(4096),
      notes: 'The program adds 4096 equal products in f32, one after another.',
      prompt: 'Is anything lost?',
      answer: '**Nothing.** The sum is 3600, exactly. An f32 has room for every bit of it.',
      figures: ({ value, count }) => [
        ['4096', count('%a')],
        ['3600', value('%sum')],
      ],
    },
    {
      ...shown,
      title: 'On an H100',
      source: dot(4096),
      sums: 'h100',
      notes:
        'The result is still an f32. But this chip lines a group of fp8 products up with the running sum, and keeps only 13 bits after the point of the largest.',
      prompt: 'Is the sum too large, too small, or right?',
      answer:
        '**Too small: it is 3368.25.** As the sum grows, more of each product falls off the end. What is cut always goes toward zero, so the errors add up.',
      figures: ({ value, keptBits }) => [
        ['13', keptBits('h100')],
        ['3368.25', value('%sum')],
      ],
    },
    {
      ...shown,
      title: 'A longer sum',
      source: dot(32768),
      sums: 'h100',
      notes: 'Now there are 32768 products, and the exact sum is 28800.',
      prompt: 'What does the chip give?',
      answer:
        '**8192.** From there on a whole product is less than the last bit that is kept, so nothing more is added.',
      figures: ({ value, count, sum }) => [
        ['32768', count('%a')],
        ['28800', sum('%a') * value('%b')],
        ['8192', value('%sum')],
      ],
    },
    {
      ...shown,
      title: 'Promote to f32',
      source: dot(32768),
      sums: 'h100,promote=128',
      notes: 'The kernel now moves the running sum into a true f32 every 128 terms, and starts it again from zero.',
      prompt: 'How much does that win back?',
      answer:
        '**28768 of the exact 28800.** The narrow sum never grows large, so the products keep nearly all their bits.',
      figures: ({ value, sum, sums }) => [
        ['128', sums.promote],
        ['28768', value('%sum')],
        ['28800', sum('%a') * value('%b')],
      ],
    },
  ],
} satisfies Lesson;
