import { printTypes, typesOf } from '../../ir';
import type { Operation } from '../../ir';
import { anyType, defineOp, stringKind } from '../../opdef';
import type { Check, OpParser, OpPrinter } from '../../opdef';
import { MODULE, VISIBILITY, inSymbolTable, symbolNameOf, uniqueSymbols, validSymbol } from './symbols';
import { callsResolve } from './call';

function parseModuleOp(parser: OpParser): void {
  const name = parser.symbolName('definition');
  if (name !== undefined) parser.setAttribute('sym_name', { kind: 'string', value: name });
  if (parser.accept('attributes')) {
    if (!parser.at('{')) parser.expect('{', "expected '{' in attribute dictionary");
    parser.attributeDictionary();
  }
  const region = parser.region();
  if (region.blocks.length === 0) region.blocks.push({ arguments: [], operations: [], parent: region });
}

function printModuleOp(printer: OpPrinter, op: Operation): void {
  const name = symbolNameOf(op);
  if (name !== undefined) printer.write(` ${printer.attribute({ kind: 'symbol', path: [name] })}`);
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

export const conversionCastOp = defineOp({
  name: 'builtin.unrealized_conversion_cast',
  summary: 'A placeholder that a half-finished conversion leaves between two type systems. It has no meaning to run.',
  operands: [{ name: 'inputs', type: anyType, variadic: true }],
  results: [{ name: 'outputs', type: anyType, variadic: true }],
  syntax: {
    kind: 'hooks',
    parse(parser) {
      const span = parser.here();
      const names = parser.valueNames();
      if (names.length > 0) parser.expect(':');
      const types = names.length > 0 ? parser.types() : [];
      parser.expect('to');
      parser.addResults(parser.types());
      parser.attributeDictionary();
      parser.addOperands(names, types, span);
    },
    print(printer, { operands, results }) {
      const names = operands.map((operand) => printer.nameOf(operand)).join(', ');
      if (operands.length > 0) printer.write(` ${names} : ${printTypes(typesOf(operands))}`);
      printer.write(` to ${printTypes(typesOf(results))}`);
      printer.attributeDictionary();
    },
  },
  checks: [(op) => (op.results.length === 0 ? 'expected at least one result for cast operation' : undefined)],
});
