// A `!tosa.shape<n>` is n index values: as a type, as a constant and at run time.
import { INDEX, constantIntegers, elementCount, printInteger } from '../../../ir';
import type { Attribute, Operation, Type, Value } from '../../../ir';
import { attributeKind } from '../../../opdef';
import type { AttributeKind, Evaluation } from '../../../opdef';
import type { Layout } from '../../../tensor';

/** In a shape operand, a size that is left for the compiler to work out. */
export const INFERABLE = -1;

const isDenseOf = (given: Attribute, ...kinds: Type['kind'][]): boolean =>
  given.kind === 'elements' && given.resource === undefined && kinds.includes(given.type.element.kind);

export const indexElementsKind: AttributeKind = {
  ...attributeKind('index elements attribute', (given) => isDenseOf(given, 'index')),
  stores: (given) => isDenseOf(given, 'index', 'integer'),
};

export const shapeLength = (type: Type): number => (type.kind === 'shape' ? type.rank : 0);

export const shapeLayout = (length: number): Layout => ({ element: INDEX, shape: [length] });

export const printValues = (values: readonly number[]): string => values.map(printInteger).join(', ');
export const printSizes = (sizes: readonly number[]): string => `[${printValues(sizes)}]`;

/** The sizes in a shape operand, where a constant gives them. Like upstream's verifier, this folds no shape ops. */
export const constantSizes = (op: Operation, position: number): number[] | undefined =>
  constantIntegers(op.operands[position]!);

export function constantScalar(value: Value): number | undefined {
  const integers = constantIntegers(value);
  return integers?.length === 1 ? integers[0] : undefined;
}

/** The run-time values of a shape operand. */
export function readSizes({ operand, numerics }: Evaluation, position: number): number[] {
  const read = numerics.reals(operand(position));
  return Array.from({ length: elementCount(operand(position).shape) }, (_, index) => read(index));
}

export const readScalar = ({ operand, numerics }: Evaluation, position: number): number =>
  numerics.reals(operand(position))(0);
