import type { Basis } from '../../state/basis';
import { useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { describeRunStatus } from '../shell/run-status';
import { plural } from '../ui/counts';

/** Every way in which a run's data is not what its document asks for. */
export function standInsOf({ report }: Run): string[] {
  const passedOver = [...new Set(report.inputProblems.map(({ name }) => name))];
  return passedOver.length === 0
    ? []
    : [
        `Stand-in inputs: ${plural(report.inputProblems.length, 'setting')} of ${passedOver.join(', ')} could not be used. The Inputs tab says why.`,
      ];
}

/** What any run was computed from. */
export function basisOfRun(run: Run): Basis {
  const { request, report } = run;
  const facts = [
    `@${report.functionName}`,
    request.release,
    ...(report.values.some(({ isInput }) => isInput) ? [`seed ${request.seed}`] : []),
    ...(report.readsScales ? [`scale reading ${request.scaleReading}`] : []),
  ];
  return { facts, standIns: standInsOf(run) };
}

/** The basis of the document's run, which is stale while the text is broken or a newer run takes long. */
export function useRunBasis(): Basis {
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.announcedStatus);
  if (!run) return {};
  const stale = `${describeRunStatus(status, run)}. These are the last good results, of @${run.report.functionName}.`;
  return { ...basisOfRun(run), stale: status.kind === 'current' ? undefined : stale };
}
