import type { DocumentSeed } from '../../state/document';

/** The lessons are fetched only when one is asked for. */
export async function findLesson(id: string): Promise<DocumentSeed | undefined> {
  const { LESSONS, seedOf } = await import('./catalog');
  const lesson = LESSONS.find((candidate) => candidate.id === id);
  return lesson && seedOf(lesson);
}
