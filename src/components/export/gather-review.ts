import type { ValueSummary } from '../../engine/api';
import { linkFor } from '../../state/address';
import { caveatsOf } from '../../state/basis';
import { diffQuestionOf, diffReportOf } from '../../state/diff';
import { programOf } from '../../state/pipeline';
import { announce, useStore } from '../../state/store';
import type { AppState, Run } from '../../state/store';
import { checkWorker } from '../../workers/check-client';
import { askRun } from '../../workers/run-client';
import { basisOfRun, factsOfInputs } from '../basis/run-basis';
import { diffWork } from '../diff/work';
import { describeLeniency, describeRunStatus, isRefused } from '../shell/run-status';
import type { ResultRow, Review } from './review-markdown';

const [MOST_VALUES, MOST_INPUTS] = [16, 8];

/** A browser lets a page write to the clipboard only for a few seconds after the click. */
const PATIENCE_MS = 2000;

/** The store once the run has ended, or as it stands if that takes too long. */
function settledState(): Promise<AppState> {
  return new Promise((resolve) => {
    const settle = (): void => {
      unsubscribe();
      clearTimeout(timer);
      resolve(useStore.getState());
    };
    const timer = setTimeout(settle, useStore.getState().runStatus.kind === 'running' ? PATIENCE_MS : 0);
    const unsubscribe = useStore.subscribe(({ runStatus }) => runStatus.kind !== 'running' && settle());
  });
}

async function rowsOf({ request, report }: Run, isListed: (value: ValueSummary) => boolean): Promise<ResultRow[]> {
  const notes = await askRun(request, 'readingNotes', null);
  return Promise.all(
    report.values.filter(isListed).map(async ({ id, name, type, undefinedReasons, dependsOn }) => ({
      name,
      type,
      undefinedReasons,
      dependsOn,
      readingNote: notes === 'untried' ? undefined : notes.get(id),
      ...(await askRun(request, 'preview', { valueId: id, length: MOST_VALUES, isShort: true })),
    })),
  );
}

export async function gatherReview(): Promise<Review> {
  const { document, run: last, runStatus } = await settledState();
  const inspection = await checkWorker.call((remote) => remote.inspect(programOf(document)));
  // The last good results of an older text are no results of this one.
  const run = runStatus.kind === 'current' ? last : undefined;
  const lack =
    runStatus.kind === 'running' ? 'The run had not ended' : describeRunStatus(runStatus, undefined).split(';')[0];
  if (runStatus.kind === 'running')
    announce('The run has not ended, so the Markdown holds the verdict and no results.');
  const firstInputs = run?.report.values.filter(({ isInput }) => isInput).slice(0, MOST_INPUTS) ?? [];
  const diff =
    document.panel === 'diff' ? diffReportOf(diffWork.stateOf(diffQuestionOf(document))?.events ?? []) : undefined;
  return {
    diff: diff?.mode && diff,
    document,
    inspection,
    link: await linkFor(document),
    run: {
      functionName: run?.report.functionName,
      failure: run?.report.failure?.message,
      inputs: run ? factsOfInputs(run.request, run.report) : [],
      expectations: run?.report.expectations,
      printed: run?.report.printed,
      readsScales: run?.report.readsScales ?? false,
      caveats: run
        ? [...(isRefused(run, inspection) ? [`${describeLeniency(run)}.`] : []), ...caveatsOf(basisOfRun(run))]
        : [`No results. ${lack}.`],
      rows: run ? await rowsOf(run, ({ returned, printed }) => returned || printed) : [],
      inputRows: run ? await rowsOf(run, (value) => firstInputs.includes(value)) : [],
    },
  };
}
