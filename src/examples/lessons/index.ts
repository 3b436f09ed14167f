import type { DocumentSeed } from '../../state/document';

/** By the id that `#lesson=` links publish, which never changes. */
const LESSONS = new Map<string, () => Promise<{ default: DocumentSeed }>>([
  ['ties-to-even', () => import('./ties-to-even')],
]);

export async function findLesson(id: string): Promise<DocumentSeed | undefined> {
  return (await LESSONS.get(id)?.())?.default;
}
