// Keeps the diagnostics and the run in step with the document.
import { shallow } from 'zustand/shallow';
import type { Program, RunRequest } from '../engine/api';
import { CHECK_PATIENCE_MS, checkWorker } from '../workers/check-client';
import { Cancelled, onWorkerDeath } from '../workers/restartable';
import { cancelRuns, releaseRun, startRun } from '../workers/run-client';
import type { Document } from './document';
import { rememberStop, wasStoppedBeforeReload } from './progress';
import { runRequestOf } from './request';
import { notify, useStore } from './store';

export const programOf = ({ source, release, target }: Document): Program => ({ source, release, target });

/**
 * Calls `work` for each new request that the document gives. `isLatest` turns false once there is a newer one.
 * Gives a way to do the latest again.
 */
function follow<Request extends object>(
  requestOf: (document: Document) => Request,
  work: (request: Request, isLatest: () => boolean) => Promise<void>,
  onError: (message: string) => void,
): () => void {
  let latest: Request | undefined;
  let start = (): void => {};
  useStore.subscribe(({ document, opened }, before) => {
    if (opened === 0 || document === before.document) return;
    const request = requestOf(document);
    const isEdit = opened === before.opened;
    if (isEdit && shallow(request, latest)) return;
    latest = request;
    const isLatest = (): boolean => latest === request;
    start = (): void => {
      if (!isLatest()) return;
      work(request, isLatest).catch((error: unknown) => {
        if (isLatest() && !(error instanceof Cancelled)) onError((error as Error).message);
      });
    };
    // No debounce: `work` waits for its worker, so quick edits already share a turn. Starting before the next frame
    // lets the worker compute while the editor draws the key.
    queueMicrotask(start);
  });
  return () => start();
}

async function checkProgram(program: Program, isLatest: () => boolean): Promise<void> {
  await checkWorker.clear(CHECK_PATIENCE_MS);
  if (!isLatest()) return;
  const inspection = await checkWorker.call((remote) => remote.inspect(program));
  if (!isLatest()) return;
  const isRefused = inspection.problems.some(({ expected }) => !expected);
  useStore.setState({ inspection, inspectedSource: program.source, verdicts: undefined });
  if (useStore.getState().releases.length === 0) {
    useStore.setState({ releases: await checkWorker.call((remote) => remote.describeReleases()) });
  }
  const verdicts = isRefused && (await checkWorker.call((remote) => remote.verdicts(program)));
  if (verdicts && isLatest()) useStore.setState({ verdicts });
}

async function runProgram(request: RunRequest, isLatest: () => boolean): Promise<void> {
  if (wasStoppedBeforeReload()) return useStore.setState({ runStatus: { kind: 'stopped-by-user' } });
  rememberStop(false);
  useStore.setState({ runStatus: { kind: 'running' } });
  await cancelRuns();
  if (!isLatest() || useStore.getState().runStatus.kind === 'stopped-by-user') return;
  const { report, milliseconds } = await startRun(request);
  const gaveValues = report.status === 'returned' || report.status === 'stopped';
  const dropped = gaveValues && isLatest() ? useStore.getState().run?.request : request;
  if (dropped) releaseRun(dropped);
  if (!isLatest()) return;
  rememberStop(false);
  if (gaveValues) useStore.setState({ run: { request, report, milliseconds }, runStatus: { kind: 'current' } });
  else if (report.functionName === undefined) useStore.setState({ runStatus: { kind: 'no-function' } });
  else useStore.setState({ runStatus: { kind: 'unsound', functionName: report.functionName } });
}

const reportRunFailure = (message: string): void => useStore.setState({ runStatus: { kind: 'failed', message } });

/** Most runs end sooner than this, and announcing them would only flicker. */
const ANNOUNCE_RUN_AFTER_MS = 300;

function announceRuns(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const catchUp = (): void => useStore.setState(({ runStatus }) => ({ announcedStatus: runStatus }));
  useStore.subscribe(({ runStatus }, { runStatus: before }) => {
    if (runStatus === before || (runStatus.kind === 'running' && before.kind === 'running')) return;
    clearTimeout(timer);
    if (runStatus.kind === 'running') timer = setTimeout(catchUp, ANNOUNCE_RUN_AFTER_MS);
    else catchUp();
  });
}

let restart: (() => void) | undefined;

export function startPipeline(): void {
  announceRuns();
  onWorkerDeath(({ message }) =>
    notify(`Work in the background was lost: ${message}. It is restarted, and your text is safe.`),
  );
  follow(programOf, checkProgram, (message) =>
    notify(`The text could not be checked: ${message}. Your text is safe; the next edit tries again.`),
  );
  restart = follow(runRequestOf, runProgram, reportRunFailure);
}

export function stopRun(): void {
  void cancelRuns();
  rememberStop(true);
  useStore.setState({ runStatus: { kind: 'stopped-by-user' } });
}

export const runAgain = (): void => restart?.();
