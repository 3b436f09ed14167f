import type { Lesson } from '../lesson';
import { rounding } from '../scenes';

const clamped = `func.func @clamp_then_round() -> f8E4M3FN {
  %x = arith.constant 1000.0 : f32
  %limit = arith.constant 448.0 : f32
  %clamped = arith.minimumf %x, %limit : f32
  %stored = arith.truncf %clamped : f32 to f8E4M3FN
  return %stored : f8E4M3FN
}
`;

export default {
  id: 'e4m3-overflow',
  title: 'E4M3 overflow: NaN or 448?',
  summary: 'Past the largest fp8 value, with and without saturation.',
  steps: [
    {
      title: 'A little too large',
      ...rounding('460.0', 'f8E4M3FN'),
      notes: 'The largest `f8E4M3FN` is 448. The format has no infinity, and the code after 448 means NaN.',
      prompt: 'What is stored for 460?',
      answer:
        '**448.** Rounding comes first, and the test for overflow second. The values here are 32 apart, so 448 is simply the nearest.',
      figures: ({ stored, decoded }) => [
        ['448', stored().format.max],
        ['448', stored().value],
        ['NaN', decoded('f8E4M3FN', 0x7f).value],
        ['32', stored().gap],
      ],
    },
    {
      title: 'Exactly halfway',
      ...rounding('464.0', 'f8E4M3FN'),
      notes: 'If the format went on, the value after 448 would be 480. Halfway between them lies 464.',
      prompt: 'What is stored for 464?',
      answer: '**Still 448.** It is a tie, and `0 1111 110` is the even code.',
      figures: ({ stored }) => [
        ['448', stored().value],
        ['480', stored().value + stored().gap],
        ['0 1111 110', stored().bits],
      ],
    },
    {
      title: 'One more',
      ...rounding('465.0', 'f8E4M3FN'),
      notes: '465 is nearer to the missing 480 than to 448.',
      prompt: 'What does `arith.truncf` store?',
      answer:
        '**NaN**, the code 0x7F. That is overflow in a format without infinity, and every sum that it enters becomes NaN too.',
      figures: ({ stored, rounded }) => [
        ['NaN', stored().value],
        ['0x7F', stored().hex],
        ['448', stored().format.max],
        ['480', stored().format.max + rounded('f8E4M3FN', 448).gap],
      ],
    },
    {
      title: 'Saturation',
      source: clamped,
      panel: 'formats',
      selection: { valueId: '%stored' },
      views: { formats: { format: 'f8E4M3FN', number: '1000', saturate: true } },
      notes: 'Many kernels saturate: they clamp first and round afterwards, as this program does.',
      prompt: 'Can a later op tell that 1000 did not fit?',
      answer:
        '**No. It sees an ordinary 448**, too small by 552. Turn off Saturate to get NaN back. When two fp8 casts disagree, ask first which one saturates.',
      figures: ({ stored, value, rounded }) => [
        ['448', stored().value],
        ['552', value('%x') - stored().value],
        ['NaN', rounded('f8E4M3FN', value('%x')).value],
      ],
    },
  ],
} satisfies Lesson;
