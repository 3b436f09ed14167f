import { EXAMPLES, TASKS } from '../../examples';
import { LESSONS } from '../../examples/lessons/catalog';
import { openExample, openLesson } from '../../state/navigation';

export interface Entry {
  readonly group: 'Start here' | 'Lessons' | 'Examples';
  readonly title: string;
  readonly summary: string;
  readonly stepCount?: number;
  /** Searched, but not shown. */
  readonly contents: string;
  readonly open: () => void;
}

const ENTRIES: readonly Entry[] = [
  ...TASKS.map(({ title, summary, example }): Entry => ({
    group: 'Start here',
    title,
    summary,
    contents: '',
    open: () => openExample(example),
  })),
  ...LESSONS.map(({ id, title, summary, steps }): Entry => ({
    group: 'Lessons',
    title,
    summary,
    stepCount: steps.length,
    contents: [id, ...steps.flatMap((step) => [step.title, step.notes, step.prompt, step.answer, step.source])].join(
      '\n',
    ),
    open: () => openLesson(id),
  })),
  ...EXAMPLES.map(({ id, title, summary, document }): Entry => ({
    group: 'Examples',
    title,
    summary,
    contents: `${id}\n${document.source}`,
    open: () => openExample(id),
  })),
];

/** The usual names for what the texts call otherwise. */
const SYNONYMS: readonly (readonly [usual: RegExp, ours: readonly string[]])[] = [
  [/^(?:denorm\w*|ftz|underflow)$/, ['subnormal']],
  [/^(?:bfloat(?:16)?|brain)$/, ['bf16']],
  [/^(?:fp16|float16|half|binary16)$/, ['f16']],
  [/^(?:fp32|float32|single)$/, ['f32']],
  [/^(?:fp8|float8)$/, ['fp8', 'e4m3', 'e5m2']],
  [/^(?:fp4|float4)$/, ['fp4', 'e2m1']],
  [/^microscal\w*$/, ['mx']],
  [/^(?:rne|rtne|bankers?'?s?)$/, ['even']],
  [/^(?:gemm|matmul|mma)$/, ['gemm', 'matmul']],
  [/^(?:sqnr|snr|qsnr)$/, ['db']],
  [/^quantis/, ['quantiz']],
  [/^(?:significand|fraction)$/, ['mantissa']],
];

const synonymsOf = (word: string): readonly string[] => SYNONYMS.find(([usual]) => usual.test(word))?.[1] ?? [];

/** The entries that have every word, first those that show the words in their title or summary. */
export function searchEntries(search: string): Entry[] {
  const words = search.toLowerCase().split(/[\s,]+/);
  const hasWords = (...texts: string[]): boolean =>
    words.every((word) => [word, ...synonymsOf(word)].some((name) => texts.join('\n').toLowerCase().includes(name)));
  const rank = ({ title, summary }: Entry): number => (hasWords(title) ? 0 : hasWords(title, summary) ? 1 : 2);
  return ENTRIES.filter(({ title, summary, contents }) => hasWords(title, summary, contents)).sort(
    (a, b) => rank(a) - rank(b),
  );
}
