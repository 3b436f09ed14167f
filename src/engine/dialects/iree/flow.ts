// The ops of IREE's flow dialect that give a tensor another shape or element type. Each `?` has an operand for its size.
import { DYNAMIC, elementCount, elementOf, formatOf, operandType, resultType, sameType, shapeOf } from '../../ir';
import type { Operation, Shape, Type } from '../../ir';
import { anyRankedTensor, defineRunOp, indexOperands, printNames, tensorsNamed, valuesNamed } from '../../opdef';
import type { Check, Directive, Evaluation, OpDefinition } from '../../opdef';
import { EvaluationError, checkedCount, reshaped, valueReader } from '../../tensor';
import type { Tensor } from '../../tensor';
import { printShape } from '../tensor/shared';

/** `{%rows, %columns}` after a type. */
const sizes = (name: string): Directive => ({
  parse(parser, form) {
    const isWritten = parser.accept('{');
    form.operands.set(name, isWritten ? parser.valueNames() : []);
    if (isWritten) parser.expect('}');
  },
  print(printer, op) {
    const values = valuesNamed(op, name);
    if (values.length > 0) printer.write(`{${printNames(printer, values)}}`);
  },
});

const sizesFit =
  (name: string, typeOf: (op: Operation) => Type): Check =>
  (op) => {
    const wanted = shapeOf(typeOf(op))!.filter((size) => size === DYNAMIC).length;
    return valuesNamed(op, name).length === wanted
      ? undefined
      : `needs ${wanted} sizes in braces after ${typeOf(op).text}`;
  };

function resultShape(evaluation: Evaluation): Shape {
  const given = tensorsNamed(evaluation, 'result_dims').map((size) => valueReader(size)(0));
  if (given.some((size) => size < 0)) throw new EvaluationError('a size is negative');
  return shapeOf(resultType(evaluation.op))!.map((size) => (size === DYNAMIC ? given.shift()! : size));
}

const SOURCE = { name: 'source', type: anyRankedTensor };
const RESULT = { name: 'result', type: anyRankedTensor };
const sourceType = (op: Operation): Type => operandType(op, 0);

const RESHAPING = {
  downstream: true,
  operands: [SOURCE, indexOperands('source_dims'), indexOperands('result_dims')],
  results: [RESULT],
  format: '$source attr-dict : type($source)@source_dims -> type($result)@result_dims',
  directives: { source_dims: sizes('source_dims'), result_dims: sizes('result_dims') },
  checks: [sizesFit('source_dims', sourceType), sizesFit('result_dims', resultType)],
} as const;

const NO_SIZES = 'operandSegmentSizes = array<i32: 1, 0, 0>';

const reshape = defineRunOp({
  ...RESHAPING,
  name: 'flow.tensor.reshape',
  summary: 'Gives the same elements another shape.',
  checks: [
    ...RESHAPING.checks,
    (op) => (sameType(elementOf(sourceType(op)), elementOf(resultType(op))) ? undefined : 'needs one element type'),
  ],
  evaluate(evaluation) {
    const [source, shape] = [evaluation.operand(0), resultShape(evaluation)];
    if (checkedCount(shape) !== elementCount(source.shape))
      throw new EvaluationError(
        `the elements of ${printShape(source.shape)} do not fill the shape ${printShape(shape)}`,
      );
    return [reshaped(evaluation.numerics, evaluation.result(shape), source)];
  },
  passesOn: 'rearrangement',
  sample: () => ({ operands: ['tensor<2x3xf32>'], attributes: NO_SIZES, results: ['tensor<6xf32>'] }),
});

function repack(evaluation: Evaluation): Tensor[] {
  const { op, numerics } = evaluation;
  const [source, shape] = [evaluation.operand(0), resultShape(evaluation)];
  const [from, to] = [source.format.bits, formatOf(elementOf(resultType(op)))!.bits];
  const [held, wanted] = [elementCount(source.shape) * from, checkedCount(shape) * to];
  if (held !== wanted) throw new EvaluationError(`the operand has ${held} bits, but the result has ${wanted}`);
  const layout = evaluation.result(shape);
  const read = numerics.codes(source);
  const codeAt = (index: number): bigint => {
    let code = 0n;
    for (let i = Math.floor((index * to) / from); i * from < (index + 1) * to; i++)
      code |= read(i) << BigInt(i * from - index * to);
    return BigInt.asUintN(to, code);
  };
  return [numerics.fillCodes(layout, codeAt)];
}

const bitcast = defineRunOp({
  ...RESHAPING,
  name: 'flow.tensor.bitcast',
  summary: "Reads a tensor's bits as elements of another width. They are packed, with the first in the lowest bits.",
  checks: [
    ...RESHAPING.checks,
    (op) =>
      [sourceType(op), resultType(op)]
        .map(elementOf)
        .every((type) => ['integer', 'float'].includes(type.kind) && formatOf(type))
        ? undefined
        : 'needs integers or floats that Narrowcast can hold',
  ],
  evaluate: repack,
  readsBits: true,
  sample: () => ({ operands: ['tensor<2xi8>'], attributes: NO_SIZES, results: ['tensor<4xf4E2M1FN>'] }),
});

const tieShape = defineRunOp({
  name: 'flow.tensor.tie_shape',
  summary: "Tells IREE's compiler the sizes of a tensor, and gives it back unchanged.",
  downstream: true,
  operands: [SOURCE, indexOperands('result_dims')],
  results: [RESULT],
  format: '$source attr-dict : type($result)@result_dims',
  directives: RESHAPING.directives,
  implied: { source: 'result' },
  checks: [sizesFit('result_dims', resultType)],
  evaluate: ({ operand }) => [operand(0)],
  sources: (op) => [{ from: op.operands[0], sentence: 'It is handed on unchanged.' }],
  sample: () => ({ operands: ['tensor<2xf32>'], results: ['tensor<2xf32>'] }),
});

export const FLOW_OPS: readonly OpDefinition[] = [reshape, bitcast, tieShape];
