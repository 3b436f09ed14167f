import { childOps, lookUpSymbol, symbolNameOf } from '../ir';
import type { Block, Operation } from '../ir';

export const functionName = (func: Operation): string => symbolNameOf(func) ?? '';

/** Undefined for a declaration. */
export const bodyOf = (func: Operation): Block | undefined => func.regions[0]?.blocks[0];

/** The functions of a module and of the modules in it, in source order. */
export function functionsIn(module: Operation): Operation[] {
  return childOps(module).flatMap((op) => (op.name === 'func.func' ? [op] : functionsIn(op)));
}

export function findCallee(call: Operation, name: string): Operation | undefined {
  const symbol = lookUpSymbol(call, name);
  return symbol?.name === 'func.func' ? symbol : undefined;
}
