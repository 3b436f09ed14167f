import type { Lesson } from '../lesson';
import { fourBitComparison, oneBlock } from '../scenes';
import type { Probes } from '../probes';

const withScale = (scale: string): string => `!wide = tensor<4xf32>
!fp4 = tensor<4xf4E2M1FN>

func.func @round_trip() -> !wide {
  %x = arith.constant dense<[7.5, 3.0, 1.0, 0.5]> : !wide
  %scale = arith.constant ${scale} : f8E8M0FNU
  %fp4 = arith.scaling_truncf %x, %scale
    : !wide, f8E8M0FNU to !fp4
  %back = arith.scaling_extf %fp4, %scale
    : !fp4, f8E8M0FNU to !wide
  return %back : !wide
}
`;

const scaleBy = ({ row }: Probes, rule: string): number => row(`mxfp4/${rule}`, '%x').firstScale;

export default {
  id: 'scale-rules',
  title: 'Floor against round-up scale rules',
  summary: 'OCP, round-up and TOSA choose different scales for the same MX block.',
  steps: [
    {
      title: 'The floor rule',
      source: withScale('1.0'),
      selection: { valueId: '%back' },
      notes:
        "OCP's floor rule looks only at the exponent of a block's largest number. For 7.5 in fp4, it gives the scale 1.",
      prompt: 'What does 7.5 come back as?',
      answer: '**6.** It is clipped to the end of fp4, an error of 1.5. The smaller numbers all come back exactly.',
      figures: (probes) => [
        ['1', scaleBy(probes, 'floor')],
        ['6', probes.value('%back')],
        ['1.5', probes.sum('%x') - probes.sum('%back')],
      ],
    },
    {
      title: 'Rounding up',
      source: withScale('2.0'),
      selection: { valueId: '%back', element: 3 },
      notes:
        'The round-up rule, `rceil`, takes the first power of two at which nothing is clipped. Here that is 2, and 7.5 comes back as 8.',
      prompt: 'The largest number has gained. Which one loses?',
      answer:
        '**The smallest: 0.5 becomes 0.** Doubling the scale doubles every gap. One rule pays at the top of the block, the other at the bottom.',
      figures: (probes) => [
        ['2', scaleBy(probes, 'rceil')],
        ['8', probes.value('%back')],
        ['0.5', probes.value('%x', 3)],
        ['0', probes.value('%back', 3)],
      ],
    },
    {
      title: "TOSA's rule",
      ...oneBlock('6.5', 'f4E2M1FN'),
      notes:
        'The largest number here is 6.5. Floor gives the scale 1, and round-up gives 2. TOSA asks whether the number would overflow *after rounding*.',
      prompt: 'Which scale does `tosa.cast` take?',
      answer:
        '**1**, because 6.5 rounds to 6 anyway. Change it to 7 in the editor, and TOSA sides with round-up. Over many blocks, it matches neither.',
      figures: (probes) => [
        ['1', scaleBy(probes, 'floor')],
        ['2', scaleBy(probes, 'rceil')],
        ['1', probes.block().scale],
        ['6.5', probes.value('%x')],
        ['6', probes.value('%block')],
        ['7', probes.stored().format.max + probes.stored().gap / 2],
      ],
    },
    {
      title: 'On a whole tensor',
      ...fourBitComparison('normal', 'mxfp4/rceil', 'bits'),
      notes:
        'Now normally distributed weights. QSNR measures the signal against the error, in decibels, and higher is better. Round-up is the row `rceil`.',
      prompt: "Which rule wins for MXFP4: floor, round-up or TOSA's?",
      answer:
        "**TOSA's, narrowly, with 19.05 dB.** Floor has 18.78 dB and round-up 18.76 dB. Never clipping costs about as much as it saves.",
      figures: ({ row }) => [
        ['19.05', row('mxfp4/tosa').decibels],
        ['18.78', row('mxfp4/floor').decibels],
        ['18.76', row('mxfp4/rceil').decibels],
      ],
    },
  ],
} satisfies Lesson;
