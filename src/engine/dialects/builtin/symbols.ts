// The visibility of symbols, and the checks of ops that define one.
import { MODULE, childOps, findAttribute, parentOp, symbolNameOf, symbolTableOf } from '../../ir';
import type { Operation } from '../../ir';
import { stringKind } from '../../opdef';
import type { AttributeSpec, Check, OpParser } from '../../opdef';

const VISIBILITIES = ['public', 'private', 'nested'];
export const VISIBILITY: AttributeSpec = { name: 'sym_visibility', kind: stringKind, optional: true };

export const visibilityOf = (op: Operation): string | undefined => findAttribute(op, VISIBILITY.name, 'string')?.value;

export function parseVisibility(parser: OpParser): void {
  const visibility = VISIBILITIES.find((keyword) => parser.accept(keyword));
  if (visibility) parser.setAttribute(VISIBILITY.name, { kind: 'string', value: visibility });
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
    const first = name === undefined ? op : symbolTableOf(module).get(name)!;
    if (first === op) continue;
    const notes = [{ span: first.nameSpan, message: 'see existing symbol definition here' }];
    return { message: `redefinition of symbol named '${name}'`, bare: true, span: op.nameSpan, notes };
  }
  return undefined;
};
