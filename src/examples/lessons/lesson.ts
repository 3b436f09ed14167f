import type { DocumentSeed } from '../../state/document';
import type { Probes } from './probes';

/** A figure as the text quotes it, and as the engine computes it. */
export type Figure = readonly [quoted: string, computed: number | string];

export type LessonStep = Omit<NonNullable<DocumentSeed['steps']>[number], 'question'> & {
  readonly source: string;
  readonly notes: string;
  readonly prompt: string;
  readonly answer: string;
  /** For a question about the verdict, which then stays hidden until the answer. Other programs must be accepted. */
  readonly verdict?: 'accepted' | 'refused';
  /** Every number of the answer, and those of the notes and the prompt that the program does not spell out. */
  readonly figures: (probes: Probes) => readonly Figure[];
};

export interface Lesson {
  /** Published in `#lesson=` links, so it never changes. Nor does the order of the steps. */
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly steps: readonly LessonStep[];
}
