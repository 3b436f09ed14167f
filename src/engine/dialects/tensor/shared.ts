import { DYNAMIC, elementOf, printDimension, resultType, shapeOf, typesOf } from '../../ir';
import type { Operation, Shape } from '../../ir';
import { constraint, fillDynamic, indexOperands, readIndices, suggestValue, valuesNamed } from '../../opdef';
import type { Check, Evaluation, Finding, ValueSpec } from '../../opdef';

export const anyTensor = constraint('tensor of any type values', ({ kind }) => kind === 'tensor');

export const printShape = (shape: Shape): string => `[${shape.map(printDimension).join(', ')}]`;

export const shapeNamed = (op: Operation, name: string): Shape => shapeOf(valuesNamed(op, name)[0]!.type)!;

export const sameElementType =
  (...names: string[]): Check =>
  (op) => {
    const elements = new Set(
      typesOf(names.flatMap((name) => valuesNamed(op, name))).map((type) => elementOf(type).text),
    );
    if (elements.size <= 1) return undefined;
    return `needs one element type for ${names.join(' and ')}, but has ${[...elements].join(' and ')}`;
  };

/** `wanted` has DYNAMIC where only the run tells. */
export function resultHasShape(op: Operation, wanted: Shape): Finding {
  const written = shapeOf(resultType(op))!;
  const fits = (size: number, axis: number): boolean => [size, DYNAMIC].includes(written[axis]!) || size === DYNAMIC;
  if (written.length === wanted.length && wanted.every(fits)) return undefined;
  return `gives the shape ${printShape(wanted)}, but its result has ${printShape(written)}`;
}

export const sumOfSizes = (sizes: readonly number[]): number =>
  sizes.includes(DYNAMIC) ? DYNAMIC : sizes.reduce((a, b) => a + b, 0);

/** One for each `?` of the result. */
export const DYNAMIC_SIZES: ValueSpec = { ...indexOperands('dynamicSizes'), suggest: suggestValue(2) };

export const oneSizePerDynamicDimension: Check = (op) => {
  const wanted = shapeOf(resultType(op))!.filter((size) => size === DYNAMIC).length;
  const { length } = valuesNamed(op, 'dynamicSizes');
  return wanted === length ? undefined : `incorrect number of dynamic sizes, has ${length}, expected ${wanted}`;
};

export const shapeWithSizes = (evaluation: Evaluation): Shape =>
  fillDynamic(shapeOf(resultType(evaluation.op))!, readIndices(evaluation, 'dynamicSizes'));
