import type { DocumentSeed } from '../../state/document';
import type { Probes } from './probes';

/** A figure as the text quotes it, and as the engine computes it. */
type Figure = readonly [quoted: string, computed: number | string];

export type LessonStep = Omit<NonNullable<DocumentSeed['steps']>[number], 'question'> & {
  readonly source: string;
  readonly notes: string;
  readonly prompt: string;
  readonly answer: string;
  /** The program has an error, and the verdict stays hidden until the answer. */
  readonly isRefused?: boolean;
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
