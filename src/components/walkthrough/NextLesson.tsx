import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { LESSONS } from '../../examples/lessons/catalog';
import { openLesson } from '../../state/navigation';
import { useStore } from '../../state/store';
import { Button } from '../ui';

/** A document does not record where it came from, so a lesson is known by its title, also once edited or shared. */
export default function NextLesson(): ReactNode {
  const title = useStore(({ document }) => document.title);
  const next = LESSONS.find((_, place) => LESSONS[place - 1]?.title === title);
  if (!next) return null;
  return (
    <Button variant="primary" small onClick={() => openLesson(next.id)}>
      Next lesson: {next.title} <ChevronRight aria-hidden />
    </Button>
  );
}
