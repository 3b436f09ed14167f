// Ops that make masks, and the op that puts another under one.
import { arrayAttribute, elementCount, printResultTypes, resultType, typesOf } from '../../ir';
import type { Operation, Shape } from '../../ir';
import {
  AS_FOR_FLOATS,
  anyType,
  defineRunOp,
  ensureTerminator,
  indexOperands,
  inputsOf,
  sizesAttribute,
} from '../../opdef';
import type { Check, Directive, Evaluation, Finding, OpDefinition } from '../../opdef';
import { coordinatesOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  defineVectorOp,
  dimensionsOf,
  findMaskable,
  hasShape,
  laneReader,
  maskType,
  printShape,
  requireFixedLengths,
} from './shared';

const YIELD = 'vector.yield';

function boxMask({ op, numerics, result }: Evaluation, sizeOf: (axis: number) => number): Tensor[] {
  const shape = dimensionsOf(resultType(op));
  const lanes = shape.length > 0 ? shape : [1];
  const isInside = (index: number): boolean => coordinatesOf(lanes, index).every((at, axis) => at < sizeOf(axis));
  return [numerics.fillIntegers(result(shape), (index) => Number(isInside(index)))];
}

function oneForEachDimension(op: Operation, count: number): Finding {
  const wanted = Math.max(1, dimensionsOf(resultType(op)).length);
  return count === wanted ? undefined : `needs ${wanted} sizes, but has ${count}`;
}

const constantMask = defineVectorOp({
  name: 'constant_mask',
  summary: 'A mask that is on in a box of the given sizes, which starts at the first element.',
  results: [{ name: 'result', type: maskType }],
  attributes: [sizesAttribute('mask_dim_sizes')],
  format: '$mask_dim_sizes attr-dict : type($result)',
  checks: [
    (op) => oneForEachDimension(op, arrayAttribute(op, 'mask_dim_sizes').length),
    (op) => {
      const [sizes, shape] = [arrayAttribute(op, 'mask_dim_sizes'), dimensionsOf(resultType(op))];
      return sizes.every((size, axis) => size >= 0 && size <= (shape[axis] ?? 1))
        ? undefined
        : `has the sizes ${printShape(sizes)}, which do not fit the shape ${printShape(shape)}`;
    },
  ],
  evaluate: (evaluation) => boxMask(evaluation, (axis) => arrayAttribute(evaluation.op, 'mask_dim_sizes')[axis]!),
  sample: () => ({ operands: [], attributes: 'mask_dim_sizes = array<i64: 3>', results: ['vector<4xi1>'] }),
});

const createMask = defineVectorOp({
  name: 'create_mask',
  summary: 'A mask that is on in a box whose sizes are operands. Each size is clamped to its dimension.',
  operands: [indexOperands('sizes')],
  results: [{ name: 'result', type: maskType }],
  format: '$sizes attr-dict : type($result)',
  checks: [(op) => oneForEachDimension(op, op.operands.length)],
  evaluate(evaluation) {
    const sizes = evaluation.operands.map((size) => evaluation.numerics.reals(size));
    return boxMask(evaluation, (axis) => sizes[axis]!(0));
  },
  sample: () => ({ operands: [{ type: 'index', constant: 3 }], results: ['vector<4xi1>'] }),
});

const bodyOf = (op: Operation): readonly Operation[] => op.regions[0]!.blocks[0]?.operations ?? [];

/** The custom form leaves out the yield of the masked op's results. */
const body: Directive = {
  parse(parser) {
    const region = parser.region();
    const last = region.blocks.at(-1)?.operations.at(-1);
    if (last?.name !== YIELD) ensureTerminator(parser, region, YIELD).operands = [...(last?.results ?? [])];
  },
  print(printer, op) {
    const [region, operations] = [op.regions[0]!, bodyOf(op)];
    const written = { ...region.blocks[0]!, operations: operations.slice(0, 1) };
    printer.write(' ');
    printer.region({ ...region, blocks: [written] });
  },
};

const bodyFits: Check = (op, rules) => {
  const operations = bodyOf(op);
  const [inner, last] = [operations.length === 2 ? operations[0] : undefined, operations.at(-1)];
  if (operations.length > 2 || last?.name !== YIELD || op.regions[0]!.blocks[0]!.arguments.length > 0)
    return 'needs a region with at most one op, and a yield';
  const [yielded, wanted] = [last.operands, op.results].map((values) => printResultTypes(typesOf(values)));
  if (yielded !== wanted) return `has the results ${wanted}, but its region gives ${yielded}`;
  const passthru = op.operands[1];
  if (passthru && passthru.type.text !== wanted) return `needs a passthru of the result's type, ${wanted}`;
  const hasMask = (shape: Shape): Finding => hasShape('mask', () => shape)(op, rules);
  if (!inner) return passthru && hasMask(dimensionsOf(passthru.type));
  const maskable = findMaskable(inner);
  if (!maskable) return `cannot mask ${inner.name}`;
  if (inner.results.length !== last.operands.length || inner.results.some((value, i) => value !== last.operands[i]))
    return 'must yield the results of the op that it masks';
  if (passthru && !maskable.takesPassthru) return `cannot give a passthru to ${inner.name}`;
  return inner.damaged ? undefined : hasMask(maskable.maskShape!(inner));
};

const maskOp = defineVectorOp({
  name: 'mask',
  summary:
    'Runs one transfer, gather, reduction or product on the lanes where a mask is on. The other lanes are neither read nor written, and add nothing to a sum.',
  operands: [
    { name: 'mask', type: maskType },
    { name: 'passthru', type: anyType, variadic: true, optional: true },
  ],
  results: [{ name: 'results', type: anyType, variadic: true }],
  regions: [{ name: 'body', singleBlock: true }],
  format: '$mask{, $passthru} @body attr-dict : type($mask) {-> types($results)} @passthruType',
  directives: {
    body,
    passthruType: {
      parse: (_, form) => void form.types.set('passthru', form.types.get('results')?.slice(0, 1) ?? []),
      print() {},
    },
  },
  checksAfterRegions: [bodyFits],
  onReals: AS_FOR_FLOATS,
  accuracy: 'exact-in-order',
  evaluate(evaluation) {
    const { op, numerics, result } = evaluation;
    const [mask, passthru] = evaluation.operands.slice(0, op.operands.length);
    const [inner, inputs] = [bodyOf(op)[0]!, inputsOf(op, undefined)];
    const operands = inner.operands.map((value) => evaluation.operand(inputs.lastIndexOf(value)));
    requireFixedLengths(inner);
    const masked = { ...evaluation, op: inner, operands, operand: (position: number) => operands[position]! };
    if (inner.name !== YIELD) return findMaskable(inner)!.evaluate(masked, { mask: mask!, passthru });
    const isOn = laneReader(numerics, passthru && mask);
    return operands.map((value, position) =>
      numerics.move(result(value.shape, position), passthru ? [value, passthru] : [value], (i) =>
        isOn(i) ? i : elementCount(value.shape) + i,
      ),
    );
  },
  sample: () => ({
    operands: ['vector<4xi1>'],
    regions: `({
    %sum = "vector.reduction"(%mask) <{kind = #vector.kind<or>}> : (vector<4xi1>) -> i1
    "vector.yield"(%sum) : (i1) -> ()
  })`,
    results: ['i1'],
  }),
});

const yieldOp = defineRunOp({
  name: YIELD,
  summary: 'Ends the region of vector.mask, and hands its values back.',
  operands: [{ name: 'values', type: anyType, variadic: true }],
  format: 'attr-dict {$values : type($values)}',
  terminator: true,
});

export const MASK_OPS: readonly OpDefinition[] = [constantMask, createMask, maskOp, yieldOp];
