import type { Lesson } from '../lesson';
import { decoding, rounding } from '../scenes';

const port = `!fn = tensor<4xf8E4M3FN>
!fnuz = tensor<4xf8E4M3FNUZ>
!wide = tensor<4xf32>

func.func @port() -> !wide {
  %weights = arith.constant
    dense<[1.5, -20.0, 448.0, -0.0]> : !fn
  %same_bytes = arith.bitcast %weights : !fn to !fnuz
  %wide = arith.extf %same_bytes : !fnuz to !wide
  %doubled = arith.addf %wide, %wide : !wide
  return %doubled : !wide
}
`;

export default {
  id: 'fn-and-fnuz',
  title: 'FN against FNUZ',
  summary: 'Two fp8 formats with the same fields, and different meanings.',
  steps: [
    {
      title: 'The same byte',
      ...decoding('0x4D', 'f8E4M3FNUZ'),
      notes:
        '`f8E4M3FN` and `f8E4M3FNUZ` have the same fields, but the bias is 7 in the first and 8 in the second. In FN, the byte 0x4D is 6.5.',
      prompt: 'What is 0x4D in FNUZ?',
      answer:
        '**3.25.** A bias larger by one halves every value. Load FN weights as FNUZ, and nothing fails: they are just half as large.',
      figures: ({ stored, decoded }) => [
        ['7', decoded('f8E4M3FN', 0x4d).format.bias],
        ['8', stored().format.bias],
        ['6.5', decoded('f8E4M3FN', 0x4d).value],
        ['3.25', stored().value],
      ],
    },
    {
      title: 'Only the sign bit',
      ...decoding('0x80', 'f8E4M3FNUZ'),
      notes: 'In FN, the byte 0x80 is -0. UZ stands for "unsigned zero".',
      prompt: 'What is 0x80 in FNUZ?',
      answer: '**NaN**, the only one it has. That frees 0x7F, which is NaN in FN, to be a number.',
      figures: ({ stored, decoded, rounded }) => [
        ['-0', decoded('f8E4M3FN', 0x80).value],
        ['NaN', stored().value],
        ['0x7F', rounded('f8E4M3FN', NaN).hex],
      ],
    },
    {
      title: 'The range',
      ...rounding('300.0', 'f8E4M3FNUZ'),
      notes: 'FN reaches 448, and stores 300 as 288.',
      prompt: 'What does FNUZ store for 300?',
      answer: '**NaN.** FNUZ ends at 240. A scale that was chosen to fill the range of FN overflows here.',
      figures: ({ stored, rounded }) => [
        ['448', rounded('f8E4M3FN', 300).format.max],
        ['288', rounded('f8E4M3FN', 300).value],
        ['NaN', stored().value],
        ['240', stored().format.max],
      ],
    },
    {
      title: 'Porting weights',
      source: port,
      selection: { valueId: '%doubled', element: 3 },
      notes: 'A cheap way from FN to FNUZ: keep the bytes, and double what comes out.',
      prompt: 'Do all these weights survive?',
      answer:
        '**All but -0, which becomes NaN.** Even 448 comes back. Replace each byte 0x80 with 0x00 first, and the trick is exact for every finite weight.',
      figures: ({ value, stored, rounded }) => [
        ['-0', value('%weights', 3)],
        ['NaN', value('%doubled', 3)],
        ['448', value('%doubled', 2)],
        ['0x80', stored('%weights').hex],
        ['0x00', rounded('f8E4M3FNUZ', -0).hex],
      ],
    },
  ],
} satisfies Lesson;
