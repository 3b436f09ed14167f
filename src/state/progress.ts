// Long work in the run worker: how far it is, and whether the user stopped it.
import { create } from 'zustand';
import type { Progress } from '../engine/api';
import { onRunProgress } from '../workers/run-client';

/** By the name of the job: `run`, or that of a query. Apart from the store, since it changes several times a second. */
const useProgresses = create<Readonly<Record<string, Progress | undefined>>>(() => ({}));

onRunProgress((message) =>
  message ? useProgresses.setState({ [message.name]: message.progress }) : useProgresses.setState({}, true),
);

/** Undefined unless that job is under way and has taken a while. */
export const useProgress = (name: string): Progress | undefined => useProgresses((progresses) => progresses[name]);

const STOPPED_KEY = 'narrowcast:stopped';

function withTabStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(sessionStorage);
  } catch {
    // With storage blocked, a reload runs the program again.
    return undefined;
  }
}

export function rememberStop(isStopped: boolean): void {
  withTabStorage((storage) => (isStopped ? storage.setItem(STOPPED_KEY, 'yes') : storage.removeItem(STOPPED_KEY)));
}

let isFirstRun = true;

/** True at most once, for the first run of a page that was reloaded. */
export function wasStoppedBeforeReload(): boolean {
  if (!isFirstRun) return false;
  isFirstRun = false;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload' && withTabStorage((storage) => storage.getItem(STOPPED_KEY)) === 'yes';
}
