import { useCallback } from 'react';
import type { QueryArguments, QueryName, QueryResult } from '../../engine/api';
import type { Run } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import type { Answer } from '../../state/use-answer';
import { useByContent } from '../../state/use-by-content';
import { askRun } from '../../workers/run-client';

/** Like `useQuery`, but each answer comes with its question, so that an old one is never drawn on new axes. */
export function useSliceAnswer<Name extends QueryName, Question extends QueryArguments<Name>>(
  { request }: Run,
  name: Name,
  question: Question,
): Answer<{ readonly question: Question; readonly answer: QueryResult<Name> }> {
  const asked = useByContent(question);
  const ask = useCallback(
    async () => ({ question: asked, answer: await askRun(request, name, asked) }),
    [request, name, asked],
  );
  return useAnswer(ask);
}
