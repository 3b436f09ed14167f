// The ops of the llvm dialect that stand among vector ops after a lowering.
import { elementCount, integerAttribute } from '../../ir';
import type { Operation } from '../../ir';
import { anyType, defineRunOp, integerKind } from '../../opdef';
import type { AttributeSpec, Check, OpDefinition } from '../../opdef';
import { unspecifiedBecause, viewOf } from '../../tensor';
import { poisonWith } from '../ub';
import { COMBINES_REALS, combining } from '../vector/combining';
import { hasShape, sameElements, vector } from '../vector/shared';

const noValue = (name: string): OpDefinition =>
  defineRunOp({
    name,
    summary:
      'A value that is left open. Narrowcast stores zeros, and marks them and all that follows from them as undefined.',
    results: [{ name: 'result', type: anyType }],
    format: 'attr-dict : type($result)',
    evaluate: poisonWith(unspecifiedBecause(`${name} has no value`)),
    sample: () => ({ operands: [], results: ['f32'] }),
  });

const sizes = (...names: string[]): AttributeSpec[] => names.map((name) => ({ name, kind: integerKind(32) }));
const sizesOf = (op: Operation, ...names: string[]): number[] => names.map((name) => integerAttribute(op, name));

const isMatrix = (name: string, rows: string, columns: string): Check =>
  hasShape(name, (op) => [elementCount(sizesOf(op, rows, columns).map((size) => Math.max(0, size)))]);

const transpose = defineRunOp({
  name: 'llvm.intr.matrix.transpose',
  summary: 'Transposes a matrix that a flat vector holds column by column.',
  operands: [vector('matrix')],
  results: [vector('result')],
  attributes: sizes('rows', 'columns'),
  format: '$matrix attr-dict : type($matrix) into type($result)',
  checks: [
    sameElements('matrix', 'result'),
    isMatrix('matrix', 'rows', 'columns'),
    isMatrix('result', 'rows', 'columns'),
  ],
  passesOn: 'rearrangement',
  evaluate({ op, operand, numerics, result }) {
    const shape = sizesOf(op, 'rows', 'columns');
    return [viewOf(numerics, result(operand(0).shape), operand(0), { shape, strides: [1, shape[0]!] })];
  },
  sample: () => ({
    operands: ['vector<6xf32>'],
    attributes: 'rows = 2 : i32, columns = 3 : i32',
    results: ['vector<6xf32>'],
  }),
});

const PRODUCT_SIZES = ['lhs_rows', 'lhs_columns', 'rhs_columns'];

const multiplyOp = defineRunOp({
  name: 'llvm.intr.matrix.multiply',
  summary:
    'Multiplies two matrices that flat vectors hold column by column. Each product and each partial sum is rounded.',
  operands: [vector('lhs'), vector('rhs')],
  results: [vector('result')],
  attributes: sizes(...PRODUCT_SIZES),
  format: '$lhs, $rhs attr-dict : (type($lhs), type($rhs)) -> type($result)',
  checks: [
    sameElements('lhs', 'rhs', 'result'),
    isMatrix('lhs', 'lhs_rows', 'lhs_columns'),
    isMatrix('rhs', 'lhs_columns', 'rhs_columns'),
    isMatrix('result', 'lhs_rows', 'rhs_columns'),
  ],
  onReals: COMBINES_REALS,
  accuracy: 'exact-in-order',
  evaluate(evaluation) {
    const [rows, inner, columns] = sizesOf(evaluation.op, ...PRODUCT_SIZES) as [number, number, number];
    return [
      combining(evaluation, evaluation.result([rows * columns]), ({ read, multiply, fold, fill }) => {
        const [a, b] = evaluation.operands.map(read);
        return fill((index) => {
          const term = (k: number): ReturnType<typeof multiply> =>
            multiply(a!(k * rows + (index % rows)), b!(Math.floor(index / rows) * inner + k));
          return fold(term(0), (take) => {
            for (let k = 1; k < inner; k++) take(term(k));
          });
        });
      }),
    ];
  },
  sample: () => ({
    operands: ['vector<6xf32>', 'vector<3xf32>'],
    attributes: 'lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 1 : i32',
    results: ['vector<2xf32>'],
  }),
});

export const LLVM_OPS: readonly OpDefinition[] = [
  noValue('llvm.mlir.poison'),
  noValue('llvm.mlir.undef'),
  transpose,
  multiplyOp,
];
