import { bitLength } from '../../../formats';
import { suggestNonzero, suggestPositive } from '../../../opdef';
import type { OpDefinition } from '../../../opdef';
import { Formula } from '../../../tensor';
import type { Application } from '../../../tensor';
import { boolTensor, floatTensor } from '../shared';
import { erf, estimateErf } from './erf';
import { defineActivation, defineUnary } from './family';
import type { ElementwiseDescription } from './family';
import type { Kernels } from './kernel';

/** An op that computes a function in f64 and rounds its value. */
function approximated(
  name: string,
  summary: string,
  compute: (x: number) => number,
  estimate?: Application['estimate'],
): ElementwiseDescription {
  return {
    name,
    summary,
    accuracy: 'within-one-ulp',
    real: (_, x) => compute(x),
    realFormula: (_, x) => Formula.apply({ compute, estimate }, x),
  };
}

function sigmoid(x: number): number {
  // The exponential of a large -x would overflow while the result is still a subnormal.
  const small = Math.exp(-Math.abs(x));
  return (x < 0 ? small : 1) / (1 + small);
}

const FLIPS_BITS: Kernels = { integer: (_, x) => ~x, integerFormula: (_, x) => Formula.xor(x, -1) };

const UNARY: readonly ElementwiseDescription[] = [
  {
    name: 'abs',
    summary: 'The magnitude of each element. That of the most negative integer is undefined.',
    real: (_, x) => Math.abs(x),
    integer: ({ inRange }, x) => inRange(x < 0n ? -x : x),
    realFormula: (_, x) => Formula.abs(x),
    integerFormula: ({ format }, x) => Formula.fitting(Formula.abs(x), format),
  },
  { name: 'bitwise_not', summary: 'Flips every bit of each integer.', ...FLIPS_BITS },
  {
    name: 'logical_not',
    summary: 'Turns true into false and false into true.',
    type: boolTensor,
    sampleElement: 'i1',
    ...FLIPS_BITS,
  },
  {
    name: 'clz',
    summary: "Counts the zeros above each integer's highest set bit.",
    integer: ({ format: { bits } }, x) => BigInt(bits - bitLength(BigInt.asUintN(bits, x))),
    integerFormula: ({ format: { bits } }, x) =>
      Formula.apply({ compute: (integer) => Math.min(bits, Math.clz32(integer << (32 - bits))) }, x),
  },
  {
    name: 'ceil',
    summary: 'Rounds each element up to a whole number.',
    real: (_, x) => Math.ceil(x),
    realFormula: (_, x) => Formula.ceil(x),
  },
  {
    name: 'floor',
    summary: 'Rounds each element down to a whole number.',
    real: (_, x) => Math.floor(x),
    realFormula: (_, x) => Formula.floor(x),
  },
  {
    name: 'reciprocal',
    summary: 'One divided by each element.',
    suggest: [suggestNonzero],
    real: ({ arithmetic }, x) => arithmetic.divide(1, x),
    realFormula: ({ type }, x) => Formula.divide(1, x, type),
  },
  { ...approximated('cos', 'The cosine of each element, in radians.', Math.cos), type: floatTensor },
  { ...approximated('sin', 'The sine of each element, in radians.', Math.sin), type: floatTensor },
  approximated('exp', 'e to the power of each element.', Math.exp),
  { ...approximated('log', 'The natural logarithm of each element.', Math.log), suggest: [suggestPositive] },
  {
    ...approximated('rsqrt', 'One divided by the square root of each element.', (x) => 1 / Math.sqrt(x)),
    realFormula: (_, x) => Formula.divide(1, Formula.sqrt(x)),
    suggest: [suggestPositive],
  },
];

const ACTIVATIONS: readonly ElementwiseDescription[] = [
  approximated('erf', 'The Gauss error function, which runs from -1 to 1 and underlies GELU.', erf, estimateErf),
  approximated('sigmoid', 'The logistic function 1 / (1 + exp(-x)), which runs from 0 to 1.', sigmoid),
  approximated('tanh', 'The hyperbolic tangent, which runs from -1 to 1.', Math.tanh),
];

export const UNARY_OPS: readonly OpDefinition[] = [...UNARY.map(defineUnary), ...ACTIVATIONS.map(defineActivation)];
