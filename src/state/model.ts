// What the Model panel asks about a scene, and what it makes of the answers.
import type { PlanEvent, PlanQuestion, PlanTask, SweepCell } from '../engine/api';
import { EMPTY_PLAN } from '../engine/api/constants';
import type { Scene } from './document';
import { runRequestOf } from './request';

export type ModelTask = PlanTask['kind'];

/** A sweep and a search do not depend on the plan, and so go on while it is changed. */
export function planQuestionOf(scene: Scene, kind: ModelTask): PlanQuestion {
  const { samples, labels, seeded, formats, operands, bound } = scene.views.model;
  const { plan, ...request } = runRequestOf(scene);
  const choices = { formats, operands, ownFormats: scene.ownFormats };
  const task: PlanTask =
    kind === 'sweep'
      ? { kind, ...choices }
      : kind === 'search'
        ? { kind, ...choices, bound }
        : { kind, plan: plan ?? EMPTY_PLAN };
  return { request, samples, labels, seeded, task };
}

export const cellKey = (layer: string, format: string): string => `${layer} ${format}`;

/** The latest figures of each cell. */
export function cellsIn(events: readonly PlanEvent[]): SweepCell[] {
  const cells = events.flatMap((event) => ('cells' in event ? event.cells : []));
  return [...new Map(cells.map((cell) => [cellKey(cell.layer, cell.format), cell])).values()];
}
