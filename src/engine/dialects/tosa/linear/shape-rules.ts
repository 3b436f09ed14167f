// Shape rules are written once, on plain shapes: the verifier passes them the declared ones, and a run the actual ones.
import { DYNAMIC, shapeOf } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { failuresOf } from '../../../opdef';
import type { Evaluation, Failure, Finding } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import { sizeAt, sizesClash } from '../shared';

/** A shape for each operand; undefined where it is unranked. */
export type OperandShapes = readonly (Shape | undefined)[];

export const declaredShapes = (op: Operation): OperandShapes => op.operands.map(({ type }) => shapeOf(type));

export const actualShapes = ({ operands }: Evaluation): Shape[] => operands.map(({ shape }) => shape);

export const isFailure = (outcome: object): outcome is Failure => 'message' in outcome;

/** Ends a run over what the verifier would have refused, had it known the sizes. */
export function refuse(finding: Finding): void {
  const [failure] = failuresOf(finding);
  if (failure) throw new EvaluationError(failure.message);
}

export function orRefuse<Outcome extends object>(outcome: Outcome | Failure): Outcome {
  if (isFailure(outcome)) throw new EvaluationError(outcome.message);
  return outcome;
}

/**
 * The size of each lettered dimension, taken from the first operand that states it; the later ones must agree.
 * `nouns` has what upstream's message calls each letter.
 */
export function agreedSizes<Letter extends string>(
  nouns: Readonly<Record<Letter, string>>,
  operands: readonly (readonly [name: string, shape: Shape | undefined, letters: readonly NoInfer<Letter>[]])[],
): Record<Letter, number> | Failure {
  const sizes = Object.fromEntries(Object.keys(nouns).map((letter) => [letter, DYNAMIC])) as Record<Letter, number>;
  for (const [name, shape, letters] of operands) {
    for (const [axis, letter] of letters.entries()) {
      const size = sizeAt(shape, axis);
      if (sizesClash(sizes[letter], size)) {
        return {
          message: `expected ${nouns[letter]} of ${name} to match size ${sizes[letter]}, got ${size}`,
          help: `The operands' shapes are ${operands.map(([other, , its]) => `${other} [${its.join(', ')}]`).join(', ')}.`,
        };
      }
      if (size !== DYNAMIC) sizes[letter] = size;
    }
  }
  return sizes;
}
