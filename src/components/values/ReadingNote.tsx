import type { ReactNode } from 'react';
import { useQuery } from '../../state/run-hooks';
import type { Run } from '../../state/store';
import { Callout, Term } from '../ui';

/** Says so where a value would be another under a different scale reading. */
export function ReadingNote({ run, valueId }: { readonly run: Run; readonly valueId: string }): ReactNode {
  const { data: notes } = useQuery(run.report.readsScales ? run : undefined, 'readingNotes', null);
  if (notes === undefined) return null;
  const readings = <Term name="reading">scale readings</Term>;
  if (notes === 'untried')
    return <Callout tone="neutral">This run is too large to try under the other {readings}.</Callout>;
  const note = notes.get(valueId);
  return note === undefined ? null : (
    <Callout tone="neutral">
      The {readings} differ here: {note}.
    </Callout>
  );
}
