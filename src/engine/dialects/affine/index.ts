// The affine dialect's index arithmetic. Its loops, loads and stores work on memory, and are not run.
import { DYNAMIC, applyAffineMap, arrayAttribute, printAffineMap, requireAttribute } from '../../ir';
import type { AffineMap, Operation } from '../../ir';
import {
  affineMapKind,
  anyIndex,
  defineRunOp,
  fillDynamic,
  indexOperands,
  printNames,
  sizesAttribute,
  tensorsNamed,
  unitKind,
  valuesNamed,
} from '../../opdef';
import type { Check, Directive, Evaluation, OpDefinition } from '../../opdef';
import { unspecifiedBecause } from '../../tensor';
import type { Tensor } from '../../tensor';

const mapOf = (op: Operation): AffineMap => requireAttribute(op, 'map', 'affine-map').map;

const NO_RESULT = unspecifiedBecause('an affine map divides by zero or a negative number, or reaches 2^53');
const NO_BASIS = unspecifiedBecause('a size of the basis is not positive');

/** `(%dimensions)[%symbols]` */
const inputs: Directive = {
  parse(parser, form) {
    const { dimensions, symbols } = mapOf(parser.op);
    const list = (open: string, close: string, wanted: number, noun: string): ReturnType<typeof parser.valueNames> => {
      if (open === '[' && wanted === 0 && !parser.at(open)) return [];
      const span = parser.here();
      parser.expect(open);
      const names = parser.valueNames();
      parser.expect(close);
      return names.length === wanted
        ? names
        : parser.fail(`is given ${names.length} ${noun} for a map of ${wanted}`, span);
    };
    form.operands.set('inputs', [...list('(', ')', dimensions, 'dimensions'), ...list('[', ']', symbols, 'symbols')]);
  },
  print(printer, op) {
    const { dimensions, symbols } = mapOf(op);
    printer.write(`(${printNames(printer, op.operands.slice(0, dimensions))})`);
    if (symbols > 0) printer.write(`[${printNames(printer, op.operands.slice(dimensions))}]`);
  },
};

const readAll = ({ numerics }: Evaluation, tensors: readonly Tensor[]): number[] =>
  tensors.map((tensor) => numerics.reals(tensor)(0));

/** `pick` is absent for a map of one result. */
function mapOp(name: string, summary: string, sample: string, pick?: (a: number, b: number) => number): OpDefinition {
  const mapFits: Check = (op) => {
    const { dimensions, symbols, results } = mapOf(op);
    if (op.operands.length !== dimensions + symbols)
      return `has ${op.operands.length} operands for a map of ${dimensions + symbols} inputs`;
    if (pick ? results.length > 0 : results.length === 1) return undefined;
    return `needs a map of ${pick ? 'at least ' : ''}one result, but has ${results.length}`;
  };
  return defineRunOp({
    name: `affine.${name}`,
    summary,
    operands: [indexOperands('inputs')],
    results: [{ name: 'result', type: anyIndex }],
    attributes: [{ name: 'map', kind: affineMapKind }],
    format: '$map @inputs attr-dict',
    directives: { inputs },
    checks: [mapFits],
    evaluate({ op, operands, numerics, result }) {
      const [map, readers] = [mapOf(op), operands.map((operand) => numerics.reals(operand))];
      const compute = (): number => {
        const value = applyAffineMap(
          map,
          readers.map((read) => read(0)),
        ).reduce((a, b) => pick!(a, b));
        if (Number.isSafeInteger(value)) return value;
        numerics.markUndefined(NO_RESULT);
        return 0;
      };
      return [numerics.fillIntegers(result([]), compute)];
    },
    remark(evaluation) {
      const given = readAll(evaluation, evaluation.operands);
      const results = applyAffineMap(mapOf(evaluation.op), given);
      if (results.some(Number.isNaN)) return undefined;
      return `${printAffineMap(mapOf(evaluation.op))} takes (${given.join(', ')}) to (${results.join(', ')}).`;
    },
    sample: () => ({ operands: ['index'], attributes: `map = affine_map<(d0) -> (${sample})>`, results: ['index'] }),
  });
}

const BASIS = { ...indexOperands('dynamic_basis'), suggest: () => ({ kind: 'range', min: 2, max: 8 }) as const };

/** The outermost size is only a hint, and may be left out. */
const basisFits = (op: Operation, indices: number): string | undefined => {
  const basis = arrayAttribute(op, 'static_basis');
  if (basis.some((size) => size <= 0 && size !== DYNAMIC)) return 'needs positive sizes in its basis';
  if (indices > 0 && (basis.length === indices || basis.length === indices - 1)) return undefined;
  return `has a basis of ${basis.length} sizes for ${indices} indices`;
};

/** The sizes of all axes but the outermost; undefined if one is not positive. */
function innerSizes(evaluation: Evaluation, indices: number): bigint[] | undefined {
  const dynamic = readAll(evaluation, tensorsNamed(evaluation, 'dynamic_basis'));
  const basis = fillDynamic(arrayAttribute(evaluation.op, 'static_basis'), dynamic);
  if (basis.every((size) => size > 0)) return basis.slice(basis.length - indices + 1).map(BigInt);
  evaluation.numerics.markUndefined(NO_BASIS);
  return undefined;
}

const modulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;

const delinearizeOp = defineRunOp({
  name: 'affine.delinearize_index',
  summary: 'Splits a flat index into one coordinate for each size of the basis, the outermost first.',
  operands: [{ name: 'linear_index', type: anyIndex }, BASIS],
  results: [{ name: 'multi_index', type: anyIndex, variadic: true }],
  attributes: [sizesAttribute('static_basis')],
  format: '$linear_index into (mixed($dynamic_basis, $static_basis)) attr-dict : type($multi_index)',
  checks: [(op) => basisFits(op, op.results.length)],
  evaluate(evaluation) {
    const { op, numerics, operand, result } = evaluation;
    return op.results.map((_, axis) =>
      numerics.fillIntegers(result([], axis), () => {
        const [flat, sizes] = [numerics.integers(operand(0))(0), innerSizes(evaluation, op.results.length)];
        if (!sizes) return 0;
        const stride = sizes.slice(axis).reduce((a, b) => a * b, 1n);
        const quotient = (flat - modulo(flat, stride)) / stride;
        return axis === 0 ? quotient : modulo(quotient, sizes[axis - 1]!);
      }),
    );
  },
  sample: () => ({ operands: ['index'], attributes: 'static_basis = array<i64: 2, 4>', results: ['index', 'index'] }),
});

const linearizeOp = defineRunOp({
  name: 'affine.linearize_index',
  summary: 'Joins one coordinate for each size of the basis, the outermost first, into a flat index.',
  operands: [indexOperands('multi_index'), BASIS],
  results: [{ name: 'linear_index', type: anyIndex }],
  attributes: [sizesAttribute('static_basis'), { name: 'disjoint', kind: unitKind('disjoint'), optional: true }],
  format: '{$disjoint} [$multi_index] by (mixed($dynamic_basis, $static_basis)) attr-dict : type($linear_index)',
  checks: [(op) => basisFits(op, valuesNamed(op, 'multi_index').length)],
  evaluate(evaluation) {
    const { numerics, result } = evaluation;
    const flatIndex = (): bigint | number => {
      const coordinates = tensorsNamed(evaluation, 'multi_index').map((tensor) => numerics.integers(tensor)(0));
      const sizes = innerSizes(evaluation, coordinates.length);
      return sizes ? coordinates.reduce((flat, coordinate, axis) => flat * sizes[axis - 1]! + coordinate) : 0;
    };
    return [numerics.fillIntegers(result([]), flatIndex)];
  },
  sample: () => ({
    operands: ['index', 'index'],
    attributes: 'operandSegmentSizes = array<i32: 2, 0>, static_basis = array<i64: 2, 4>',
    results: ['index'],
  }),
});

export const AFFINE_OPS: readonly OpDefinition[] = [
  mapOp('apply', 'Works out an affine map of one result, for these dimensions and symbols.', 'd0 * 2 + 1'),
  mapOp('min', 'The least result of an affine map, as for the size of a last, partial tile.', '-d0 + 10, 4', Math.min),
  mapOp('max', 'The greatest result of an affine map.', 'd0 - 1, 0', Math.max),
  delinearizeOp,
  linearizeOp,
];
