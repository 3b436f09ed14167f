// Attributes where the op already knows their kind.
import { I1 } from '../../ir';
import type { Attribute } from '../../ir';
import type { AttributeSpec, ShortForm } from '../../opdef';
import { unquote } from '../strings';
import { parseAttribute } from './attributes';
import type { Cursor } from './cursor';
import { caseAdvice, parseEnumBody } from './enums';
import { integerValue, parseInteger, rangeAdvice, takeLiteral } from './numbers';
import { parseType } from './types';

function parseChecked(cursor: Cursor, fits: (attribute: Attribute) => boolean): Attribute {
  const { start } = cursor;
  const attribute = parseAttribute(cursor);
  if (!fits(attribute)) cursor.refuse('invalid kind of attribute specified', cursor.spanFrom(start));
  return attribute;
}

function parseBareInteger(cursor: Cursor, { type }: Extract<ShortForm, { form: 'integer' }>): Attribute {
  const negative = cursor.accept('-');
  if (cursor.kind === 'float-literal') cursor.fail('floating point value not valid for specified type');
  if (!cursor.at('integer-literal')) {
    if (negative) cursor.failMissing('expected constant integer or floating point value');
    return parseChecked(cursor, ({ kind }) => kind === 'integer');
  }
  const literal = takeLiteral(cursor, negative);
  const value = integerValue(literal, type);
  if (value === undefined) cursor.fail('integer constant out of range for attribute', literal.span, rangeAdvice(type));
  return { kind: 'integer', type, value };
}

function parseNumberedKeyword(
  cursor: Cursor,
  name: string,
  { cases, type }: Extract<ShortForm, { form: 'numbered-keyword' }>,
): Attribute {
  const { span, kind, text } = cursor;
  const position = cases.indexOf(kind === 'string-literal' ? unquote(text) : text);
  const advice = position < 0 ? caseAdvice(cursor, cases) : undefined;
  if (position < 0 && kind !== 'string-literal') {
    cursor.refuse(
      `expected string or keyword containing one of the following enum values for attribute '${name}' [${cases.join(', ')}]`,
      span,
      advice,
    );
  }
  if (position < 0) cursor.refuse(`invalid ${name} attribute specification: ${text}`, span, advice);
  cursor.next();
  return { kind: 'integer', type, value: BigInt(position) };
}

/** Whether an optional attribute that no keyword introduces comes next. */
export function atShortForm(cursor: Cursor, short: ShortForm): boolean {
  if (short.form === 'unit') return cursor.at(short.keyword);
  if (short.form !== 'numbered-keyword') return !cursor.at(':') && !cursor.at('{');
  return cursor.kind === 'string-literal' || short.cases.includes(cursor.text);
}

/** An enum is read with its angle brackets. */
export function parseShortForm(cursor: Cursor, { name, kind }: AttributeSpec): Attribute {
  const { short } = kind;
  switch (short.form) {
    case 'integer':
      return parseBareInteger(cursor, short);
    case 'bool':
      return parseChecked(cursor, (given) => given.kind === 'integer' && given.type.text === I1.text);
    case 'integer-array': {
      const { element } = short;
      if (cursor.kind === 'hash-id') return parseChecked(cursor, (given) => given.kind === 'dense-array');
      const values = cursor.list('[', () => Number(parseInteger(cursor, element.width)));
      return { kind: 'dense-array', element, values };
    }
    case 'enum':
      if (cursor.kind !== 'hash-id') return parseEnumBody(cursor, short.spec);
      return parseChecked(cursor, (given) => kind.accepts(given, cursor.rules));
    case 'numbered-keyword':
      return parseNumberedKeyword(cursor, name, short);
    case 'unit':
      cursor.expect(short.keyword);
      return { kind: 'unit' };
    case 'type':
      return { kind: 'type', type: parseType(cursor) };
    case 'string':
      return parseChecked(cursor, (given) => given.kind === 'string');
    case 'full':
      return parseChecked(cursor, (given) => kind.accepts(given, cursor.rules));
  }
}
