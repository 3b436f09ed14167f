// `dense<type : elements>`, where every element is an attribute with a type of its own.
import { allocateCodes, formatOf, isShaped, isStatic, setCode } from '../../ir';
import type {
  Attribute,
  Codes,
  ElementsAttribute,
  FloatAttribute,
  IntegerAttribute,
  Shape,
  ShapedType,
  Span,
  Type,
} from '../../ir';
import { collapseSplat, literalTypeOf } from '../print/elements';
import { parseAttribute } from './attributes';
import type { Cursor } from './cursor';
import { parseType } from './types';

/** `literal` is kept only for data that no codes can hold. */
export function elementsAttribute(type: ShapedType, codes: Codes | undefined, literal: string): ElementsAttribute {
  return codes ? { kind: 'elements', type, codes: collapseSplat(codes) } : { kind: 'elements', type, codes, literal };
}

function parseElement(cursor: Cursor, wanted: Type): IntegerAttribute | FloatAttribute {
  const attribute = parseAttribute(cursor);
  if ((attribute.kind !== 'integer' && attribute.kind !== 'float') || attribute.type.text !== wanted.text) {
    cursor.fail('incompatible attribute for element type', cursor.span, {
      help: `Each element needs its own type here, and that must be ${wanted.text}: 1${wanted.kind === 'float' ? '.0' : ''} : ${wanted.text}`,
    });
  }
  return attribute;
}

function parseRows(cursor: Cursor, shape: Shape, read: () => void): void {
  cursor.descend();
  const inner = shape.slice(1);
  const { length } = cursor.list('[', inner.length === 0 ? read : () => parseRows(cursor, inner, read));
  if (length !== shape[0]) cursor.fail(`expected ${shape[0]} elements in dimension, got ${length}`);
  cursor.depth--;
}

export function parseTypeFirstDense(cursor: Cursor, at: Span): Attribute {
  const { span } = cursor;
  const type = parseType(cursor);
  if (!isShaped(type)) cursor.fail('expected a shaped type for dense elements', span);
  if (!isStatic(type.shape)) cursor.fail('dense elements type must have static shape', span);
  const wanted = literalTypeOf(type.element);
  if (!wanted) cursor.fail('element type must implement DenseElementTypeInterface for type-first dense syntax', span);
  cursor.expect(':', "expected ':' after type in dense attribute");
  const { start } = cursor;
  const [values, written]: [bigint[], number[]] = [[], []];
  const read = (): void => {
    const element = parseElement(cursor, wanted);
    values.push(element.kind === 'float' ? element.code : element.value);
    if (element.kind === 'float') written.push(element.written ?? NaN);
  };
  if (!cursor.at('[')) read();
  else if (type.shape.length === 0) cursor.fail('expected single element for scalar type, got list', at);
  else parseRows(cursor, type.shape, read);
  const literal = cursor.source.slice(start, cursor.previousEnd).replaceAll(/\s*:\s*\w+/g, '');
  cursor.expect('>', "expected '>' to close dense attribute");
  const format = formatOf(type.element);
  const codes = format && allocateCodes(format, values.length);
  if (codes) values.forEach((value, i) => setCode(codes, i, BigInt.asUintN(format.bits, value)));
  return {
    ...elementsAttribute(type, codes, literal),
    written: written.length > 0 ? Float64Array.from(written) : undefined,
  };
}
