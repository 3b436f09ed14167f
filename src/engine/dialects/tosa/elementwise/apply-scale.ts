import { constraint, elementwise, signless } from '../../../opdef';
import type { Evaluation, TypeConstraint } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import { applyScale16, applyScale32, defineTosaOp, tensorOf, tosaInteger } from '../shared';
import { broadcastOf, smallIntegers, spread } from './kernel';
import { ROUNDING_MODE, SAMPLE_ROUNDING_MODE, roundsTwice, suggestMultiplier, suggestShift } from './scaling';

/** A scalar, or a vector or tensor of them. */
function like(summary: string, element: TypeConstraint): TypeConstraint {
  const tensor = tensorOf(element);
  return constraint(summary, (type, rules) =>
    type.kind === 'vector'
      ? element.accepts(type.element, rules) && (rules.scalesRankZeroVectors || type.shape?.length !== 0)
      : element.accepts(type, rules) || tensor.accepts(type, rules),
  );
}

const integerLike = like('signless-integer-like', tosaInteger);

/** Lowered rescales widen a 16-bit multiplier to i32, so only its value tells which of the two scalings is meant. */
const LARGEST_16_BIT_MULTIPLIER = 32767;

function evaluate({ op, operands, result, numerics }: Evaluation): Tensor[] {
  const shape = broadcastOf(operands);
  const [readValue, readMultiplier, readShift] = operands.map((tensor) =>
    spread(smallIntegers(numerics, tensor, true), tensor, shape),
  );
  const doubleRound = roundsTwice(op);
  const markUndefined = (reason: string): void => numerics.markUndefined(reason);
  return [
    numerics.fillIntegers(result(shape), (index) => {
      const [value, multiplier, shift] = [readValue!(index), readMultiplier!(index), readShift!(index)];
      return doubleRound || multiplier > LARGEST_16_BIT_MULTIPLIER
        ? applyScale32(value, multiplier, shift, doubleRound, markUndefined)
        : applyScale16(value, multiplier, shift, markUndefined);
    }),
  ];
}

export const applyScale = defineTosaOp({
  name: 'apply_scale',
  summary:
    'The step inside rescale: value * multiplier / 2^shift, with rounding. A utility outside the specification that also takes scalars.',
  operands: [
    { name: 'value', type: integerLike },
    { name: 'multiplier', type: integerLike, suggest: suggestMultiplier },
    { name: 'shift', type: like('signless-integer-8-bit-like', signless(8)), suggest: suggestShift },
  ],
  results: [{ name: 'output', type: integerLike }],
  attributes: [ROUNDING_MODE],
  syntax: { kind: 'functional', bareEnums: true },
  traits: [elementwise],
  target: { ranksAndSizes: false },
  evaluate,
  sample: ([value = 'i32', multiplier = 'i32']) => ({
    operands: [value, multiplier, 'i8'].map((element) => `tensor<4x${element}>`),
    attributes: SAMPLE_ROUNDING_MODE,
    results: ['tensor<4xi32>'],
  }),
});
