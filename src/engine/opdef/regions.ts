// What the regions of run ops have in common: their arguments, their terminators, and the op that ends them.
import { parentOp, printTypes, typesOf } from '../ir';
import type { Operation, Type } from '../ir';
import type { Finding } from './check';
import { anyType } from './constraints';
import type { OpDefinition } from './definition';
import { defineRunOp } from './run-op';

const describeRegion = ({ regions }: Operation, position: number): string =>
  regions.length === 1 ? 'its region' : `region #${position}`;

export function regionTakes(op: Operation, position: number, wanted: readonly Type[]): Finding {
  const { blocks } = op.regions[position]!;
  if (blocks.length !== 1) return `needs one block in ${describeRegion(op, position)}, but has ${blocks.length}`;
  const [given, needed] = [printTypes(typesOf(blocks[0]!.arguments)), printTypes(wanted)];
  if (given === needed) return undefined;
  return `needs the arguments (${needed}) in ${describeRegion(op, position)}, but has (${given})`;
}

/** For `checksAfterRegions`. */
export function regionYields(op: Operation, position: number, terminator: string, wanted: readonly Type[]): Finding {
  const last = op.regions[position]!.blocks[0]?.operations.at(-1);
  if (last?.name !== terminator) return `needs ${terminator} at the end of ${describeRegion(op, position)}`;
  const [given, needed] = [printTypes(typesOf(last.operands)), printTypes(wanted)];
  if (given === needed) return undefined;
  return { message: `needs (${needed}) from ${terminator}, but is given (${given})`, span: last.nameSpan };
}

export const standsIn =
  (...parents: string[]) =>
  (op: Operation): Finding =>
    parents.includes(parentOp(op)?.name ?? '') ? undefined : `must stand directly in ${parents.join(' or ')}`;

export const defineYieldOp = (name: string, summary: string, parents: readonly string[]): OpDefinition =>
  defineRunOp({
    name,
    summary,
    operands: [{ name: 'values', type: anyType, variadic: true }],
    format: 'attr-dict {$values : type($values)}',
    terminator: true,
    checks: [standsIn(...parents)],
  });
