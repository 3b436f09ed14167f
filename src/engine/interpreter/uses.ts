// Where an argument goes: through casts, calls and regions, to the ops that compute with it.
import { findAttribute, walk } from '../ir';
import type { Operation, Value } from '../ir';
import { bodyOf, findCallee } from './functions';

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
