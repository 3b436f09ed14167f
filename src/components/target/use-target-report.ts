import type { Remote } from 'comlink';
import { useMemo } from 'react';
import type { ReleaseVerdict, TargetQuestion, TargetReport } from '../../engine/api';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import type { Answer } from '../../state/use-answer';
import type { TargetApi } from '../../workers/jobs/target';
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
  const asks = useMemo(() => {
    if (!question) return undefined;
    const whenClear =
      <Result>(ask: (remote: Remote<TargetApi>) => Promise<Result>) =>
      (): Promise<Result> =>
        targetWorker.clear(PATIENCE_MS).then(() => targetWorker.call(ask));
    return {
      report: whenClear((remote) => remote.reportOnTarget(question)),
      verdicts: whenClear((remote) => remote.compareReleases(question)),
    };
  }, [question]);
  // The report is several times quicker, so it goes first.
  return { report: useAnswer(asks?.report), verdicts: useAnswer(asks?.verdicts) };
}
