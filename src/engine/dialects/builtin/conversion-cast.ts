import { elementOf, sameType, withElement, printTypes, typesOf } from '../../ir';
import type { Operation } from '../../ir';
import { anyType, defineOp, printNames } from '../../opdef';
import { EvaluationError } from '../../tensor';

/** The lowering to linalg leaves such casts around what it computes on unsigned tensors. */
function changesOnlySignedness({ operands, results }: Operation): boolean {
  if (operands.length !== 1 || results.length !== 1) return false;
  const [from, to] = [operands[0]!.type, results[0]!.type];
  const [source, target] = [elementOf(from), elementOf(to)];
  const isSameWidth = source.kind === 'integer' && target.kind === 'integer' && source.width === target.width;
  return isSameWidth && sameType(withElement(from, target), to);
}

export const conversionCastOp = defineOp({
  name: 'builtin.unrealized_conversion_cast',
  summary:
    'A placeholder that a half-finished conversion leaves between two type systems. It runs only if it changes just the signedness of integers.',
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
      if (operands.length > 0) printer.write(` ${printNames(printer, operands)} : ${printTypes(typesOf(operands))}`);
      printer.write(` to ${printTypes(typesOf(results))}`);
      printer.attributeDictionary();
    },
  },
  checks: [(op) => (op.results.length === 0 ? 'expected at least one result for cast operation' : undefined)],
  evaluate({ op, operand, numerics, result }) {
    if (changesOnlySignedness(op)) return [numerics.fillCodes(result(operand(0).shape), numerics.codes(operand(0)))];
    throw new EvaluationError(
      'unrealized_conversion_cast is a placeholder, to which MLIR gives no value; replace it with a real cast to run this',
    );
  },
});
