import { integerOfCode } from '../../formats';
import type { Format } from '../../formats';
import {
  bytesPerCode,
  bytesPerElement,
  codeAt,
  elementCount,
  formatOf,
  integerType,
  printFloatLiteral,
} from '../../ir';
import type { Codes, ElementsAttribute, Shape, Type } from '../../ir';
import { quoteUnlessBare } from '../strings';

/** Upstream prints more elements than this as hex. */
const MOST_LISTED = 100;
const HEX_UNITS = Uint8Array.from('0123456789ABCDEF', (digit) => digit.charCodeAt(0));
const UNITS_PER_CALL = 8192;

/** The type of the literals in `dense<type : ...>`, if the element type can be written so. */
export function literalTypeOf(element: Type): Type | undefined {
  if (element.kind === 'block-scaled') return literalTypeOf(element.valueType);
  if (element.kind === 'mxint8') return integerType(8);
  return ['integer', 'index', 'float'].includes(element.kind) ? element : undefined;
}

/** Equal elements become one, as they do upstream. */
export function collapseSplat(codes: Codes): Codes {
  let same = 1;
  while (same < codes.length && codes[same] === codes[0]) same++;
  return same === codes.length ? codes.slice(0, 1) : codes;
}

/** Little-endian, each element in a whole number of bytes. */
export function hexDigits(format: Format, codes: Codes): string {
  const bytes = new Uint8Array(codes.buffer, codes.byteOffset, codes.byteLength);
  const [stored, held] = [bytesPerElement(format), bytesPerCode(format)];
  const units: number[] = [];
  let text = '';
  for (let i = 0; i < bytes.length; i++) {
    if (i % held < stored) units.push(HEX_UNITS[bytes[i]! >> 4]!, HEX_UNITS[bytes[i]! & 15]!);
    if (units.length === UNITS_PER_CALL) text += String.fromCharCode(...units.splice(0));
  }
  return text + String.fromCharCode(...units);
}

function nest(items: readonly string[], shape: Shape): string {
  const rows = shape.reduceRight(
    (inner, size) =>
      Array.from({ length: inner.length / size }, (_, i) => `[${inner.slice(i * size, (i + 1) * size).join(', ')}]`),
    items,
  );
  return rows[0] ?? '';
}

function printCode(format: Format, code: bigint, type: Type): string {
  if (format.kind === 'float') return printFloatLiteral(format, code);
  return type.text === 'i1' ? String(code === 1n) : String(integerOfCode(format, code));
}

export function printElements(attribute: ElementsAttribute): string {
  const { type, resource, literal, reference } = attribute;
  if (resource !== undefined) return `dense_resource<${quoteUnlessBare(resource)}> : ${type.text}`;
  const [format, codes] = [formatOf(type.element), attribute.codes && collapseSplat(attribute.codes)];
  if (codes && format && literal !== undefined && reference !== undefined) {
    return `dense<"0x${hexDigits(format, codes)}"> : ${type.text}`;
  }
  if (!codes || !format || literal !== undefined) return `dense<${literal ?? ''}> : ${type.text}`;
  const literalType = literalTypeOf(type.element) ?? type.element;
  const isTypeFirst = literalType !== type.element;
  const shape = type.shape ?? [];
  // Releases pack i1 differently in hex, whereas all of them read a list.
  if (codes.length > MOST_LISTED && !isTypeFirst && format.bits > 1) {
    return `dense<"0x${hexDigits(format, codes)}"> : ${type.text}`;
  }
  const suffix = isTypeFirst ? ` : ${literalType.text}` : '';
  // A long list is of a narrow type, whose few codes are each worth printing only once.
  const printed = new Map<number | bigint, string>();
  const items = Array.from({ length: codes.length }, (_, i) => {
    const item = printed.get(codes[i]!) ?? printCode(format, codeAt(codes, i), literalType) + suffix;
    printed.set(codes[i]!, item);
    return item;
  });
  const data = codes.length === 1 ? items[0] : elementCount(shape) === 0 ? '' : nest(items, shape);
  return isTypeFirst ? `dense<${type.text} : ${data || '[]'}>` : `dense<${data}> : ${type.text}`;
}
