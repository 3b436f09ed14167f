// Runs functions and holds their tensors. It may be terminated at any time: every run can be replayed from its request.
import { Session, contrast, query } from '../../engine/api';
import type {
  ContrastArguments,
  ContrastName,
  QueryArguments,
  QueryName,
  RunReport,
  RunRequest,
} from '../../engine/api';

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

export const runApi = {
  load(revision: number, request: RunRequest, keep: readonly number[]): TimedReport {
    for (const held of sessions.keys()) if (!keep.includes(held)) sessions.delete(held);
    const start = performance.now();
    const session = new Session(request);
    sessions.set(revision, session);
    return { report: session.report, milliseconds: performance.now() - start };
  },

  query(revision: number, name: QueryName, args: QueryArguments<QueryName>): unknown {
    return query(sessionAt(revision), name, args);
  },

  contrast(pinned: number, now: number, name: ContrastName, args: ContrastArguments<ContrastName>): unknown {
    return contrast({ pinned: sessionAt(pinned), now: sessionAt(now) }, name, args);
  },
};

export type RunApi = typeof runApi;
