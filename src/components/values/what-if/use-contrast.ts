import { useCallback } from 'react';
import type { ContrastArguments, ContrastName, ContrastResult, RunRequest, Sides } from '../../../engine/api';
import { useAnswer } from '../../../state/use-answer';
import type { Answer } from '../../../state/use-answer';
import { useByContent } from '../../../state/use-by-content';
import { askRuns } from '../../../workers/run-client';

/** Each answer comes with its runs and its question, so that an old one is never read as being about new ones. */
export function useContrast<Name extends ContrastName, Question extends ContrastArguments<Name>>(
  { pinned, now }: Sides<RunRequest>,
  name: Name,
  question: Question,
): Answer<{ readonly runs: Sides<RunRequest>; readonly question: Question; readonly answer: ContrastResult<Name> }> {
  const asked = useByContent(question);
  const ask = useCallback(async () => {
    const runs = { pinned, now };
    return { runs, question: asked, answer: await askRuns(runs, name, asked) };
  }, [pinned, now, name, asked]);
  return useAnswer(ask);
}
