import type { DocumentSeed } from '../../state/document';
import source from './ties-to-even.mlir?raw';

export default {
  title: 'Ties to even in fp4',
  source,
  release: 'llvm-2026-07',
  selection: { valueId: '%narrow' },
  views: { values: { mode: 'numbers' } },
  steps: [
    {
      title: 'Eight magnitudes',
      notes: '`f4E2M1FN` holds 0, 0.5, 1, 1.5, 2, 3, 4 and 6, with either sign. Any other number must be rounded.',
      panel: 'formats',
      views: { formats: { format: 'f4E2M1FN', number: '3', section: 'codes' } },
    },
    {
      title: 'Halfway between two values',
      notes: '2.5 is as far from 2 as it is from 3, so "nearest" does not decide.',
      question: {
        prompt: 'What does `arith.truncf` make of 2.5?',
        answer: '**2.** A tie goes to the neighbour whose last mantissa bit is 0: 2 is `0100` and 3 is `0101`.',
      },
    },
    {
      title: 'Even means the bit, not the number',
      notes: '5 lies halfway between 4 and 6, which are both even numbers.',
      question: { prompt: 'Which one does 5 become?', answer: '**4.** Its code is `0110`, while that of 6 is `0111`.' },
      selection: { element: 2 },
    },
  ],
} satisfies DocumentSeed;
