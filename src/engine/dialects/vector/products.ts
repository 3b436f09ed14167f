// Multiply-adds, element by element.
import { elementCount, elementOf, resultType } from '../../ir';
import type { Type } from '../../ir';
import { constraint } from '../../opdef';
import type { OpDefinition, Remark } from '../../opdef';
import type { Numerics } from '../../tensor';
import { COMBINES_REALS, KIND_OR_ADD, combining, kindFits, kindOf } from './combining';
import {
  defineVectorOp,
  dimensionsOf,
  laneReader,
  sameElements,
  scalableOf,
  scalarOrVector,
  shapeNamed,
  vector,
  vectorOf,
} from './shared';

/** These ops become `llvm.fmuladd`, which fuses only where the machine has an instruction. On x86-64 that is f32 and f64. */
const isFused = (element: Type): boolean => element.kind === 'float' && element.width >= 32;

const FUSING = 'As in mlir-runner on x86-64, f32 and f64 are rounded once, and narrower types round the product too.';

function multiplyAdder(numerics: Numerics, element: Type): (a: number, b: number, c: number) => number {
  const { fma, add, multiply } = numerics.arithmetic(element);
  return isFused(element) ? fma : (a, b, c) => add(multiply(a, b), c);
}

const remarkOnFusing: Remark = ({ op, operands }, _, { element }) =>
  operands.length === 3 && kindOf(op) === 'add' && element.kind === 'float' && !isFused(element)
    ? `The product is rounded before it is added, as on x86-64. A machine with a fused ${element.text} instruction would round once.`
    : undefined;

const floatVector = constraint('a vector of floats', (type) => type.kind === 'vector' && type.element.kind === 'float');

const fma = defineVectorOp({
  name: 'fma',
  summary: `Gives lhs * rhs + acc for each element. ${FUSING}`,
  operands: [{ name: 'lhs', type: floatVector }, vector('rhs'), vector('acc')],
  results: [vector('result')],
  format: '$lhs, $rhs, $acc attr-dict : type($lhs)',
  implied: { rhs: 'lhs', acc: 'lhs', result: 'lhs' },
  remark: remarkOnFusing,
  accuracy: 'exact-in-order',
  evaluate({ operand, operands, numerics, result }) {
    const layout = result(operand(0).shape);
    const [a, b, c] = operands.map((tensor) => numerics.reals(tensor));
    const multiplyAdd = multiplyAdder(numerics, layout.element);
    return [numerics.fillReals(layout, (i) => multiplyAdd(a!(i), b!(i), c!(i)))];
  },
  sample: () => ({ operands: Array<string>(3).fill('vector<4xf32>'), results: ['vector<4xf32>'] }),
});

function outerType(typeOf: (name: string) => Type): Type {
  const factors = [typeOf('lhs'), typeOf('rhs')];
  const scalable = factors.flatMap((type) => dimensionsOf(type).map((_, axis) => scalableOf(type)[axis] ?? false));
  return vectorOf(factors.flatMap(dimensionsOf), elementOf(factors[0]!), scalable);
}

const outerProduct = defineVectorOp({
  name: 'outerproduct',
  summary: `Multiplies each element of one vector by each of another, or by a number, and combines the products with the accumulator if there is one. ${FUSING}`,
  operands: [
    vector('lhs'),
    { name: 'rhs', type: scalarOrVector },
    { ...vector('acc'), variadic: true, optional: true },
  ],
  results: [vector('result')],
  attributes: [KIND_OR_ADD],
  format: '$lhs, $rhs{, $acc} attr-dict : type($lhs), type($rhs)',
  implied: { acc: outerType, result: outerType },
  checks: [
    sameElements('lhs', 'rhs'),
    (op) =>
      shapeNamed(op, 'lhs').length === 1 && shapeNamed(op, 'rhs').length <= 1
        ? undefined
        : 'needs a vector of one dimension, and another or a number',
    kindFits,
  ],
  maskShape: (op) => dimensionsOf(resultType(op)),
  remark: remarkOnFusing,
  onReals: COMBINES_REALS,
  accuracy: 'exact-in-order',
  evaluate(evaluation, masking) {
    const { op, operand, operands, numerics, result } = evaluation;
    const layout = result([...operand(0).shape, ...operand(1).shape]);
    const [columns, isOn] = [elementCount(operand(1).shape), laneReader(numerics, masking?.mask)];
    const [row, column] = [(i: number) => Math.floor(i / columns), (i: number) => i % columns];
    if (operands.length === 3 && layout.element.kind === 'float' && kindOf(op) === 'add') {
      const [a, b, c] = operands.map((tensor) => numerics.reals(tensor));
      const multiplyAdd = multiplyAdder(numerics, layout.element);
      return [numerics.fillReals(layout, (i) => (isOn(i) ? multiplyAdd(a!(row(i)), b!(column(i)), c!(i)) : c!(i)))];
    }
    return [
      combining(evaluation, layout, ({ read, multiply, combine, fill }) => {
        const [a, b, c] = operands.map(read);
        return fill((i) => {
          if (!isOn(i)) {
            if (c) return c(i);
            numerics.markUndefined('its lane is masked off, and there is no accumulator to keep');
          }
          const product = multiply(a!(row(i)), b!(column(i)));
          return c ? combine(product, c(i)) : product;
        });
      }),
    ];
  },
  sample: () => ({ operands: ['vector<2xf32>', 'vector<3xf32>'], results: ['vector<2x3xf32>'] }),
});

export const PRODUCT_OPS: readonly OpDefinition[] = [fma, outerProduct];
