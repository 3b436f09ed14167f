// Reading the index operands that say where an op works.
import { DYNAMIC, arrayAttribute } from '../ir';
import { EvaluationError, undefinedReason } from '../tensor';
import type { Tensor } from '../tensor';
import type { Evaluation } from './evaluation';
import { tensorsNamed } from './run-op';

/** A size, an offset or a bound. Nothing can be said of an op that is steered by an undefined one, so the run stops. */
export function readIndex({ op, operands, numerics }: Evaluation, tensor: Tensor): number {
  const reason = undefinedReason(tensor, 0);
  if (reason === undefined) return numerics.reals(tensor)(0);
  const name = op.operands[operands.indexOf(tensor)]?.name ?? 'an operand';
  throw new EvaluationError(`it depends on ${name}, which is undefined: ${reason}`);
}

export const readIndices = (evaluation: Evaluation, name: string): number[] =>
  tensorsNamed(evaluation, name).map((tensor) => readIndex(evaluation, tensor));

/** The numbers, with each DYNAMIC replaced by the next of `dynamic`. */
export function fillDynamic(numbers: readonly number[], dynamic: readonly number[]): number[] {
  let next = 0;
  return numbers.map((x) => (x === DYNAMIC ? dynamic[next++]! : x));
}

export const readMixedList = (evaluation: Evaluation, name: string, attribute: string): number[] =>
  fillDynamic(arrayAttribute(evaluation.op, attribute), readIndices(evaluation, name));
