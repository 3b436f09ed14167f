import type { RunReport } from '../../engine/api';
import type { AppState } from '../../state/store';

/** Why the run of the inspected text stopped, if it did. */
export function runFailure({ run, inspectedSource }: AppState): RunReport['failure'] {
  return run?.request.source === inspectedSource ? run.report.failure : undefined;
}
