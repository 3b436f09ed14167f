// The panel's questions, each kind in a worker of its own, so that a change of plan does not end a sweep.
import { useMemo } from 'react';
import type { LayerSummary, PlanEvent, PlanQuestion } from '../../engine/api';
import type { Basis } from '../../state/basis';
import { createLongWork } from '../../state/long-work';
import { planQuestionOf } from '../../state/model';
import type { ModelTask } from '../../state/model';
import { revealInEditor, select, updateView, useStore } from '../../state/store';
import { plural } from '../ui';

const isFinding = (event: PlanEvent): boolean => !('samples' in event);

export const measureWork = createLongWork('plans', isFinding);
export const sweepWork = createLongWork('plans', isFinding);
export const searchWork = createLongWork('plans', isFinding);

export function usePlanQuestion(kind: ModelTask): PlanQuestion {
  const document = useStore((state) => state.document);
  const run = useStore((state) => state.run);
  // While the text is broken, the question stays that of the last good run, which the panel shows.
  const { source = document.source } = run?.request ?? {};
  return useMemo(() => planQuestionOf({ ...document, source }, kind), [document, source, kind]);
}

export function basisOfSamples(events: readonly PlanEvent[]): Basis {
  const samples = events.find((event) => 'samples' in event)?.samples;
  return samples
    ? {
        facts: [plural(samples.count, samples.origin === 'seeded' ? 'seeded sample' : 'sample')],
        standIns: samples.notes,
      }
    : {};
}

export function chooseLayer({ layer, valueId, range }: LayerSummary): void {
  updateView('model', { layer: valueId === null ? layer : null });
  if (valueId !== null) select({ valueId, element: 0 });
  revealInEditor(range);
}

/** A planned operand stands for its layer. */
export function useChosenLayer(layers: readonly LayerSummary[]): LayerSummary | undefined {
  const selected = useStore(({ document }) => document.selection.valueId);
  const named = useStore(({ document }) => document.views.model.layer);
  const isSelected = ({ valueId, factors }: LayerSummary): boolean =>
    selected !== null &&
    (valueId === selected || factors.some((factor) => factor.readId === selected && factor.readId !== factor.valueId));
  return layers.find(({ layer }) => layer === named) ?? layers.find(isSelected);
}

export const matches = (search: string, ...texts: readonly (string | null)[]): boolean =>
  texts.some((text) => text?.toLowerCase().includes(search.trim().toLowerCase()));
