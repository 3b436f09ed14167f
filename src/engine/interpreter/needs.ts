// What the uses of an argument ask of its values.
import { isWholeFormat } from '../formats';
import { formatOf } from '../ir';
import type { Shape, Value } from '../ir';
import { specAt } from '../opdef';
import type { InputNeed, Registry } from '../opdef';
import { storedElement } from './interpreter';
import type { Use } from './uses';

export type Need = InputNeed & {
  /** The op sees integers, whatever the argument's own type. */
  readonly isWhole: boolean;
};

const STRICTEST_FIRST: readonly Need['kind'][] = ['values', 'range', 'scale', 'nonzero'];

/** Meets both needs where it can, and else the first, which is the stricter. */
function combine(first: Need, second: Need): Need {
  if (first.kind !== 'range') return first;
  const other = second.kind === 'range' ? second : { min: first.isWhole ? 1 : 0.5, max: Infinity, distinct: false };
  const [min, max] = [Math.max(first.min, other.min), Math.min(first.max, other.max)];
  return min > max ? first : { ...first, min, max, distinct: first.distinct || other.distinct };
}

export function needOf(uses: readonly Use[], ops: Registry, shapeOf: (value: Value) => Shape): Need | undefined {
  const needs = uses.flatMap(({ op, position }) => {
    const { operands } = op;
    const spec = specAt(ops.get(op.name)?.operands ?? [], operands.length, position);
    const need = spec?.suggest?.(op, (other) => shapeOf(operands[other]!));
    const format = formatOf(storedElement(operands[position]!.type));
    return need ? [{ ...need, isWhole: isWholeFormat(format) }] : [];
  });
  const [first, ...rest] = STRICTEST_FIRST.flatMap((kind) => needs.filter((need) => need.kind === kind));
  return first && rest.reduce(combine, first);
}
