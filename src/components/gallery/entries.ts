import { EXAMPLES } from '../../examples';
import { LESSONS } from '../../examples/lessons/catalog';
import { openExample, openLesson } from '../../state/navigation';

export interface Entry {
  readonly group: 'Lessons' | 'Examples';
  readonly title: string;
  readonly summary: string;
  readonly stepCount?: number;
  /** Searched, but not shown. */
  readonly contents: string;
  readonly open: () => void;
}

const ENTRIES: readonly Entry[] = [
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

/** The entries that have every word, first those that show the words in their title or summary. */
export function searchEntries(search: string): Entry[] {
  const words = search.toLowerCase().split(/[\s,]+/);
  const hasWords = (...texts: string[]): boolean =>
    words.every((word) => texts.join('\n').toLowerCase().includes(word));
  const rank = ({ title, summary }: Entry): number => (hasWords(title) ? 0 : hasWords(title, summary) ? 1 : 2);
  return ENTRIES.filter(({ title, summary, contents }) => hasWords(title, summary, contents)).sort(
    (a, b) => rank(a) - rank(b),
  );
}
