// Questions about two runs at once: a pinned one and the present one.
import { SETTING_KEYS, SETTING_TITLES, describePlan } from '../../run';
import type { ArgumentSetting, Computed, Job, Session } from '../../run';
import { textReader, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import { extentOf, reducePlane } from '../heat-grid';
import type { HeatGrid, PlaneQuestion } from '../heat-grid';
import { errorReader, precisionOf } from '../precision';
import { changedLines } from './line-changes';
import type { MeasuredValue, PairElement, PairMaps, RunContrast, Sides, ValuePair } from './views';

const MOST_LINES_SHOWN = 50;

/** Now minus pinned, if both exist and have one shape. */
function differenceReader(pinned: Tensor | undefined, now: Tensor | undefined): Reader | undefined {
  if (!pinned || !now || pinned.shape.join() !== now.shape.join()) return undefined;
  return errorReader(now, pinned);
}

function describeInput(setting: ArgumentSetting | undefined): string {
  if (!setting) return 'automatic';
  const { source, shape, edits } = setting;
  const { kind, ...parameters } = source;
  const values =
    source.kind === 'data' ? [source.origin] : [kind, ...Object.entries(parameters).map((entry) => entry.join(' '))];
  const sizes = shape ? [shape.map((size) => size ?? '?').join('×')] : [];
  return [...values, ...sizes, ...(edits.length > 0 ? [`${edits.length} edited`] : [])].join(', ');
}

const hashesOfWeights = ({ request }: Session): string =>
  (request.weights ?? [])
    .map(({ name, sha256 }) => name + sha256)
    .sort()
    .join();

function weightsChange(...sessions: [pinned: Session, now: Session]): RunContrast['settings'][number] {
  const [was = '', is = ''] = sessions.map(
    ({ request }) => [...new Set(request.weights?.map(({ origin }) => origin))].join(', ') || 'none',
  );
  return { name: 'Weights', pinned: was, now: was === is ? 'other numbers' : is };
}

function planChange({ pinned, now }: Sides<Session>): RunContrast['settings'] {
  const [before, after] = [pinned.request.plan ?? null, now.request.plan ?? null];
  const [was, is] = [describePlan(before), describePlan(after)];
  if (was === is && (was === 'none' || JSON.stringify(before) === JSON.stringify(after))) return [];
  return [{ name: 'Plan', pinned: was, now: was === is ? 'other formats' : is }];
}

function changedSettings({ pinned, now }: Sides<Session>): RunContrast['settings'] {
  const setting = (name: string, read: (session: Session) => string): RunContrast['settings'] =>
    read(pinned) === read(now) ? [] : [{ name, pinned: read(pinned), now: read(now) }];
  const names = new Set([...pinned.argumentSettings, ...now.argumentSettings].map(({ name }) => name));
  const inputs = [...names].flatMap((name) => {
    const [before, after] = [pinned, now].map(({ argumentSettings }) =>
      argumentSettings.find((given) => given.name === name),
    );
    const [was, is] = [describeInput(before), describeInput(after)];
    const hasOtherData = before && after && JSON.stringify(before) !== JSON.stringify(after);
    if (was === is && !hasOtherData) return [];
    return { name: `Input ${name}`, pinned: was, now: was === is ? 'other numbers' : is };
  });
  return [
    ...SETTING_KEYS.flatMap((key) => setting(SETTING_TITLES[key], ({ request }) => String(request[key]))),
    ...setting('Function', ({ entry }) => (entry ? `@${entry.id}` : 'none')),
    ...inputs,
    ...planChange({ pinned, now }),
    ...(hashesOfWeights(pinned) === hashesOfWeights(now) ? [] : [weightsChange(pinned, now)]),
  ];
}

type Match = Sides<string | undefined> & { readonly result?: number };

/** Results by position, then the other values by name, then those that only the pinned run has. */
function matchValues({ pinned, now }: Sides<Session>): Match[] {
  const idsOf = (values: readonly { id: string }[]): string[] => values.map(({ id }) => id);
  const [before, after] = [idsOf(pinned.results), idsOf(now.results)];
  const [had, has] = [new Set(idsOf(pinned.values)), new Set(idsOf(now.values))];
  // A run that stopped has no results, but its values can still be matched by name.
  const bothReturned = [pinned, now].every(({ report }) => report.status === 'returned');
  const results = Array.from({ length: bothReturned ? Math.max(before.length, after.length) : 0 }, (_, result) => ({
    result,
    pinned: before[result],
    now: after[result],
  }));
  const isListed = (side: keyof Sides<unknown>, id: string): boolean => results.some((match) => match[side] === id);
  return [
    ...results,
    ...[...has].filter((id) => !isListed('now', id)).map((id) => ({ pinned: had.has(id) ? id : undefined, now: id })),
    ...[...had].filter((id) => !has.has(id) && !isListed('pinned', id)).map((id) => ({ pinned: id, now: undefined })),
  ];
}

const tensorOf = (session: Session, id: string | undefined): Tensor | undefined =>
  id === undefined ? undefined : session.value(id).tensor;

function measurer(session: Session): (id: string | undefined) => MeasuredValue | undefined {
  const summaries = new Map(session.report.values.map((value) => [value.id, value]));
  return (id) =>
    id === undefined
      ? undefined
      : {
          value: summaries.get(id)!,
          error: precisionOf(session).total(id),
        };
}

function countNonzero(count: number, read: Reader): number {
  let found = 0;
  for (let index = 0; index < count; index++) if (read(index) !== 0) found++;
  return found;
}

/** Pairs that cannot be subtracted are left out. */
function* countDifferences({ pinned, now }: Sides<Session>, matches: readonly Match[]): Job<Map<Match, number>> {
  const counts = new Map<Match, number>();
  const pending = new Map<Computed, Match[]>();
  for (const match of matches) {
    if (match.pinned === undefined || match.now === undefined) continue;
    const [before, after] = [pinned.value(match.pinned), now.value(match.now)];
    if (before.facts === after.facts) counts.set(match, 0);
    else pending.set(after, [...(pending.get(after) ?? []), match]);
  }
  for (const after of now.inOrder([...pending.keys()])) {
    for (const match of after ? pending.get(after)! : []) {
      const read = differenceReader(tensorOf(pinned, match.pinned), after!.tensor);
      if (read) counts.set(match, countNonzero(after!.tensor.codes.length, read));
    }
    yield;
  }
  return counts;
}

export function* wholeRuns(runs: Sides<Session>, _question: object): Job<RunContrast> {
  const { pinned, now } = runs;
  for (const session of [pinned, now]) yield* precisionOf(session).measureAll();
  const [measurePinned, measureNow] = [measurer(pinned), measurer(now)];
  const matches = matchValues(runs);
  const differing = yield* countDifferences(runs, matches);
  const pairs = matches.map((match): ValuePair => ({
    result: match.result,
    pinned: measurePinned(match.pinned),
    now: measureNow(match.now),
    differing: differing.get(match),
  }));
  const { status, failure } = pinned.report;
  return {
    settings: changedSettings(runs),
    lines: changedLines(pinned.request.source, now.request.source, MOST_LINES_SHOWN),
    pairs,
    pinnedFailure: status === 'returned' ? undefined : (failure?.message ?? 'its text has no function that can run'),
  };
}

export function pairMaps(runs: Sides<Session>, asked: Sides<PlaneQuestion | undefined>): PairMaps {
  const [pinned, now] = [tensorOf(runs.pinned, asked.pinned?.valueId), tensorOf(runs.now, asked.now?.valueId)];
  const gridOf = (tensor: Tensor | undefined, question: PlaneQuestion | undefined): HeatGrid | undefined =>
    tensor && question && reducePlane(question.plane, valueReader(tensor), tensor.undefinedElements?.marks);
  const [readPinned, readNow] = [pinned && valueReader(pinned), now && valueReader(now)];
  const [pinnedCount, nowCount] = [pinned?.codes.length ?? 0, now?.codes.length ?? 0];
  const read = differenceReader(pinned, now);
  return {
    pinned: gridOf(pinned, asked.pinned),
    now: gridOf(now, asked.now),
    extent: extentOf(pinnedCount + nowCount, (i) => (i < pinnedCount ? readPinned!(i) : readNow!(i - pinnedCount))),
    difference: read && { grid: reducePlane(asked.now!.plane, read), extent: extentOf(nowCount, read) },
  };
}

/** `element` is a flat index into the present value, so a pinned value of another shape has no such element. */
export function pairElement(runs: Sides<Session>, asked: Sides<string | undefined> & { element: number }): PairElement {
  const [pinned, now] = [tensorOf(runs.pinned, asked.pinned), tensorOf(runs.now, asked.now)];
  const read = differenceReader(pinned, now);
  return {
    pinned: read && textReader(pinned!)(asked.element),
    now: now && textReader(now)(asked.element),
    difference: read?.(asked.element),
  };
}
