import type { FunctionEntry } from '../compile';
import { walk } from '../ir';
import type { Value } from '../ir';
import type { Release } from '../opdef';

/** The operands that the scale reading applies to, in a function and in those beside it, which it may call. */
export function scalesReadIn({ piece }: FunctionEntry, { ops }: Release): Value[] {
  const scales: Value[] = [];
  walk(piece.module, ({ name, operands }) => {
    const scale = operands[ops.get(name)?.scaleOperand ?? -1];
    if (scale) scales.push(scale);
  });
  return scales;
}
