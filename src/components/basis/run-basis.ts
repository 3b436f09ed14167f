import type { ArgumentSetting, RunReport, RunRequest, RunSettings, ValueSummary } from '../../engine/api';
import {
  DEFAULT_RUN_SETTINGS,
  describePlan,
  describeStandIns,
  formatsIn,
  listSome,
  runSettingsOf,
  standInsAmong,
} from '../../engine/api/constants';
import { sumCaveats } from '../../engine/formats';
import type { Basis } from '../../state/basis';
import { useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { describeDistribution } from '../charts/figures';
import { describeRunStatus } from '../shell/run-status';
import { plural } from '../ui/counts';

/** The arguments whose own values are missing or do not fit, and are generated instead. */
const replacedIn = (report: RunReport | undefined): string[] =>
  report?.inputProblems.filter(({ part }) => part === 'data').map(({ name }) => name) ?? [];

export const describeHoles = ({ holes }: RunReport): string =>
  `Holes: the run went without ${listSome(holes)}. Values marked stand-in rest on inputs in their place.`;

export const describeDependence = ({ name, hole, dependsOn }: ValueSummary): string =>
  hole === undefined
    ? `${name} rests on what stands in for holes: ${listSome(dependsOn)}.`
    : `${name} is an input that stands in for the result of ${hole}.`;

/** Every way in which a run's data is not what its document asks for. */
export function standInsOf({ request, report }: Run): string[] {
  const replaced = replacedIn(report);
  const altered = [...new Set(report.inputProblems.map(({ name }) => name))].filter((name) => !replaced.includes(name));
  const generated = standInsAmong(report.constants);
  return [
    replaced.length > 0 &&
      `Stand-in inputs: the values of ${replaced.join(', ')} are generated, because those given are missing or do not fit.`,
    altered.length > 0 && `Stand-in inputs: a shape or an edit of ${altered.join(', ')} does not fit, and is left out.`,
    report.holes.length > 0 && describeHoles(report),
    ...report.caveats,
    ...report.planProblems.map(({ kind, message }) => kind !== 'note' && `Part of the plan is left out: ${message}.`),
    generated.length > 0 && `Stand-in weights: ${describeStandIns(generated, request.seed)}.`,
  ].filter((sentence) => sentence !== false);
}

const MOST_ARGUMENTS_NAMED = 6;

function describeSource(source: ArgumentSetting['source']): string {
  if (source.kind === 'data') return source.origin;
  if (source.kind === 'automatic') return 'generated';
  return source.kind === 'every-code' ? 'every code' : describeDistribution(source);
}

function describeArgument({ name, source, edits }: ArgumentSetting, isReplaced: boolean): string {
  const edited = edits.length > 0 ? `, with ${plural(edits.length, 'edit')}` : '';
  return `${name}: ${isReplaced ? 'generated in place of ' : ''}${describeSource(source)}${edited}`;
}

/** Where a run's arguments came from. Without its report, only those that have settings are known. */
export function factsOfInputs(request: RunRequest, report?: RunReport): string[] {
  const functionId = report?.functionId ?? request.functionId;
  const names = report?.values.filter(({ isInput }) => isInput).map(({ name }) => name);
  const set = (request.inputs?.arguments ?? []).filter(
    (setting) => setting.functionId === functionId && (names?.includes(setting.name) ?? true),
  );
  const hasUnset = names !== undefined && set.length < names.length;
  const replaced = replacedIn(report);
  const isSeeded = !names || hasUnset || replaced.length > 0 || set.some(({ source }) => source.kind !== 'data');
  return [
    ...set.slice(0, MOST_ARGUMENTS_NAMED).map((setting) => describeArgument(setting, replaced.includes(setting.name))),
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
    report?.isUpgraded === true && 'as upgraded from an older spelling',
    ...factsOfInputs(request, report),
    formatsIn(request.plan).length > 0 && `plan: ${describePlan(request.plan)}`,
    (report?.readsScales ?? true) && `scale reading ${scaleReading}`,
    ...Object.entries(others).map(
      ([key, value]) => value !== DEFAULT_RUN_SETTINGS[key as keyof RunSettings] && [key, value].join(' '),
    ),
  ].filter((fact) => fact !== false);
}

export const basisOfRun = (run: Run): Basis => ({
  facts: factsOfRun(run.request, run.report),
  standIns: [...standInsOf(run), ...sumCaveats(run.report.sums)],
});

/** Narrows a run's basis to one value, which holes concern only if it rests on them. */
export function basisOfValue(basis: Basis, { report }: Run, value: ValueSummary): Basis {
  const others = basis.standIns?.filter((sentence) => sentence !== describeHoles(report)) ?? [];
  return { ...basis, standIns: value.dependsOn.length > 0 ? [...others, describeDependence(value)] : others };
}

/** The basis of the document's run, which is stale while the text is broken or a newer run takes long. */
export function useRunBasis(): Basis {
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.announcedStatus);
  if (!run) return {};
  const stale = `${describeRunStatus(status, run)}. These are the last good results, of @${run.report.functionName}.`;
  return { ...basisOfRun(run), stale: status.kind === 'current' ? undefined : stale };
}
