import type { Problem, RunReport } from '../../engine/api';
import type { AppState } from '../../state/store';

/** Why the run of the inspected text stopped, if it did. */
export function runFailure({ run, inspectedSource }: AppState): RunReport['failure'] {
  return run?.request.source === inspectedSource ? run.report.failure : undefined;
}

/** A run may stop at a result type that the verifier does not check, and that has a quick fix too. */
export const asProblems = (failure: RunReport['failure']): Problem[] =>
  failure ? [{ ...failure, stage: 'run', notes: [], remedies: [], expected: false, beyondUpstream: false }] : [];

const NO_EXPECTATIONS: RunReport['expectations'] = [];

/** Those that the run of the inspected text reached. */
export const runExpectations = ({ run, inspectedSource }: AppState): RunReport['expectations'] =>
  run?.request.source === inspectedSource && run.report.expectations.length > 0
    ? run.report.expectations
    : NO_EXPECTATIONS;

export const countUnmet = (state: AppState): number =>
  runExpectations(state).filter(({ verdict }) => verdict === 'unmet').length;
