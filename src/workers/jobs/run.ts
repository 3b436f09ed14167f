// Runs functions and holds their values. Every run can be replayed from its request, should the worker be terminated.
import { Session, ValueStore, startContrast, startQuery } from '../../engine/api';
import type {
  ContrastArguments,
  ContrastName,
  QueryArguments,
  QueryName,
  RunReport,
  RunRequest,
  Sides,
  ValueSummary,
} from '../../engine/api';
import { readData } from './read-data';
import { Scheduler } from './scheduler';
import type { Ending } from './scheduler';

/** Shared by all runs, so that an edit computes only what depends on it. */
const store = new ValueStore();
const scheduler = new Scheduler((message) => self.postMessage(message));
const sessions = new Map<number, Promise<Ending<Session>>>();

function close(revision: number): void {
  void sessions.get(revision)?.then(
    (ending) => ending !== 'cancelled' && ending.result.close(),
    () => {},
  );
  sessions.delete(revision);
}

/** A question about a run that was cancelled, or is no longer held, counts as cancelled too, and is asked again. */
async function withSessions<Result>(
  revisions: readonly number[],
  ask: (...loaded: Session[]) => Promise<Ending<Result>>,
): Promise<Ending<Result>> {
  const endings = await Promise.all(revisions.map(async (revision) => sessions.get(revision) ?? 'cancelled'));
  const loaded = endings.flatMap((ending) => (ending === 'cancelled' ? [] : ending.result));
  return loaded.length < revisions.length ? 'cancelled' : ask(...loaded);
}

export interface TimedReport {
  readonly report: RunReport;
  readonly milliseconds: number;
}

/** A message is unpacked in one task of the page, which these many values keep to about 10 ms. */
const VALUES_A_MESSAGE = 1000;

const valuePage = (session: Session, page: number): ValueSummary[] =>
  session.report.values.slice(page * VALUES_A_MESSAGE, (page + 1) * VALUES_A_MESSAGE);

export const runApi = {
  /** The report holds the first page of values. */
  async load(
    revision: number,
    request: RunRequest,
    keep: readonly number[],
    blobs: ReadonlyMap<string, Blob>,
  ): Promise<Ending<TimedReport & { readonly pages: number }>> {
    for (const held of sessions.keys()) if (!keep.includes(held)) close(held);
    const start = performance.now();
    const loading = scheduler.run(
      'run',
      (onProgress) => Session.start(request, readData(blobs), store, onProgress),
      true,
    );
    sessions.set(revision, loading);
    const ending = await loading;
    if (ending === 'cancelled') return ending;
    const session = ending.result;
    const report = { ...session.report, values: valuePage(session, 0) };
    const pages = Math.ceil(session.report.values.length / VALUES_A_MESSAGE);
    return { result: { report, milliseconds: performance.now() - start, pages } };
  },

  cancel: (): void => scheduler.cancelAll(),

  values: (revision: number, page: number): Promise<Ending<ValueSummary[]>> =>
    withSessions([revision], (session) => Promise.resolve({ result: valuePage(session, page) })),

  query: (revision: number, name: QueryName, args: QueryArguments<QueryName>): Promise<Ending<unknown>> =>
    withSessions([revision], (session) => scheduler.run(name, () => startQuery(session, name, args))),

  contrast: (
    revisions: Sides<number>,
    name: ContrastName,
    args: ContrastArguments<ContrastName>,
  ): Promise<Ending<unknown>> =>
    withSessions([revisions.pinned, revisions.now], (pinned, now) =>
      scheduler.run(name, () => startContrast({ pinned, now }, name, args)),
    ),
};

export type RunApi = typeof runApi;
