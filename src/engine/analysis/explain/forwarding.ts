// Values that no arithmetic made: arguments, and what control flow, calls and variables forward.
import { walk } from '../../ir';
import type { Operation, Value } from '../../ir';
import { holesOf } from '../../run';
import { stillHolding } from './run-view';
import type { Computed, RunView } from './run-view';

export interface Forwarding {
  readonly sentence: string;
  /** The value that holds the very same tensor, if the run still has one. */
  readonly from: Computed | undefined;
}

function ownerOf(func: Operation, argument: Value): Operation {
  let owner = func;
  walk(func, (op) => {
    if (op.regions.some(({ blocks }) => blocks[0]?.arguments.includes(argument))) owner = op;
  });
  return owner;
}

/** Undefined for a value that an op computed. */
export function forwardingOf(run: RunView, { value, tensor, evaluation }: Computed): Forwarding | undefined {
  const op = value.definingOp ?? ownerOf(run.func, value);
  const hole = op === run.func && holesOf(op).holes.find(({ inputs }) => inputs.includes(value));
  if (hole) return { sentence: `${hole.message}. No op made this number: Inputs sets it.`, from: undefined };
  if (op === run.func)
    return {
      sentence: 'It is an argument of the function, so no op here made it. Inputs sets its values.',
      from: undefined,
    };
  const candidates = (run.ops.get(op.name)?.sources?.(op, value) ?? [])
    .filter(({ when }) => !when || !evaluation || when(evaluation))
    .map(({ from, sentence }) => ({ sentence, from: from && stillHolding(run, from, tensor) }));
  const found = candidates.find(({ from }) => from) ?? candidates.at(-1);
  return found ?? (value.definingOp ? undefined : { sentence: `${op.name} gives it to its region.`, from: undefined });
}
