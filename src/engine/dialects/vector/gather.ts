// Reading and writing the elements of a tensor that a vector of indices names.
import { elementCount } from '../../ir';
import type { Operation, Shape } from '../../ir';
import { anyType, constraint, indexOperands, integerKind, readIndices, tensorsNamed } from '../../opdef';
import type { Evaluation, OpDefinition, ValueSpec } from '../../opdef';
import { indexOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import { BASE, indexesBase, requireTensor, writtenTensor } from './base';
import {
  defineVectorOp,
  hasShape,
  laneReader,
  maskType,
  moveOrMark,
  printShape,
  sameElements,
  shapeNamed,
  vector,
} from './shared';

const integerVector = constraint(
  'a vector of integers',
  (type) => type.kind === 'vector' && (type.element.kind === 'integer' || type.element.kind === 'index'),
);

const PLACES: readonly ValueSpec[] = [
  BASE,
  indexOperands('offsets'),
  { name: 'indices', type: integerVector, suggest: () => ({ kind: 'range', min: 0, max: 1 }) },
  { name: 'mask', type: maskType },
];

const ALIGNMENT = { name: 'alignment', kind: integerKind(64), optional: true } as const;

const lanesOf = (op: Operation): Shape => shapeNamed(op, 'indices');

/** As in LLVM, an index counts elements in row-major order from the offsets on, so it may run into later rows. */
function placeReader(evaluation: Evaluation, outerMask?: Tensor): (lane: number) => number | string | undefined {
  const { numerics, operand } = evaluation;
  const { shape } = operand(0);
  const start = indexOf(shape, readIndices(evaluation, 'offsets'));
  const read = numerics.reals(tensorsNamed(evaluation, 'indices')[0]!);
  const [isOn, isOnToo] = [laneReader(numerics, tensorsNamed(evaluation, 'mask')[0]), laneReader(numerics, outerMask)];
  return (lane) => {
    if (!isOn(lane) || !isOnToo(lane)) return undefined;
    const place = start + read(lane);
    return Number.isInteger(place) && place >= 0 && place < elementCount(shape)
      ? place
      : `an index leaves the shape ${printShape(shape)}`;
  };
}

const gather = defineVectorOp({
  name: 'gather',
  summary:
    'Reads the elements of a tensor that lie so many places after the offsets. A lane that is masked off takes the pass-through value.',
  operands: [...PLACES, vector('pass_thru')],
  results: [vector('result')],
  attributes: [ALIGNMENT],
  format:
    '$base[$offsets] [$indices], $mask, $pass_thru attr-dict : type($base), type($indices), type($mask), type($pass_thru) into type($result)',
  checks: [
    sameElements('base', 'pass_thru', 'result'),
    indexesBase('offsets'),
    ...['mask', 'pass_thru', 'result'].map((name) => hasShape(name, lanesOf)),
  ],
  maskShape: lanesOf,
  takesPassthru: true,
  passesOn: 'rearrangement',
  evaluate(evaluation, masking) {
    const [base, own] = [evaluation.operand(0), evaluation.operands.at(-1)!];
    const [placeOf, passthru] = [placeReader(evaluation, masking?.mask), masking?.passthru];
    const takesOwn = laneReader(evaluation.numerics, passthru && masking?.mask);
    const [inBase, lanes] = [elementCount(base.shape), elementCount(own.shape)];
    const locate = (lane: number): number | string => placeOf(lane) ?? inBase + (takesOwn(lane) ? 0 : lanes) + lane;
    return [moveOrMark(evaluation, own.shape, passthru ? [base, own, passthru] : [base, own], locate)];
  },
  sample: () => ({
    operands: [
      'tensor<6xf32>',
      { type: 'index', constant: 0 },
      { type: 'vector<3xi32>', constant: [5, 0, 2] },
      'vector<3xi1>',
      'vector<3xf32>',
    ],
    results: ['vector<3xf32>'],
  }),
});

const scatter = defineVectorOp({
  name: 'scatter',
  summary:
    'Gives a tensor with the lanes of a vector written so many places after the offsets. Of two lanes with one index, the later is kept.',
  operands: [...PLACES, vector('value')],
  results: [{ name: 'result', type: anyType, variadic: true, optional: true }],
  attributes: [ALIGNMENT],
  format:
    '$base[$offsets] [$indices], $mask, $value attr-dict : type($base), type($indices), type($mask), type($value) {-> type($result)}',
  checks: [
    sameElements('base', 'value', 'result'),
    indexesBase('offsets'),
    ...['mask', 'value'].map((name) => hasShape(name, lanesOf)),
  ],
  passesOn: 'rearrangement',
  evaluate(evaluation) {
    requireTensor(evaluation.op);
    return [writtenTensor(evaluation, evaluation.operands.at(-1)!, evaluation.operand(0), placeReader(evaluation))];
  },
  sample: () => ({
    operands: [
      'tensor<6xf32>',
      { type: 'index', constant: 0 },
      { type: 'vector<3xi32>', constant: [5, 0, 2] },
      'vector<3xi1>',
      'vector<3xf32>',
    ],
    results: ['tensor<6xf32>'],
  }),
});

export const GATHER_OPS: readonly OpDefinition[] = [gather, scatter];
