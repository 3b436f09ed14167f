// Which of an op's operands each of its operand specs describes.
import { findAttribute } from '../ir';
import type { Operation } from '../ir';
import type { ValueSpec } from './definition';

export const SEGMENT_SIZES = 'operandSegmentSizes';

/** How many of `count` values each spec takes. Without `segments`, the variadic specs share alike what the others leave. */
export function groupSizes(
  specs: readonly ValueSpec[],
  count: number,
  segments?: readonly number[],
): readonly number[] {
  if (segments) return segments;
  const variadic = specs.filter((spec) => spec.variadic).length;
  return specs.map((spec) => (spec.variadic ? (count - specs.length + variadic) / variadic : 1));
}

export const segmentsOf = (op: Operation): readonly number[] | undefined =>
  findAttribute(op, SEGMENT_SIZES, 'dense-array')?.values;

/** The spec that describes the value at `position`, among `count` values. */
export function specAt(
  specs: readonly ValueSpec[],
  count: number,
  position: number,
  segments?: readonly number[],
): ValueSpec | undefined {
  const first = specs.findIndex((spec) => spec.variadic);
  if (first < 0 || position < first) return specs[position];
  if (specs.findLastIndex((spec) => spec.variadic) === first)
    return specs[Math.max(first, position - (count - specs.length))];
  let end = 0;
  return specs[groupSizes(specs, count, segments).findIndex((size) => position < (end += size))];
}

export const operandSpecAt = (op: Operation, specs: readonly ValueSpec[], position: number): ValueSpec | undefined =>
  specAt(specs, op.operands.length, position, segmentsOf(op));

/** Why the operands cannot be shared out among the specs, for an op with an optional or several variadic ones. */
export function groupingFault(op: Operation, specs: readonly ValueSpec[]): string | undefined {
  const { length } = op.operands;
  const isSegmented = specs.filter((spec) => spec.variadic).length > 1 && segmentsOf(op) !== undefined;
  const sizes = groupSizes(specs, length, isSegmented ? segmentsOf(op) : undefined);
  const fits = ({ variadic, optional }: ValueSpec, i: number): boolean =>
    variadic ? Number.isInteger(sizes[i]) && sizes[i]! >= 0 && (!optional || sizes[i]! <= 1) : sizes[i] === 1;
  if (sizes.length === specs.length && specs.every(fits) && sizes.reduce((a, b) => a + b, 0) === length)
    return undefined;
  const names = specs.map(({ name }) => name).join(', ');
  return `cannot share its ${length} operands among ${names}${isSegmented ? ` as ${SEGMENT_SIZES} says` : ''}`;
}
