import {
  I1,
  elementCount,
  isShaped,
  operandType,
  quoted,
  resultType,
  sameType,
  shapeOf,
  typesOf,
  withElement,
} from '../../ir';
import type { Type } from '../../ir';
import { AS_FOR_FLOATS, anyType, defineOp, elementwise, printNames } from '../../opdef';
import type { Check } from '../../opdef';
import { Formula } from '../../tensor';
import type { Tensor } from '../../tensor';
import { boolLike, elementwiseLayout, typesMatch } from './shared';

const choicesMatchResult: Check = (op) =>
  typesMatch(['true_value', 'false_value', 'result'], typesOf([...op.operands.slice(1), ...op.results]));

const dimensionsOf = (type: Type): string | undefined => (isShaped(type) ? (shapeOf(type) ?? []).join('x') : undefined);

const conditionHasResultShape: Check = (op) => {
  const condition = operandType(op, 0);
  if (!isShaped(condition) || dimensionsOf(condition) === dimensionsOf(resultType(op))) return undefined;
  return {
    message: 'failed to verify that condition is signless i1 or has matching shape',
    help: `The condition must be one i1 for the whole value, or one for each element: ${quoted(withElement(resultType(op), I1))}.`,
  };
};

const conditionMirrorsResult: Check = (op) => {
  const [condition, wanted] = [operandType(op, 0), withElement(resultType(op), I1)];
  if (!isShaped(condition) || sameType(condition, wanted)) return undefined;
  return `expected condition type to have the same shape as the result type, expected ${quoted(wanted)}, but got ${quoted(condition)}`;
};

export const select = defineOp({
  name: 'arith.select',
  summary: 'Chooses between two values: as a whole by one i1, or element by element by a vector or tensor of them.',
  operands: [
    { name: 'condition', type: boolLike },
    { name: 'true_value', type: anyType },
    { name: 'false_value', type: anyType },
  ],
  results: [{ name: 'result', type: anyType }],
  syntax: {
    kind: 'hooks',
    parse(parser) {
      if (!parser.atValueName())
        parser.expect('%', parser.at('(') || parser.at('[') ? 'unexpected delimiter' : 'expected operand');
      const names = parser.valueNames();
      if (names.length !== 3) parser.fail('expected 3 operands', names[0]?.span);
      parser.attributeDictionary();
      parser.expect(':');
      const first = parser.type();
      const [condition, type] = parser.accept(',') ? [first, parser.type()] : [I1, first];
      parser.addOperands(names, [condition, type, type]);
      parser.addResults([type]);
    },
    print(printer, op) {
      printer.write(` ${printNames(printer, op.operands)}`);
      printer.attributeDictionary();
      const condition = operandType(op, 0);
      printer.write(` : ${isShaped(condition) ? `${condition.text}, ` : ''}${resultType(op).text}`);
    },
  },
  checks: [choicesMatchResult, conditionHasResultShape, elementwise, conditionMirrorsResult],
  evaluate(evaluation) {
    const { op, numerics } = evaluation;
    const [condition, onTrue, onFalse] = [
      numerics.reals(evaluation.operand(0)),
      evaluation.operand(1),
      evaluation.operand(2),
    ];
    const perElement = isShaped(operandType(op, 0));
    // Chosen as a whole, two values with a `?` in their type may differ in size.
    const layout = perElement
      ? elementwiseLayout(evaluation)
      : evaluation.result((condition(0) ? onTrue : onFalse).shape);
    const falseStart = elementCount(onTrue.shape);
    const copies = [onTrue, onFalse];
    const formula = (): Formula =>
      perElement
        ? Formula.select(Formula.read(evaluation.operand(0)), Formula.read(onTrue), Formula.read(onFalse))
        : Formula.read(condition(0) ? onTrue : onFalse);
    const each = (): Tensor =>
      numerics.move(layout, copies, (i) => (condition(perElement ? i : 0) ? i : falseStart + i));
    return [numerics.map({ layout, formula, copies }, each)];
  },
  lanewise: { chooses: true },
  onReals: AS_FOR_FLOATS,
  sample: ([condition = 'i1', type = 'f32']) => ({ operands: [condition, type, type], results: [type] }),
});
