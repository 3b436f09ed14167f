// Symbols: the ops that a module holds under a name.
import { findAttribute } from './accessors';
import { childOps, parentOp } from './operation';
import type { Operation } from './operation';

export const MODULE = 'builtin.module';

export const symbolNameOf = (op: Operation): string | undefined => findAttribute(op, 'sym_name', 'string')?.value;

const tables = new WeakMap<Operation, ReadonlyMap<string, Operation>>();

/** Where a name is defined twice, the first op has it. */
export function symbolTableOf(module: Operation): ReadonlyMap<string, Operation> {
  if (!tables.has(module)) {
    const table = new Map<string, Operation>();
    for (const op of childOps(module)) {
      const name = symbolNameOf(op);
      if (name !== undefined && !table.has(name)) table.set(name, op);
    }
    tables.set(module, table);
  }
  return tables.get(module)!;
}

/** For the rewriter, once it has changed what a module holds. */
export const invalidateSymbolTable = (module: Operation): void => void tables.delete(module);

/** As in MLIR, an op sees the symbols of the nearest module around it, and no others. */
export function lookUpSymbol(user: Operation, name: string): Operation | undefined {
  let module = parentOp(user);
  while (module && module.name !== MODULE) module = parentOp(module);
  return module && symbolTableOf(module).get(name);
}

/** The ops that an op's attributes name, such as the function that a call calls. */
export function referencedSymbols(op: Operation): Operation[] {
  return [...op.attributes.values()].flatMap((attribute) =>
    attribute.kind === 'symbol' ? (lookUpSymbol(op, attribute.path[0]!) ?? []) : [],
  );
}
