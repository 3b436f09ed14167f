import { printTypes, typesOf } from '../../../ir';
import type { Operation } from '../../../ir';
import { printNames } from '../../../opdef';
import type { OpParser, OpPrinter } from '../../../opdef';
import { anyTensor, defineTosaOp } from '../shared';

function parse(parser: OpParser): void {
  const span = parser.here();
  const names = parser.valueNames();
  parser.attributeDictionary();
  parser.expect(':');
  parser.addOperands(names, parser.types(), span);
}

function print(printer: OpPrinter, op: Operation): void {
  printer.write(` ${printNames(printer, op.operands)}`);
  printer.attributeDictionary();
  printer.write(` : ${printTypes(typesOf(op.operands))}`);
}

export const yieldOp = defineTosaOp({
  name: 'yield',
  summary: 'Ends a region of cond_if or while_loop, and hands these values to that op.',
  operands: [{ name: 'inputs', type: anyTensor, variadic: true }],
  syntax: { kind: 'hooks', parse, print, isPrintable: ({ operands }) => operands.length > 0 },
  terminator: true,
  target: { ranksAndSizes: false },
});
