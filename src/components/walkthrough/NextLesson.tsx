import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { FIRST_EXAMPLE } from '../../examples';
import { LESSONS } from '../../examples/lessons/catalog';
import { openExample, openLesson } from '../../state/navigation';
import { useStore } from '../../state/store';
import { Button } from '../ui';

/** A document does not record where it came from, so a lesson is known by its title, also once edited or shared. */
export default function NextLesson(): ReactNode {
  const title = useStore(({ document }) => document.title);
  const place = LESSONS.findIndex((lesson) => lesson.title === title);
  const next = LESSONS[place + 1];
  if (place < 0) return null;
  if (!next) {
    return (
      <Button variant="primary" small onClick={() => openExample(FIRST_EXAMPLE.id)}>
        That was the last lesson. Try a program of your own <ChevronRight aria-hidden />
      </Button>
    );
  }
  return (
    <Button variant="primary" small onClick={() => openLesson(next.id)}>
      Next lesson: {next.title} <ChevronRight aria-hidden />
    </Button>
  );
}
