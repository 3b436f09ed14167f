import { MODULE, symbolNameOf } from '../../ir';
import type { Operation } from '../../ir';
import { acceptAttributesKeyword, defineOp, printSymbol, stringKind } from '../../opdef';
import type { Check, OpParser, OpPrinter } from '../../opdef';
import { callsResolve } from './call';
import { VISIBILITY, inSymbolTable, uniqueSymbols, validSymbol } from './symbols';

function parseModuleOp(parser: OpParser): void {
  const name = parser.symbolName('definition');
  if (name !== undefined) parser.setAttribute('sym_name', { kind: 'string', value: name });
  if (acceptAttributesKeyword(parser)) parser.attributeDictionary();
  const region = parser.region();
  if (region.blocks.length === 0) region.blocks.push({ arguments: [], operations: [], parent: region });
}

function printModuleOp(printer: OpPrinter, op: Operation): void {
  const name = symbolNameOf(op);
  if (name !== undefined) printer.write(` ${printSymbol(printer, name)}`);
  printer.attributeDictionary(['sym_name'], 'attributes');
  printer.write(' ');
  printer.region(op.regions[0]!);
}

const hasPlainBody: Check = ({ regions }) =>
  regions[0]!.blocks[0]?.arguments.length ? 'region should have no arguments' : undefined;

const onlyDialectAttributes: Check = (op) => {
  const stray = [...op.attributes.keys()].sort().find((name) => !/\.|^sym_(?:name|visibility)$/.test(name));
  return stray && `can only contain attributes with dialect-prefixed names, found: '${stray}'`;
};

export const moduleOp = defineOp({
  name: MODULE,
  summary: 'Holds functions and other named ops. A file without one is read as if it were inside one.',
  attributes: [{ name: 'sym_name', kind: stringKind, optional: true }, VISIBILITY],
  regions: [{ name: 'bodyRegion', singleBlock: true }],
  isolated: true,
  graphRegions: true,
  syntax: { kind: 'hooks', parse: parseModuleOp, print: printModuleOp, defaultDialect: 'builtin' },
  checks: [hasPlainBody, validSymbol, inSymbolTable, onlyDialectAttributes],
  checksAfterRegions: [uniqueSymbols, callsResolve],
});
