import type { Operation, Value } from '../../ir';
import type { Registry } from '../../opdef';
import type { Computed, Session } from '../../run';
import type { Tensor } from '../../tensor';

export type { Computed };

export interface RunView {
  readonly ops: Registry;
  readonly func: Operation;
  /** In source order. */
  readonly values: readonly Computed[];
  find(value: Value): Computed | undefined;
}

/** A session that has run, as the analyses see it. */
export function viewOf({ release, entry, values }: Session): RunView {
  const byValue = new Map(values.map((computed) => [computed.value, computed]));
  return { ops: release.ops, func: entry!.func, values, find: (value) => byValue.get(value) };
}

/** The value, provided that it still holds this tensor: a later turn of a loop may have replaced it. */
export function stillHolding(run: RunView, value: Value, tensor: Tensor): Computed | undefined {
  const computed = run.find(value);
  return computed?.holds(tensor) ? computed : undefined;
}
