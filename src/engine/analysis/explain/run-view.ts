import type { Operation, Value } from '../../ir';
import type { Evaluation, Registry } from '../../opdef';
import type { Tensor } from '../../tensor';

/** A value as the run left it. */
export interface Computed {
  readonly id: string;
  readonly value: Value;
  readonly tensor: Tensor;
  /** Undefined for an argument of the function or of a region. */
  readonly evaluation: Evaluation | undefined;
}

export interface RunView {
  readonly ops: Registry;
  readonly func: Operation;
  /** In source order. */
  readonly values: readonly Computed[];
  find(value: Value): Computed | undefined;
}

/** The value, provided that it still holds this tensor: a later turn of a loop may have replaced it. */
export function stillHolding(run: RunView, value: Value, tensor: Tensor): Computed | undefined {
  const computed = run.find(value);
  return computed?.tensor === tensor ? computed : undefined;
}
