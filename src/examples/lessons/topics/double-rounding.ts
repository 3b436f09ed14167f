import type { Lesson } from '../lesson';
import { rounding } from '../scenes';

const twoRoutes = (number: string, mode = ''): string => `func.func @two_routes() -> (f8E4M3FN, f8E4M3FN) {
  %x = arith.constant ${number} : f32
  %once = arith.truncf %x${mode} : f32 to f8E4M3FN

  %half = arith.truncf %x${mode} : f32 to f16
  %twice = arith.truncf %half${mode} : f16 to f8E4M3FN
  return %once, %twice : f8E4M3FN, f8E4M3FN
}
`;

export default {
  id: 'double-rounding',
  title: 'Double rounding',
  summary: 'From f32 to fp8 directly, and by way of f16.',
  steps: [
    {
      title: 'Round once',
      ...rounding('1.0626', 'f8E4M3FN'),
      notes: 'In `f8E4M3FN`, the value after 1 is 1.125. Their midpoint is 1.0625.',
      prompt: 'What is stored for 1.0626?',
      answer: '**1.125.** The number is past the midpoint. Only just, but that is enough.',
      figures: ({ stored, decoded }) => [
        ['1', decoded('f8E4M3FN', 0x38).value],
        ['1.125', stored().value],
        ['1.0625', stored().value - stored().gap / 2],
      ],
    },
    {
      title: 'Round twice',
      source: twoRoutes('1.0626'),
      selection: { valueId: '%twice' },
      notes:
        'A lowering may reach fp8 by way of f16. That looks harmless, since f16 has 10 mantissa bits and fp8 keeps 3.',
      prompt: '`%once` is 1.125. What is `%twice`?',
      answer:
        '**1.** In f16 the number becomes 1.0625, exactly the midpoint. The second rounding sees a tie that was never there, and takes the even side.',
      figures: ({ stored, value }) => [
        ['10', stored('%half').format.mantissaBits],
        ['3', stored().format.mantissaBits],
        ['1.125', value('%once')],
        ['1', value('%twice')],
        ['1.0625', value('%half')],
      ],
    },
    {
      title: 'Cut twice',
      source: twoRoutes('1.1249', ' toward_zero'),
      selection: { valueId: '%twice' },
      notes: 'Now every cast rounds toward zero, and the number lies just below the fp8 value 1.125.',
      prompt: 'Do `%once` and `%twice` differ?',
      answer:
        '**No, both are 1.** Every E4M3 value is an f16 value too, so the first cut cannot step over any of them. It is rounding to nearest that must be done only once.',
      figures: ({ stored, value }) => [
        ['1.125', stored().value + stored().gap],
        ['1', value('%once')],
        ['1', value('%twice')],
      ],
    },
  ],
} satisfies Lesson;
