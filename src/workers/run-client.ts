import type { Remote } from 'comlink';
import type {
  ContrastArguments,
  ContrastName,
  ContrastResult,
  QueryArguments,
  QueryName,
  QueryResult,
  RunRequest,
  Sides,
} from '../engine/api';
import { blobsOf, dataIn } from './data-by-hash';
import type { RunApi, TimedReport } from './jobs/run';
import type { Ending, ProgressMessage } from './jobs/scheduler';
import { Cancelled, RestartableWorker } from './restartable';
import { spawnEngine } from './spawn-engine';

/** The document's run, a demonstration, a pinned run, and one more while the text is broken. */
const RUNS_HELD = 4;

interface HeldRun {
  readonly revision: number;
  readonly loaded: Promise<TimedReport & { readonly pages: number }>;
}

/** The runs that the worker holds, least recently used first. */
const held = new Map<RunRequest, HeldRun>();
let revisions = 0;
let loading: Promise<unknown> | undefined;

/** The longest run since the worker started, which is what terminating it would cost. */
let costliestMs = 0;
let hearProgress: ((message: ProgressMessage | undefined) => void) | undefined;

/** Hears how far each long job is, and `undefined` when all have ended with their worker. */
export function onRunProgress(listener: typeof hearProgress): void {
  hearProgress = listener;
}

function spawn(): Worker {
  const worker = spawnEngine('run');
  worker.addEventListener('message', ({ data }: MessageEvent<ProgressMessage | object>) => {
    if (!('progress' in data)) return;
    costliestMs = Math.max(costliestMs, data.progress?.share ? data.progress.milliseconds : 0);
    hearProgress?.(data);
  });
  return worker;
}

const runWorker = new RestartableWorker<RunApi>(spawn, () => {
  held.clear();
  costliestMs = 0;
  hearProgress?.(undefined);
});

async function call<Result>(ask: (remote: Remote<RunApi>) => Promise<Ending<Result>>): Promise<Result> {
  const ending = await runWorker.call(ask);
  if (ending === 'cancelled') throw new Cancelled();
  return ending.result;
}

/** How long one step may hold up what comes next, before the worker is terminated and its values are lost. */
const PATIENCE_MS = { least: 400, most: 3000 };

/** Stops the work under way at the end of its present step. */
export async function cancelRuns(): Promise<void> {
  if (runWorker.isIdle) return;
  runWorker.call((remote) => remote.cancel()).catch(() => {});
  await runWorker.clear(Math.min(Math.max(costliestMs, PATIENCE_MS.least), PATIENCE_MS.most));
  // A run that was cancelled must be forgotten before it can be asked for again.
  await loading;
}

function hold(request: RunRequest): HeldRun {
  let entry = held.get(request);
  held.delete(request);
  if (!entry) {
    for (const oldest of [...held.keys()].slice(0, 1 - RUNS_HELD)) held.delete(oldest);
    const keep = [...held.values()].map(({ revision }) => revision);
    const revision = ++revisions;
    const blobs = blobsOf(dataIn(request));
    entry = { revision, loaded: call((remote) => remote.load(revision, request, keep, blobs)) };
    const settled: Promise<unknown> = Promise.allSettled([entry.loaded]).then(([{ status }]) => {
      if (status === 'rejected' && held.get(request)?.revision === revision) held.delete(request);
      if (loading === settled) loading = undefined;
    });
    loading = settled;
  }
  held.set(request, entry);
  return entry;
}

/** A request is known by its identity, so pass the same object to ask about the same run. */
export async function startRun(request: RunRequest): Promise<TimedReport> {
  const { revision, loaded } = hold(request);
  const { report, milliseconds, pages } = await loaded;
  const later = Array.from({ length: pages - 1 }, (_, i) => call((remote) => remote.values(revision, i + 1)));
  return { report: { ...report, values: report.values.concat(...(await Promise.all(later))) }, milliseconds };
}

/** Lets the worker free a run that nothing will ask about again. */
export function releaseRun(request: RunRequest): void {
  held.delete(request);
}

/** The run under way may replace this one, whose replay would then hold up every answer. If not, it is asked again. */
const mustWait = (request: RunRequest): boolean => loading !== undefined && !held.has(request);

async function askAgainLater(): Promise<never> {
  await loading;
  throw new Cancelled();
}

/** Asks about a run, replaying it first if the worker no longer holds it. */
export async function askRun<Name extends QueryName>(
  request: RunRequest,
  name: Name,
  args: QueryArguments<Name>,
): Promise<QueryResult<Name>> {
  if (mustWait(request)) return askAgainLater();
  const { revision, loaded } = hold(request);
  const [, answer] = await Promise.all([loaded, call((remote) => remote.query(revision, name, args))]);
  return answer as QueryResult<Name>;
}

/** Asks about a pinned run beside the present one. */
export async function askRuns<Name extends ContrastName>(
  runs: Sides<RunRequest>,
  name: Name,
  args: ContrastArguments<Name>,
): Promise<ContrastResult<Name>> {
  if (mustWait(runs.now) || mustWait(runs.pinned)) return askAgainLater();
  const [now, pinned] = [hold(runs.now), hold(runs.pinned)];
  const asked = call((remote) => remote.contrast({ pinned: pinned.revision, now: now.revision }, name, args));
  const [answer] = await Promise.all([asked, now.loaded, pinned.loaded]);
  return answer as ContrastResult<Name>;
}
