import byHand from '../../fp4-by-hand.mlir?raw';
import type { Lesson } from '../lesson';

const throughF16 = `func.func @direct(%x: f32) -> f8E4M3FN {
  %y = arith.truncf %x : f32 to f8E4M3FN
  return %y : f8E4M3FN
}

func.func @through_f16(%x: f32) -> f8E4M3FN {
  %half = arith.truncf %x : f32 to f16
  %y = arith.truncf %half : f16 to f8E4M3FN
  return %y : f8E4M3FN
}
`;

const doubling = `func.func @times_two(%x: f16) -> f16 {
  %two = arith.constant 2.0 : f16
  %y = arith.mulf %x, %two : f16
  return %y : f16
}

func.func @plus_itself(%x: f16) -> f16 {
  %y = arith.addf %x, %x : f16
  return %y : f16
}
`;

const shown = { panel: 'diff', selection: { valueId: '%y' } } as const;

export default {
  id: 'checking-a-rewrite',
  title: 'Checking a rewrite',
  summary: 'Try every input of a narrow type, and find the fp4 tie that a hand-written cast gets wrong.',
  steps: [
    {
      ...shown,
      title: 'A proof by trying',
      source: doubling,
      notes: 'A narrow type has so few codes that Diff can give both functions every one of them.',
      prompt: 'Do these two give the same bits, even for subnormals and on overflow?',
      answer: '**They do.** All 65536 inputs were tried, so this is a proof and not a test.',
      figures: ({ diff }) => [['65536', diff('same').tried]],
    },
    {
      ...shown,
      title: 'A cast by hand',
      source: byHand,
      views: { diff: { bounds: [{ argument: '%x', min: '2', max: '3' }] } },
      notes:
        'The second function rounds to fp4 with integer ops. Only inputs from 2 to 3, which are neighbours in fp4, are tried here.',
      prompt: 'For which of these inputs do the two differ?',
      answer:
        '**Only for 2.5.** It is a tie. The op sends it to the even code, which is 2, and adding half sends it up to 3.',
      figures: ({ diff }) => {
        const { differing, counterexample } = diff('differs');
        return [
          ['2.5', differing === 1 ? counterexample.inputs[0]!.elements[0]!.value : NaN],
          ['2', counterexample.before.value],
          ['3', counterexample.after.value],
        ];
      },
    },
    {
      ...shown,
      title: 'How rare is it?',
      source: byHand,
      notes: 'Now every input is tried.',
      prompt: 'Would a test on a few random inputs find the fault?',
      answer:
        '**Hardly.** Only 18 of the 65536 inputs differ. They are ties, and inputs just below a tie that the added one rounds onto it.',
      figures: ({ diff }) => [
        ['18', diff('differs').differing],
        ['65536', diff('differs').tried],
      ],
    },
    {
      ...shown,
      title: 'Too many to try at once',
      source: throughF16,
      notes:
        'An f32 has too many codes to try while you type. Diff then searches where rounding goes wrong: at the ties of each format, and beside them.',
      prompt: 'Does going through f16 change any result?',
      answer:
        '**It does.** The first cast rounds 1.06298828125 onto a tie of fp8, which then goes down to 1. Rounded once, it is 1.125. Had the search found nothing, that would have proved nothing.',
      figures: ({ diff }) => {
        const { inputs, before, after } = diff('differs').counterexample;
        return [
          ['1.06298828125', inputs[0]!.elements[0]!.value],
          ['1', after.value],
          ['1.125', before.value],
        ];
      },
    },
  ],
} satisfies Lesson;
