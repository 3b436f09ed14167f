// Symbols: ops that a module holds under a name.
import { childOps, findAttribute, parentOp } from '../../ir';
import type { Operation } from '../../ir';
import { stringKind } from '../../opdef';
import type { AttributeSpec, Check, OpParser } from '../../opdef';

export const MODULE = 'builtin.module';
const VISIBILITIES = ['public', 'private', 'nested'];
export const VISIBILITY: AttributeSpec = { name: 'sym_visibility', kind: stringKind, optional: true };

export const symbolNameOf = (op: Operation): string | undefined => findAttribute(op, 'sym_name', 'string')?.value;
export const visibilityOf = (op: Operation): string | undefined => findAttribute(op, VISIBILITY.name, 'string')?.value;

export function parseVisibility(parser: OpParser): void {
  const visibility = VISIBILITIES.find((keyword) => parser.accept(keyword));
  if (visibility) parser.setAttribute(VISIBILITY.name, { kind: 'string', value: visibility });
}

const tables = new WeakMap<Operation, ReadonlyMap<string | undefined, Operation>>();

/** The first op of that name in the nearest module around `user`. */
export function lookUpSymbol(user: Operation, name: string): Operation | undefined {
  let module = parentOp(user);
  while (module && module.name !== MODULE) module = parentOp(module);
  if (!module) return undefined;
  if (!tables.has(module)) {
    const lastFirst = childOps(module).reverse();
    tables.set(module, new Map(lastFirst.map((op) => [symbolNameOf(op), op])));
  }
  return tables.get(module)!.get(name);
}

export const validSymbol: Check = (op) => {
  const visibility = visibilityOf(op);
  if (visibility !== undefined && !VISIBILITIES.includes(visibility)) {
    return `visibility expected to be one of ["public", "private", "nested"], but got "${visibility}"`;
  }
  return undefined;
};

export const inSymbolTable: Check = (op) => {
  const parent = parentOp(op);
  return parent && parent.name !== MODULE && /^(?:func|tosa)\./.test(parent.name) && symbolNameOf(op) !== undefined
    ? { message: "symbol's parent must have the SymbolTable trait", help: `${op.name} belongs directly in a module.` }
    : undefined;
};

export const uniqueSymbols: Check = (module) => {
  for (const op of childOps(module)) {
    const name = symbolNameOf(op);
    const first = name === undefined ? op : lookUpSymbol(op, name)!;
    if (first === op) continue;
    const notes = [{ span: first.nameSpan, message: 'see existing symbol definition here' }];
    return { message: `redefinition of symbol named '${name}'`, bare: true, span: op.nameSpan, notes };
  }
  return undefined;
};
