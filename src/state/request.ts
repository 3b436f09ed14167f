import type { Plan, RunRequest } from '../engine/api';
import { runSettingsOf } from '../engine/api/constants';
import type { Scene } from './document';
import { isSame } from './same';

const updated = new WeakMap<Plan, Plan>();

/** A plan carries its own formats, but follows the document's edits of them. It stays the same object while it can. */
function planOf({ plan, ownFormats }: Scene): Plan | null {
  if (!plan) return null;
  const current = plan.ownFormats.map((kept) => ownFormats.find(({ name }) => name === kept.name) ?? kept);
  if (!isSame(current, updated.get(plan)?.ownFormats)) updated.set(plan, { ...plan, ownFormats: current });
  return updated.get(plan)!;
}

export function runRequestOf(scene: Scene): RunRequest {
  const { source, inputs, weights, selection } = scene;
  return { ...runSettingsOf(scene), source, inputs, weights, plan: planOf(scene), functionId: selection.functionId };
}
