import { isWholeFormat } from '../../../formats';
import type { IntegerFormat } from '../../../formats';
import { elementOf, formatOf, quoted, sameType } from '../../../ir';
import type { Type } from '../../../ir';
import type { Finding } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Numerics, Reader, Tensor } from '../../../tensor';

export { storageElementOf } from '../../../ir';

/** Whether it has one scale for the whole tensor, which is what upstream mostly means by quantized. */
export const isUniformQuantized = (element: Type): boolean =>
  element.kind === 'quantized' && element.axis === undefined && element.scales.length > 0;

/** Upstream compares only these, so MX integers, block-scaled and per-axis quantized types always pass. */
const isCompared = (element: Type): boolean =>
  ['integer', 'index', 'float'].includes(element.kind) || isUniformQuantized(element);

export function sameElementTypes(a: Type, b: Type, aName = 'input', bName = 'output'): Finding {
  const [first, second] = [elementOf(a), elementOf(b)];
  if (!isCompared(first) || !isCompared(second) || sameType(first, second)) return undefined;
  return `expect ${aName} and ${bName} to have same element type, got ${quoted(first)} and ${quoted(second)}`;
}

/** The format of an integer or of a quantized type's storage. MX integers stand for fractions, so they count as reals. */
export function integerFormatOf(element: Type): IntegerFormat | undefined {
  const format = formatOf(element);
  return isWholeFormat(format) ? format : undefined;
}

export const holdsIntegers = (element: Type): boolean => integerFormatOf(element) !== undefined;

/** The verifier lets integers and floats mix in places where TOSA gives the mixture no meaning. */
export function requireOneDomain(elements: readonly Type[]): void {
  const [integer, real] = [elements.find(holdsIntegers), elements.find((element) => !holdsIntegers(element))];
  if (integer && real) throw new EvaluationError(`TOSA does not define this op on ${integer.text} with ${real.text}`);
}

/** Reads elements for comparing: as numbers, or as big integers where a number would not hold them. */
export function comparableReader(numerics: Numerics, tensor: Tensor): Reader<number | bigint> {
  return holdsIntegers(tensor.element) && tensor.format.bits > 32 ? numerics.integers(tensor) : numerics.reals(tensor);
}
