import type { ArgumentSetting, RunReport, RunRequest, RunSettings } from '../../engine/api';
import { DEFAULT_RUN_SETTINGS, describeStandIns, runSettingsOf, standInsAmong } from '../../engine/api/constants';
import type { Basis } from '../../state/basis';
import { useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { describeDistribution } from '../charts/figures';
import { describeRunStatus } from '../shell/run-status';
import { plural } from '../ui/counts';

/** Every way in which a run's data is not what its document asks for. */
export function standInsOf({ request, report }: Run): string[] {
  const passedOver = [...new Set(report.inputProblems.map(({ name }) => name))];
  const generated = standInsAmong(report.constants);
  return [
    passedOver.length > 0 &&
      `Stand-in inputs: ${plural(report.inputProblems.length, 'setting')} of ${passedOver.join(', ')} could not be used. The Inputs tab says why.`,
    generated.length > 0 && `Stand-in weights: ${describeStandIns(generated, request.seed)}.`,
  ].filter((sentence) => sentence !== false);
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

/** Where a run's arguments came from. Without its report, only those that have settings are known. */
export function factsOfInputs(request: RunRequest, report?: RunReport): string[] {
  const functionId = report?.functionId ?? request.functionId;
  const names = report?.values.filter(({ isInput }) => isInput).map(({ name }) => name);
  const set = (request.inputs?.arguments ?? []).filter(
    (setting) => setting.functionId === functionId && (names?.includes(setting.name) ?? true),
  );
  const hasUnset = names !== undefined && set.length < names.length;
  const isSeeded = !names || hasUnset || set.some(({ source }) => source.kind !== 'data');
  return [
    ...set.slice(0, MOST_ARGUMENTS_NAMED).map(describeArgument),
    set.length > MOST_ARGUMENTS_NAMED && `${set.length - MOST_ARGUMENTS_NAMED} more with settings`,
    hasUnset && (set.length > 0 ? 'other inputs generated' : 'generated inputs'),
    isSeeded && `seed ${request.seed}`,
  ].filter((fact) => fact !== false);
}

/** A run's function, data and settings. Its report, if at hand, tells which of them play no part. */
export function factsOfRun(request: RunRequest, report?: RunReport): string[] {
  const { release, seed: _seed, scaleReading, ...others } = runSettingsOf(request);
  return [
    `@${report?.functionName ?? request.functionId}`,
    release,
    ...factsOfInputs(request, report),
    (report?.readsScales ?? true) && `scale reading ${scaleReading}`,
    ...Object.entries(others).map(
      ([key, value]) => value !== DEFAULT_RUN_SETTINGS[key as keyof RunSettings] && [key, value].join(' '),
    ),
  ].filter((fact) => fact !== false);
}

export const basisOfRun = (run: Run): Basis => ({
  facts: factsOfRun(run.request, run.report),
  standIns: standInsOf(run),
});

/** The basis of the document's run, which is stale while the text is broken or a newer run takes long. */
export function useRunBasis(): Basis {
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.announcedStatus);
  if (!run) return {};
  const stale = `${describeRunStatus(status, run)}. These are the last good results, of @${run.report.functionName}.`;
  return { ...basisOfRun(run), stale: status.kind === 'current' ? undefined : stale };
}
