import { elementOf, enumAttribute, findAttribute } from '../../ir';
import { constraint, plainEnumKind, stringKind } from '../../opdef';
import { PUNCTUATION, elementText, vectorText } from '../runner/text';
import { defineVectorOp, scalarOrVector } from './shared';

const MARK = 'vector.punctuation';
const MARKS: Readonly<Record<string, string>> = { ...PUNCTUATION, no_punctuation: '' };

const printable = constraint(
  'a number or a vector',
  (type, rules) => scalarOrVector.accepts(type, rules) && ['float', 'integer', 'index'].includes(elementOf(type).kind),
);

export const printOp = defineVectorOp({
  name: 'print',
  summary:
    'Prints a number, a vector, a string or a punctuation mark, as mlir-runner does. Floats get six digits; the value itself has all of them.',
  operands: [{ name: 'source', type: printable, variadic: true, optional: true }],
  attributes: [
    {
      name: 'punctuation',
      kind: plainEnumKind(MARK, Object.keys(MARKS)),
      default: { kind: 'enum', name: MARK, cases: ['newline'] },
    },
    { name: 'stringLiteral', kind: stringKind, optional: true },
  ],
  format: '{$source : type($source)} {str $stringLiteral} {punctuation $punctuation} attr-dict',
  evaluate: () => [],
  printer: (op) =>
    function* print([tensor]) {
      if (tensor) yield* op.operands[0]!.type.kind === 'vector' ? vectorText(tensor) : [elementText(tensor)(0)];
      yield (
        findAttribute(op, 'stringLiteral', 'string')?.value ?? MARKS[enumAttribute(op, 'punctuation') ?? 'newline']!
      );
    },
  sample: () => ({ operands: ['vector<4xf32>'], results: [] }),
});
