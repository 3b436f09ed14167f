// Diff's question, and its answer so far.
import type { DiffEvent, DiffOutline, DiffQuestion, DiffVerdict } from '../engine/api';
import { runSettingsOf } from '../engine/api/constants';
import type { Scene } from './document';

export function diffQuestionOf(scene: Scene): DiffQuestion {
  const { source, inputs, weights, pinned, selection, views } = scene;
  const { setting, pair: _pair, kind: _kind, showsWhy: _showsWhy, ...rest } = views.diff;
  const { mode, held } = rest;
  // What plays no part is left out, so that moving the cursor or loading a counterexample does not start again.
  const functionId = mode === 'functions' || mode === 'pieces' ? null : selection.functionId;
  const used = inputs.arguments.filter(({ name, shape }) => shape !== null || held.includes(name));
  return {
    ...rest,
    request: { ...runSettingsOf(scene), source, weights, functionId, inputs: { arguments: used } },
    other: (mode === null || mode === 'texts') && pinned ? pinned : undefined,
    settings:
      mode === 'settings'
        ? { before: { [setting.key]: setting.before }, after: { [setting.key]: setting.after } }
        : undefined,
  };
}

export interface DiffReport extends DiffOutline {
  /** For each pair, once it is known. */
  readonly verdicts: readonly (DiffVerdict | undefined)[];
}

export function diffReportOf(events: readonly DiffEvent[]): DiffReport | undefined {
  const [first] = events;
  if (!first || !('outline' in first)) return undefined;
  const latest = new Map(events.flatMap((event) => ('verdict' in event ? [[event.pair, event.verdict] as const] : [])));
  return { ...first.outline, verdicts: first.outline.pairs.map((_, pair) => latest.get(pair)) };
}

/** The chosen pair, or else the first that differs. */
export function shownPair({ verdicts }: DiffReport, chosen: number | null): number {
  if (chosen !== null && chosen < verdicts.length) return chosen;
  return Math.max(
    0,
    verdicts.findIndex((verdict) => verdict?.verdict === 'differs'),
  );
}
