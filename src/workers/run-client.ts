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
import { Cancelled, RestartableWorker } from './restartable';
import type { RunApi, TimedReport } from './jobs/run';
import { spawnEngine } from './spawn-engine';

/** The document's run, a demonstration, a pinned run, and one more while the text is broken. */
const RUNS_HELD = 4;

interface HeldRun {
  readonly revision: number;
  readonly loaded: Promise<ReturnType<RunApi['load']>>;
}

/** The runs that the worker holds, least recently used first. */
const held = new Map<RunRequest, HeldRun>();
let revisions = 0;
let loading: Promise<unknown> | undefined;

export const runWorker = new RestartableWorker<RunApi>(
  () => spawnEngine('run'),
  () => held.clear(),
);

function hold(request: RunRequest): HeldRun {
  let entry = held.get(request);
  held.delete(request);
  if (!entry) {
    for (const oldest of [...held.keys()].slice(0, 1 - RUNS_HELD)) held.delete(oldest);
    const keep = [...held.values()].map(({ revision }) => revision);
    const revision = ++revisions;
    const blobs = blobsOf(dataIn(request));
    entry = { revision, loaded: runWorker.call((remote) => remote.load(revision, request, keep, blobs)) };
    const settled: Promise<unknown> = Promise.allSettled([entry.loaded]).then(() => {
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
  const later = Array.from({ length: pages - 1 }, (_, i) => runWorker.call((remote) => remote.values(revision, i + 1)));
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
  const [, answer] = await Promise.all([loaded, runWorker.call((remote) => remote.query(revision, name, args))]);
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
  const asked = runWorker.call((remote) => remote.contrast(pinned.revision, now.revision, name, args));
  const [answer] = await Promise.all([asked, now.loaded, pinned.loaded]);
  return answer as ContrastResult<Name>;
}
