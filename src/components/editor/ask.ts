import type { Remote } from 'comlink';
import type { Program } from '../../engine/api';
import { programOf } from '../../state/pipeline';
import { useStore } from '../../state/store';
import { checkWorker } from '../../workers/check-client';
import type { CheckApi } from '../../workers/jobs/check';
import { Cancelled } from '../../workers/restartable';

/** A restarted worker only means that the text has moved on. */
export function unlessCancelled(error: unknown): undefined {
  if (error instanceof Cancelled) return undefined;
  throw error;
}

/** Asks about the present text. */
export function askAboutText<Result>(
  ask: (remote: Remote<CheckApi>, program: Program) => Promise<Result>,
  worker = checkWorker,
): Promise<Result | undefined> {
  const program = programOf(useStore.getState().document);
  return worker.call((remote) => ask(remote, program)).catch(unlessCancelled);
}
