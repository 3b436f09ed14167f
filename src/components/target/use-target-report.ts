import { useMemo } from 'react';
import type { ReleaseVerdict, TargetQuestion, TargetReport } from '../../engine/api';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import type { Answer } from '../../state/use-answer';
import { targetWorker } from '../../workers/target-client';

/** How long the answer about an older text may take before the worker is restarted. */
const PATIENCE_MS = 1000;

/** About the text that the editor's diagnostics are about, so that typing asks no faster than checking answers. */
function useQuestion(): TargetQuestion | undefined {
  const source = useStore(({ inspection, inspectedSource }) => inspection && inspectedSource);
  const release = useStore(({ document }) => document.release);
  const target = useStore(({ document }) => document.target);
  const functionId = useStore(({ document }) => document.selection.functionId);
  const wholeFile = useStore(({ document }) => document.views.target.scope === 'file');
  return useMemo(
    () => (source === undefined ? undefined : { source, release, target, functionId, wholeFile }),
    [source, release, target, functionId, wholeFile],
  );
}

export function useTargetReport(): { report: Answer<TargetReport>; verdicts: Answer<ReleaseVerdict[]> } {
  const question = useQuestion();
  const askReport = useMemo(
    () =>
      question &&
      (async () => {
        await targetWorker.clear(PATIENCE_MS);
        return targetWorker.call((remote) => remote.reportOnTarget(question));
      }),
    [question],
  );
  const report = useAnswer(askReport);
  const isNext = !report.pending;
  // It waits for the report, which is several times quicker; until then the old verdicts stay.
  const askVerdicts = useMemo(
    () =>
      question &&
      (() =>
        isNext ? targetWorker.call((remote) => remote.compareReleases(question)) : new Promise<never>(() => undefined)),
    [question, isNext],
  );
  return { report, verdicts: useAnswer(askVerdicts) };
}
