import type { Inspection, RunReport } from '../../engine/api';
import type { Run, RunStatus } from '../../state/store';
import { plural, printCount } from '../ui/counts';

/** Whether the results are those of the present text, or soon will be. */
export const isFollowing = ({ kind }: RunStatus): boolean => kind === 'current' || kind === 'running';

/** A run reads the spellings of every release, so it can succeed where the chosen release's check does not. */
export const isRefused = ({ report }: Run, { functions }: Inspection): boolean =>
  !functions.some(({ id, sound }) => id === report.functionId && sound);

export const describeLeniency = ({ request, report }: Run): string =>
  report.isUpgraded
    ? `It ran as upgraded from an older spelling, which ${request.release} cannot read`
    : `Narrowcast runs every release's syntax, though ${request.release} cannot read this`;

export function describeExpectations(expectations: RunReport['expectations']): string {
  const count = (wanted: string): number => expectations.filter(({ verdict }) => verdict === wanted).length;
  const [unmet, unjudged, all] = [count('unmet'), count('not-judged'), plural(expectations.length, 'expectation')];
  if (unmet + unjudged === 0) return `${all} met`;
  const rest = unjudged > 0 ? `, ${unjudged} not judged` : '';
  return `${unmet > 0 ? `${unmet} of ${all} not met` : `${count('met')} of ${all} met`}${rest}`;
}

/** A sentence without its full stop. */
export function describeRunStatus(status: RunStatus, run: Run | undefined): string {
  switch (status.kind) {
    case 'running':
      return 'Running';
    case 'stopped-by-user':
      return 'You stopped the run; the next edit starts it again';
    case 'no-function':
      return 'There is no func.func to run';
    case 'unsound':
      return `@${status.functionName} has an error, so it does not run`;
    case 'failed':
      return `The run failed: ${status.message}; the next edit tries again`;
    case 'current': {
      if (!run) return '';
      const { functionName, failure, inputProblems, expectations } = run.report;
      if (failure) return `@${functionName} stopped at line ${failure.range.start.line}: ${failure.message}`;
      const ran = `Ran @${functionName} in ${printCount(Math.max(1, Math.round(run.milliseconds)))} ms`;
      const unused = `, without ${plural(inputProblems.length, 'input setting')} that could not be used`;
      const checked = `: ${describeExpectations(expectations)}`;
      return ran + (inputProblems.length > 0 ? unused : '') + (expectations.length > 0 ? checked : '');
    }
  }
}
