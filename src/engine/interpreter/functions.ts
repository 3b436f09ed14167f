import { childOps, findAttribute, parentOp } from '../ir';
import type { Block, Operation } from '../ir';

export const functionName = (func: Operation): string => findAttribute(func, 'sym_name', 'string')?.value ?? '';

/** Undefined for a declaration. */
export const bodyOf = (func: Operation): Block | undefined => func.regions[0]?.blocks[0];

/** The functions of a module and of the modules in it, in source order. */
export function functionsIn(module: Operation): Operation[] {
  return childOps(module).flatMap((op) => (op.name === 'func.func' ? [op] : functionsIn(op)));
}

const tables = new WeakMap<Operation, ReadonlyMap<string, Operation>>();

function functionsByName(module: Operation): ReadonlyMap<string, Operation> {
  if (!tables.has(module)) {
    const functions = childOps(module).filter(({ name }) => name === 'func.func');
    tables.set(module, new Map(functions.reverse().map((func) => [functionName(func), func])));
  }
  return tables.get(module)!;
}

/** The function of that name in the nearest module around an op that has one. */
export function findCallee(from: Operation, name: string): Operation | undefined {
  const scope = parentOp(from);
  if (!scope) return undefined;
  const callee = scope.name === 'builtin.module' ? functionsByName(scope).get(name) : undefined;
  return callee ?? findCallee(scope, name);
}
