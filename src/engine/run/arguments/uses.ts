// Where an argument goes, through casts, calls and regions, and what the ops that compute with it ask of its values.
import { isWholeFormat } from '../../formats';
import { bodyOf, findCallee, storedElement } from '../../interpreter';
import { findAttribute, formatOf, walk } from '../../ir';
import type { Operation, Shape, Value } from '../../ir';
import { specAt } from '../../opdef';
import type { InputNeed, Registry } from '../../opdef';

export interface Use {
  readonly op: Operation;
  readonly position: number;
  /** False once the argument has been rearranged on its way here. */
  readonly keepsShape: boolean;
}

const CASTS = new Set([
  'tensor.cast',
  ...['cast', 'identity'].map((name) => `tosa.${name}`),
  ...'extf truncf convertf extsi extui trunci index_cast index_castui sitofp uitofp fptosi fptoui'
    .split(' ')
    .map((name) => `arith.${name}`),
]);
const REARRANGEMENTS = new Set(['reshape', 'transpose', 'reverse', 'slice', 'tile'].map((name) => `tosa.${name}`));

const calleeOf = (op: Operation): Operation | undefined =>
  op.name === 'func.call' ? findCallee(op, findAttribute(op, 'callee', 'symbol')?.path[0] ?? '') : undefined;

/** The values under which an operand lives on. */
function heirsOf(op: Operation, position: number): Value[] {
  if (CASTS.has(op.name) || REARRANGEMENTS.has(op.name)) return position === 0 ? op.results : [];
  const callee = calleeOf(op);
  const blocks = callee ? [bodyOf(callee)] : op.regions.map((region) => region.blocks[0]);
  // A block's arguments are the last of its op's operands: a condition comes before them.
  return blocks.flatMap((block) => block?.arguments[position + block.arguments.length - op.operands.length] ?? []);
}

/** The ops of a function and of all that it calls. */
export function reachableOps(func: Operation): Operation[] {
  const [functions, ops] = [new Set([func]), [] as Operation[]];
  for (const reached of functions) {
    walk(reached, (op) => {
      ops.push(op);
      functions.add(calleeOf(op) ?? func);
    });
  }
  return ops;
}

/** The uses of each argument, nearest first. */
export function usesOfArguments(func: Operation): Map<Value, Use[]> {
  const direct = new Map<Value, Omit<Use, 'keepsShape'>[]>();
  for (const op of reachableOps(func)) {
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
        for (const heir of heirsOf(op, position))
          if (!reached.has(heir)) reached.set(heir, keepsShape && !REARRANGEMENTS.has(op.name));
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
    const spec = specAt(ops.get(op.name)?.operands ?? [], operands.length, position);
    const need = spec?.suggest?.(op, (other) => shapeOf(operands[other]!));
    const format = formatOf(storedElement(operands[position]!.type));
    return need ? [{ ...need, isWhole: isWholeFormat(format) }] : [];
  });
  const [first, ...rest] = STRICTEST_FIRST.flatMap((kind) => needs.filter((need) => need.kind === kind));
  return first && rest.reduce(combine, first);
}
