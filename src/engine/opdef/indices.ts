// Reading the index operands that say where an op works.
import { DYNAMIC, arrayAttribute } from '../ir';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';
import type { Evaluation } from './evaluation';
import { tensorsNamed } from './run-op';

/** For a size, an offset or a condition. Nothing can be said of an op that an undefined one steers, so the run stops. */
export function requireDefined({ op, operands }: Evaluation, tensor: Tensor): Tensor {
  if (!tensor.undefinedElements?.marks.some(Boolean)) return tensor;
  const name = op.operands[operands.indexOf(tensor)]?.name ?? 'a value';
  throw new EvaluationError(`it depends on ${name}, which is undefined: ${tensor.undefinedElements.reasons[0]}`);
}

export const readIndex = (evaluation: Evaluation, tensor: Tensor): number =>
  evaluation.numerics.reals(requireDefined(evaluation, tensor))(0);

export const readIndices = (evaluation: Evaluation, name: string): number[] =>
  tensorsNamed(evaluation, name).map((tensor) => readIndex(evaluation, tensor));

/** The numbers, with each DYNAMIC replaced by the next of `dynamic`. */
export function fillDynamic(numbers: readonly number[], dynamic: readonly number[]): number[] {
  let next = 0;
  return numbers.map((x) => (x === DYNAMIC ? dynamic[next++]! : x));
}

export const readMixedList = (evaluation: Evaluation, name: string, attribute: string): number[] =>
  fillDynamic(arrayAttribute(evaluation.op, attribute), readIndices(evaluation, name));
