import type { ArgumentSetting, RunSettings } from '../../engine/api';
import { DEFAULT_RUN_SETTINGS, runSettingsOf } from '../../engine/api/constants';
import type { Basis } from '../../state/basis';
import { useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { describeDistribution } from '../charts/figures';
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

const MOST_ARGUMENTS_NAMED = 6;

function describeArgument({ name, source, edits }: ArgumentSetting): string {
  const values =
    source.kind === 'data'
      ? source.origin
      : 'spread' in source
        ? describeDistribution(source)
        : source.kind === 'every-code'
          ? 'every code'
          : 'generated';
  return `${name}: ${values}${edits.length > 0 ? `, with ${plural(edits.length, 'edited element')}` : ''}`;
}

/** The arguments that have settings, and then that the rest are generated. */
function inputsOf({ request, report }: Run): string[] {
  const names = new Set(report.values.filter(({ isInput }) => isInput).map(({ name }) => name));
  const set = (request.inputs?.arguments ?? []).filter(
    ({ functionId, name }) => functionId === report.functionId && names.has(name),
  );
  const isSeeded = set.length < names.size || set.some(({ source }) => source.kind !== 'data');
  return [
    ...set.slice(0, MOST_ARGUMENTS_NAMED).map(describeArgument),
    ...(set.length > MOST_ARGUMENTS_NAMED ? [`${set.length - MOST_ARGUMENTS_NAMED} more with settings`] : []),
    ...(set.length < names.size ? [set.length > 0 ? 'other inputs generated' : 'generated inputs'] : []),
    ...(isSeeded ? [`seed ${request.seed}`] : []),
  ];
}

/** What any run was computed from. */
export function basisOfRun(run: Run): Basis {
  const { request, report } = run;
  const { release, seed: _seed, scaleReading, ...others } = runSettingsOf(request);
  const changed = Object.entries(others).filter(
    ([key, value]) => value !== DEFAULT_RUN_SETTINGS[key as keyof RunSettings],
  );
  const facts = [
    `@${report.functionName}`,
    release,
    ...inputsOf(run),
    ...(report.readsScales ? [`scale reading ${scaleReading}`] : []),
    ...changed.map((setting) => setting.join(' ')),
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
