import type { Lesson } from '../lesson';
import { rounding } from '../scenes';

const everyTie = `!wide = tensor<7xf32>
!fp4 = tensor<7xf4E2M1FN>
!sum = tensor<1xf32>

func.func @every_tie() -> (!sum, !sum) {
  %ties = arith.constant
    dense<[0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5.0]> : !wide
  %even = arith.truncf %ties to_nearest_even : !wide to !fp4
  %away = arith.truncf %ties to_nearest_away : !wide to !fp4
  %e = arith.extf %even : !fp4 to !wide
  %a = arith.extf %away : !fp4 to !wide
  %even_sum = tosa.reduce_sum %e {axis = 0 : i32} : (!wide) -> !sum
  %away_sum = tosa.reduce_sum %a {axis = 0 : i32} : (!wide) -> !sum
  return %even_sum, %away_sum : !sum, !sum
}
`;

export default {
  id: 'ties-to-even',
  title: 'Ties to even in fp4',
  summary: 'Rounding a number that lies exactly halfway between two E2M1 values.',
  steps: [
    {
      title: 'Halfway between two values',
      ...rounding('2.5', 'f4E2M1FN'),
      notes:
        '`f4E2M1FN` holds 0, 0.5, 1, 1.5, 2, 3, 4 and 6, with either sign. 2.5 is as far from 2 as from 3, so "nearest" does not decide.',
      prompt: 'What is stored for 2.5?',
      answer: '**2.** A tie goes to the neighbour whose last bit is clear: 2 is `0 10 0`, and 3 is `0 10 1`.',
      figures: ({ stored, decoded }) => [
        ...['0', '0.5', '1', '1.5', '2', '3', '4', '6'].map(
          (quoted, code) => [quoted, decoded('f4E2M1FN', code).value] as const,
        ),
        ['2', stored().value],
        ['0 10 0', stored().bits],
        ['0 10 1', decoded('f4E2M1FN', 5).bits],
      ],
    },
    {
      title: 'The next tie',
      ...rounding('3.5', 'f4E2M1FN'),
      notes: 'The last tie went down. 3.5 lies halfway between 3 and 4.',
      prompt: 'Does it go down too?',
      answer: '**No, it goes up to 4**, which is `0 11 0`. Every second code is even, so ties go down and up by turns.',
      figures: ({ stored, decoded }) => [
        ['3', decoded('f4E2M1FN', 5).value],
        ['4', stored().value],
        ['0 11 0', stored().bits],
      ],
    },
    {
      title: 'Two even numbers',
      ...rounding('5.0', 'f4E2M1FN'),
      notes: '5 lies halfway between 4 and 6, and both are even numbers.',
      prompt: 'Which one does 5 become?',
      answer: '**4.** "Even" means the code, not the number: 4 is `0 11 0`, and 6 is `0 11 1`.',
      figures: ({ stored, decoded }) => [
        ['4', stored().value],
        ['0 11 0', stored().bits],
        ['6', decoded('f4E2M1FN', 7).value],
        ['0 11 1', decoded('f4E2M1FN', 7).bits],
      ],
    },
    {
      title: 'Why not as at school?',
      source: everyTie,
      selection: { valueId: '%even_sum' },
      notes:
        'These are all the positive ties of fp4. They add up to 15. `%away` rounds them as at school, away from zero.',
      prompt: 'Which adds up closer to 15, `%even` or `%away`?',
      answer:
        '**`%even`, with 14 against 18.** Its errors point both ways and mostly cancel. Those of `%away` all point outwards, and pile up.',
      figures: ({ sum, value }) => [
        ['15', sum('%ties')],
        ['14', value('%even_sum')],
        ['18', value('%away_sum')],
      ],
    },
  ],
} satisfies Lesson;
