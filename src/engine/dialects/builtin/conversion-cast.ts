import { printTypes, typesOf } from '../../ir';
import { anyType, defineOp, printNames } from '../../opdef';
import { EvaluationError } from '../../tensor';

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
      if (operands.length > 0) printer.write(` ${printNames(printer, operands)} : ${printTypes(typesOf(operands))}`);
      printer.write(` to ${printTypes(typesOf(results))}`);
      printer.attributeDictionary();
    },
  },
  checks: [(op) => (op.results.length === 0 ? 'expected at least one result for cast operation' : undefined)],
  evaluate() {
    throw new EvaluationError(
      'unrealized_conversion_cast is a placeholder, to which MLIR gives no value; replace it with a real cast to run this',
    );
  },
});
