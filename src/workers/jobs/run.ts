// Runs functions and holds their tensors. It may be terminated at any time: every run can be replayed from its request.
import { Session, contrast, query } from '../../engine/api';
import type {
  ContrastArguments,
  ContrastName,
  QueryArguments,
  QueryName,
  RunReport,
  RunRequest,
  ValueSummary,
} from '../../engine/api';
import { readData } from './read-data';

const sessions = new Map<number, Session>();

function sessionAt(revision: number): Session {
  const session = sessions.get(revision);
  if (!session) throw new Error('the run is no longer held');
  return session;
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
  load(
    revision: number,
    request: RunRequest,
    keep: readonly number[],
    blobs: ReadonlyMap<string, Blob>,
  ): TimedReport & { readonly pages: number } {
    for (const held of sessions.keys()) if (!keep.includes(held)) sessions.delete(held);
    const start = performance.now();
    const session = new Session(request, readData(blobs));
    sessions.set(revision, session);
    return {
      report: { ...session.report, values: valuePage(session, 0) },
      milliseconds: performance.now() - start,
      pages: Math.ceil(session.report.values.length / VALUES_A_MESSAGE),
    };
  },

  values: (revision: number, page: number): ValueSummary[] => valuePage(sessionAt(revision), page),

  query(revision: number, name: QueryName, args: QueryArguments<QueryName>): unknown {
    return query(sessionAt(revision), name, args);
  },

  contrast(pinned: number, now: number, name: ContrastName, args: ContrastArguments<ContrastName>): unknown {
    return contrast({ pinned: sessionAt(pinned), now: sessionAt(now) }, name, args);
  },
};

export type RunApi = typeof runApi;
