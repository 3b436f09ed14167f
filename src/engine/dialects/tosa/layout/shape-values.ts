// A `!tosa.shape<n>` is n index values: as a type, as a constant and at run time.
import { INDEX, constantIntegers, constantOf, elementCount, printInteger } from '../../../ir';
import type { Type, Value } from '../../../ir';
import { attributeKind } from '../../../opdef';
import type { Evaluation } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Layout } from '../../../tensor';

/** In a shape operand, a size that is left for the compiler to work out. */
export const INFERABLE = -1;

/** A longer constant counts as unknown, so that a short splat cannot make a check spell out billions of sizes. */
const LONGEST_KNOWN_SHAPE = 2 ** 16;

export const indexElementsKind = attributeKind(
  'index elements attribute',
  (given) => given.kind === 'elements' && given.resource === undefined && given.type.element.kind === 'index',
);

export const shapeLength = (type: Type): number => (type.kind === 'shape' ? type.rank : 0);

export const shapeLayout = (length: number): Layout => ({ element: INDEX, shape: [length] });

export const printSizes = (sizes: readonly number[]): string => `[${sizes.map(printInteger).join(', ')}]`;

function constantOfAtMost(count: number, value: Value): number[] | undefined {
  const attribute = constantOf(value);
  const isShort = attribute?.kind === 'elements' && elementCount(attribute.type.shape ?? []) <= count;
  return isShort ? constantIntegers(value) : undefined;
}

/** The sizes in a shape operand, where a constant gives them. Like upstream's verifier, this folds no shape ops. */
export const constantSizes = (value: Value): number[] | undefined => constantOfAtMost(LONGEST_KNOWN_SHAPE, value);

export const constantScalar = (value: Value): number | undefined => constantOfAtMost(1, value)?.[0];

/** The run-time sizes in a shape operand, of which the op needs `length`. */
export function readSizes(evaluation: Evaluation, position: number, length?: number): number[] {
  const tensor = evaluation.operand(position);
  const count = elementCount(tensor.shape);
  if (count !== (length ?? count)) {
    throw new EvaluationError(
      `${evaluation.op.operands[position]!.name} holds ${count} values, but the op needs ${length}`,
    );
  }
  const read = evaluation.numerics.reals(tensor);
  return Array.from({ length: count }, (_, index) => read(index));
}

export const readScalar = (evaluation: Evaluation, position: number): number => readSizes(evaluation, position, 1)[0]!;
