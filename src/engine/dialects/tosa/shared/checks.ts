import {
  compatibleShapes,
  constantOf,
  codeAt,
  elementOf,
  formatOf,
  integerType,
  quoted,
  sameType,
  shapeOf,
} from '../../../ir';
import type { Type, Value } from '../../../ir';
import { decode } from '../../../formats';
import type { Finding } from '../../../opdef';

/** The element type, with a quantized type replaced by the integer that stores it. */
export function storageElementOf(type: Type): Type {
  const element = elementOf(type);
  if (element.kind !== 'quantized') return element;
  return element.signed ? element.storageType : integerType(element.storageType.width, 'unsigned');
}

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

/** A zero point as the verifier sees it: undefined if it is no constant, and -1 for anything but an integer or a zero. */
export function constantZeroPoint(value: Value, signed = true): number | undefined {
  const attribute = constantOf(value);
  if (attribute?.kind !== 'elements' || !attribute.codes) return undefined;
  const { element } = attribute.type;
  const code = codeAt(attribute.codes, 0);
  if (element.kind === 'integer') return Number(BigInt.asIntN(signed ? element.width : 64, code));
  const format = formatOf(element);
  return element.kind === 'float' && format && decode(format, code) === 0 ? 0 : -1;
}

export function zeroPointAllowed(value: Value, name: string): Finding {
  const element = elementOf(value.type);
  if ((element.kind === 'integer' && element.width === 8) || !constantZeroPoint(value)) return undefined;
  return {
    message: `${name} zero point must be zero for non-int8 integer types`,
    help: `Only 8-bit integers have an offset zero; for ${element.text} the constant must be 0.`,
  };
}

/** How most TOSA ops compare an inferred result type with the written one. */
export function compatibleResult(inferred: Type, written: Type): boolean {
  return sameType(elementOf(inferred), elementOf(written)) && compatibleShapes(shapeOf(inferred), shapeOf(written));
}
