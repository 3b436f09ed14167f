import type { Document } from '../../state/document';
import { linkTo } from '../../state/navigation';
import { programOf, runRequestOf } from '../../state/pipeline';
import { useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { isSame } from '../../state/same';
import { checkWorker } from '../../workers/check-client';
import { askRun } from '../../workers/run-client';
import type { ResultRow, Review } from './review-markdown';

const MOST_VALUES = 16;

/** The run of this very document, once it has ended. The last good results of an older text are not that. */
function finishedRun(document: Document): Promise<Run | undefined> {
  return new Promise((resolve) => {
    const settle = (): void => {
      const { run, runStatus } = useStore.getState();
      if (runStatus.kind === 'running') return;
      unsubscribe();
      resolve(runStatus.kind === 'current' && isSame(run?.request, runRequestOf(document)) ? run : undefined);
    };
    const unsubscribe = useStore.subscribe(settle);
    settle();
  });
}

function rowsOf({ request, report }: Run): Promise<ResultRow[]> {
  return Promise.all(
    report.values
      .filter(({ returned }) => returned)
      .map(async ({ id, name, type, undefinedReasons }) => ({
        name,
        type,
        undefinedReasons,
        ...(await askRun(request, 'preview', { valueId: id, length: MOST_VALUES })),
      })),
  );
}

export async function gatherReview(): Promise<Review> {
  const { document } = useStore.getState();
  const inspection = await checkWorker.call((remote) => remote.inspect(programOf(document)));
  const run = await finishedRun(document);
  return {
    document,
    inspection,
    link: await linkTo(document),
    run: {
      functionName: run?.report.functionName,
      failure: run?.report.failure?.message,
      hasArguments: run?.report.values.some(({ isInput }) => isInput) ?? false,
      rows: run ? await rowsOf(run) : [],
    },
  };
}
