import {
  DYNAMIC,
  INDEX,
  compatibleShapes,
  elementOf,
  operandType,
  quoted,
  resultType,
  sameType,
  shapeOf,
} from '../../ir';
import { anyIndex, constraint, defineOp, printNames, wrongKindOfType } from '../../opdef';
import type { Check } from '../../opdef';
import { reshaped } from '../../tensor';

const anyTensor = constraint('tensor of any type values', ({ kind }) => kind === 'tensor');
const rankedTensor = constraint(
  'ranked tensor of any type values',
  (type) => type.kind === 'tensor' && type.shape !== undefined,
);

const oneSizePerDynamicDimension: Check = (op) => {
  const wanted = shapeOf(resultType(op))!.filter((size) => size === DYNAMIC).length;
  if (wanted === op.operands.length) return undefined;
  return `incorrect number of dynamic sizes, has ${op.operands.length}, expected ${wanted}`;
};

export const emptyOp = defineOp({
  name: 'tensor.empty',
  summary:
    'A tensor of a given shape whose elements are unspecified. Narrowcast fills it with zeros, marked as undefined.',
  operands: [{ name: 'dynamicSizes', type: anyIndex, variadic: true }],
  results: [{ name: 'result', type: rankedTensor }],
  syntax: {
    kind: 'hooks',
    parse(parser) {
      parser.expect('(');
      const names = parser.valueNames();
      parser.expect(')');
      parser.attributeDictionary();
      parser.expect(':');
      const typeAt = parser.here();
      const type = parser.type();
      if (!rankedTensor.accepts(type, parser.rules)) parser.fail(wrongKindOfType('tensor', type), typeAt);
      parser.addResults([type]);
      parser.addOperands(
        names,
        names.map(() => INDEX),
      );
    },
    print(printer, op) {
      printer.write(`(${printNames(printer, op.operands)})`);
      printer.attributeDictionary();
      printer.write(` : ${resultType(op).text}`);
    },
  },
  checks: [oneSizePerDynamicDimension],
  evaluate(run) {
    const { numerics, operands, op } = run;
    const sizes = operands.map((operand) => numerics.reals(operand)(0));
    const layout = run.result(shapeOf(resultType(op))!.map((size) => (size === DYNAMIC ? sizes.shift()! : size)));
    const unspecified = (): number => {
      numerics.markUndefined('tensor.empty leaves its elements unspecified');
      return 0;
    };
    const isReal = layout.element.kind === 'float' || layout.element.kind === 'block-scaled';
    return [isReal ? numerics.fillReals(layout, unspecified) : numerics.fillIntegers(layout, unspecified)];
  },
  sample: () => ({ operands: [], results: ['tensor<2x3xf32>'] }),
});

const onlyShapeKnowledgeChanges: Check = (op) => {
  const [from, to] = [operandType(op, 0), resultType(op)];
  if (sameType(elementOf(from), elementOf(to)) && compatibleShapes(shapeOf(from), shapeOf(to))) return undefined;
  return {
    message: `operand type ${quoted(from)} and result type ${quoted(to)} are cast incompatible`,
    help: 'tensor.cast only makes sizes known or unknown. To change the element type, use tosa.cast or an arith op.',
  };
};

export const tensorCastOp = defineOp({
  name: 'tensor.cast',
  summary: "Makes a tensor's sizes or rank known or unknown, and leaves its elements as they are.",
  operands: [{ name: 'source', type: anyTensor }],
  results: [{ name: 'dest', type: anyTensor }],
  syntax: {
    kind: 'sequence',
    elements: [
      { element: 'operands' },
      { element: 'attribute-dictionary' },
      ':',
      { element: 'type', of: 'source', kind: 'tensor' },
      'to',
      { element: 'type', of: 'dest', kind: 'tensor' },
    ],
  },
  checks: [onlyShapeKnowledgeChanges],
  evaluate(run) {
    const source = run.operand(0);
    return [reshaped(run.numerics, run.result(source.shape), source)];
  },
  passesOn: 'cast',
  sample: () => ({ operands: ['tensor<2x3xf32>'], results: ['tensor<?x3xf32>'] }),
});
