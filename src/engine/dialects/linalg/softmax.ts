// Softmax has no body. It is rounded as the four generics are into which MLIR decomposes it.
import { compatibleShapes, elementOf, integerAttribute, quoted, sameType, shapeOf, typesOf } from '../../ir';
import { anyType, defineRunOp, integerKind } from '../../opdef';
import type { Check, Evaluation } from '../../opdef';
import { EvaluationError, stridesOf, undefinedReason } from '../../tensor';
import type { Tensor } from '../../tensor';
import { many, rankOf, takesNoMemref } from './structured';
import { INS_AND_OUTS, SHARED_DIRECTIVES } from './syntax';

const typesAgree: Check = (op) => {
  const [input, output] = typesOf(op.operands);
  const [dimension, rank] = [integerAttribute(op, 'dimension'), rankOf(input!)];
  if (input!.kind !== 'tensor' || !input!.shape || elementOf(input!).kind !== 'float')
    return `needs a ranked tensor of floats, but has ${quoted(input!)}`;
  if (!sameType(elementOf(input!), elementOf(output!)) || !compatibleShapes(shapeOf(input!), shapeOf(output!)))
    return `needs outs to be like its input, ${quoted(input!)}, but it is ${quoted(output!)}`;
  if (op.results.length !== 1 || !sameType(op.results[0]!.type, output!)) return `must give ${quoted(output!)}`;
  return dimension >= 0 && dimension < rank
    ? undefined
    : `has no dimension ${dimension}, since its input has rank ${rank}`;
};

interface Row {
  readonly largest: number;
  readonly total: number;
  readonly undefinedBecause: string | undefined;
}

function evaluate({ op, operand, numerics, result }: Evaluation): Tensor[] {
  const [input, axis] = [operand(0), integerAttribute(op, 'dimension')];
  const { element, shape } = input;
  if (shape.join() !== operand(1).shape.join())
    throw new EvaluationError(
      `its input has the shape [${shape.join(', ')}], but outs has [${operand(1).shape.join(', ')}]`,
    );
  const layout = result(shape);
  const [read, { round, subtract, divide }] = [numerics.reals(input), numerics.arithmetic(element)];
  const [length, stride, sum] = [shape[axis]!, stridesOf(shape)[axis]!, numerics.accumulator(element)];
  const power = (index: number, largest: number): number => round(Math.exp(subtract(read(index), largest)));
  const measure = (first: number): Row => {
    let [largest, undefinedBecause]: [number, string | undefined] = [NaN, undefined];
    for (let k = 0; k < length; k++) {
      const x = read(first + k * stride);
      if (x > largest || Number.isNaN(largest)) largest = x;
      undefinedBecause ??= undefinedReason(input, first + k * stride);
    }
    for (let k = 0; k < length; k++) sum.add(power(first + k * stride, largest));
    return { largest, total: sum.take(), undefinedBecause };
  };
  // Rows take turns until the axes outside theirs move on.
  const rows: (Row & { readonly first: number })[] = [];
  const compute = (index: number): number => {
    const place = index % stride;
    const first = index - (index % (length * stride)) + place;
    if (rows[place]?.first !== first) rows[place] = { ...measure(first), first };
    const { largest, total, undefinedBecause } = rows[place];
    if (undefinedBecause !== undefined) numerics.markUndefined(undefinedBecause);
    return divide(power(index, largest), total);
  };
  return [numerics.fillReals(layout, compute)];
}

export const softmax = defineRunOp({
  name: 'linalg.softmax',
  summary:
    'Along one dimension: subtracts the largest element, raises e to each difference, and divides by the sum of those. Each step is rounded to the element type.',
  operands: [
    { name: 'inputs', type: anyType },
    { name: 'outputs', type: anyType },
  ],
  results: [many('results')],
  attributes: [{ name: 'dimension', kind: integerKind(64) }],
  format: `attr-dict dimension($dimension) ${INS_AND_OUTS} {-> type($results)}`,
  directives: SHARED_DIRECTIVES,
  checks: [takesNoMemref, typesAgree],
  accuracy: 'within-one-ulp',
  evaluate,
  sample: () => ({
    operands: ['tensor<2x3xf32>', 'tensor<2x3xf32>'],
    attributes: 'dimension = 1 : i64',
    results: ['tensor<2x3xf32>'],
  }),
});
