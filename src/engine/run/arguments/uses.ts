// Where an argument goes, through casts, calls and regions, and what the ops that compute with it ask of its values.
import { isWholeFormat } from '../../formats';
import { bodyOf, findCallee, storedElement } from '../../interpreter';
import { formatOf, walk } from '../../ir';
import type { Operation, Shape, Value } from '../../ir';
import { operandSpecAt } from '../../opdef';
import type { InputNeed, Registry } from '../../opdef';

export interface Use {
  readonly op: Operation;
  readonly position: number;
  /** False once the argument has been rearranged on its way here. */
  readonly keepsShape: boolean;
}

export function calleeOf(op: Operation, ops: Registry): Operation | undefined {
  const name = ops.get(op.name)?.callee?.(op);
  return name === undefined ? undefined : findCallee(op, name);
}

/** The values that an op forwards one of its operands to: a cast's result, a callee's argument, or its blocks' arguments. */
function forwardedTo(op: Operation, position: number, ops: Registry): Value[] {
  const definition = ops.get(op.name);
  if (definition?.passesOn) return position === 0 ? op.results : [];
  const callee = calleeOf(op, ops);
  if (callee) return bodyOf(callee)?.arguments.slice(position, position + 1) ?? [];
  return op.regions
    .flatMap(({ blocks }) => blocks[0]?.arguments ?? [])
    .filter((argument) => definition?.sources?.(op, argument).some(({ from }) => from === op.operands[position]));
}

/** The ops of a function and of all that it calls. */
export function reachableOps(func: Operation, ops: Registry): Operation[] {
  const [functions, found] = [new Set([func]), [] as Operation[]];
  for (const reached of functions) {
    walk(reached, (op) => {
      found.push(op);
      functions.add(calleeOf(op, ops) ?? func);
    });
  }
  return found;
}

/** The uses of each argument, nearest first. */
export function usesOfArguments(func: Operation, ops: Registry): Map<Value, Use[]> {
  const direct = new Map<Value, Omit<Use, 'keepsShape'>[]>();
  for (const op of reachableOps(func, ops)) {
    op.operands.forEach((value, position) => {
      if (!direct.has(value)) direct.set(value, []);
      direct.get(value)!.push({ op, position });
    });
  }
  const follow = (argument: Value): Use[] => {
    const [reached, uses] = [new Map([[argument, true]]), [] as Use[]];
    for (const [value, keepsShape] of reached) {
      for (const { op, position } of direct.get(value) ?? []) {
        uses.push({ op, position, keepsShape });
        for (const next of forwardedTo(op, position, ops))
          if (!reached.has(next)) reached.set(next, keepsShape && ops.get(op.name)?.passesOn !== 'rearrangement');
      }
    }
    return uses;
  };
  return new Map(bodyOf(func)?.arguments.map((argument) => [argument, follow(argument)]));
}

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
    const spec = operandSpecAt(op, ops.get(op.name)?.operands ?? [], position);
    const need = spec?.suggest?.(op, (other) => shapeOf(operands[other]!));
    const format = formatOf(storedElement(operands[position]!.type));
    return need ? [{ ...need, isWhole: isWholeFormat(format) }] : [];
  });
  const [first, ...rest] = STRICTEST_FIRST.flatMap((kind) => needs.filter((need) => need.kind === kind));
  return first && rest.reduce(combine, first);
}
