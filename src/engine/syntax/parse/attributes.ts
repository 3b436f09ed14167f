import { F64 } from '../../formats';
import { I1, I64, floatType, quoted } from '../../ir';
import type { Attribute, DenseArrayAttribute, Span, Type } from '../../ir';
import type { WrittenAttribute } from '../source-index';
import { unquote } from '../strings';
import { parseAffineMap } from './affine';
import type { Cursor } from './cursor';
import { parseDense } from './dense';
import { parseDialectAttribute } from './dialect-attributes';
import { endOfBrackets, parseDialectSymbol } from './dialect-symbol';
import { parseInlineLocation } from './locations';
import { atNumber, floatAttribute, integerValue, rangeAdvice, takeLiteral } from './numbers';
import type { Literal } from './numbers';
import { parseDenseResource } from './resources';
import { atType, parseType } from './types';

const UNIT: Attribute = { kind: 'unit' };
const F64_TYPE = floatType(F64);
const CARRIED_ALONG = ['affine_set', 'strided', 'sparse', 'distinct'];

const parseOptionalType = (cursor: Cursor): Type | undefined => (cursor.accept(':') ? parseType(cursor) : undefined);

function numberAttribute(cursor: Cursor, literal: Literal, type: Type): Attribute {
  if (type.kind === 'float') return floatAttribute(cursor, literal, type);
  if (literal.isFloat) {
    cursor.fail('floating point value not valid for specified type', cursor.span, {
      help: `${literal.text} is a float literal, but ${type.text} is no float type.`,
    });
  }
  if (type.kind !== 'integer' && type.kind !== 'index') {
    cursor.fail('integer literal not valid for specified type', literal.span);
  }
  if (literal.negative && type.kind === 'integer' && type.signedness === 'unsigned') {
    cursor.fail('negative integer literal not valid for unsigned integer type', literal.span);
  }
  const value = integerValue(literal, type);
  if (value === undefined) cursor.fail('integer constant out of range for attribute', literal.span, rangeAdvice(type));
  return { kind: 'integer', type, value };
}

function parseNumber(cursor: Cursor): Attribute {
  const negative = cursor.accept('-');
  if (!atNumber(cursor)) cursor.failMissing('expected constant integer or floating point value');
  const literal = takeLiteral(cursor, negative);
  return numberAttribute(cursor, literal, parseOptionalType(cursor) ?? (literal.isFloat ? F64_TYPE : I64));
}

function parseArrayElement(cursor: Cursor, type: DenseArrayAttribute['element']): number {
  const negative = cursor.accept('-');
  if (type.kind === 'float') {
    if (!atNumber(cursor)) cursor.fail('expected floating point literal');
    return floatAttribute(cursor, takeLiteral(cursor, negative), type).value;
  }
  if (cursor.at('true') || cursor.at('false')) {
    if (type.width !== 1) cursor.fail("expected i1 type for 'true' or 'false' values");
    return Number(cursor.take() === 'true');
  }
  if (cursor.kind !== 'integer-literal') cursor.fail('expected integer literal');
  if (type.width === 1)
    cursor.fail("expected 'true' or 'false' values for i1 type", { start: cursor.end, end: cursor.end });
  const value = integerValue(takeLiteral(cursor, negative), type);
  if (value === undefined) cursor.fail('integer constant out of range', cursor.span, rangeAdvice(type));
  return Number(value);
}

function parseDenseArray(cursor: Cursor): Attribute {
  cursor.expect('<', "expected '<' after 'array'");
  const { span } = cursor;
  const element = cursor.failingAlso('expected an integer or floating point type', () => parseType(cursor), span);
  if (element.kind !== 'integer' && element.kind !== 'float') {
    cursor.fail(`expected integer or float type, got: ${quoted(element)}`, span);
  }
  if (element.width % 8 !== 0 && !(element.kind === 'integer' && element.width === 1)) {
    cursor.fail('element type bitwidth must be a multiple of 8', span);
  }
  if (cursor.accept('>')) return { kind: 'dense-array', element, values: [] };
  cursor.expect(':', "expected ':' after dense array type");
  const values = cursor.separated(() => parseArrayElement(cursor, element));
  cursor.expect('>', "expected '>' to close an array attribute");
  return { kind: 'dense-array', element, values };
}

function parseSymbolReference(cursor: Cursor): Attribute {
  const path = [cursor.symbol(false)];
  while (cursor.kind === ':') {
    const resume = cursor.previousEnd;
    cursor.next();
    if (!cursor.accept(':')) {
      cursor.seek(resume);
      break;
    }
    if (!cursor.at('at-id')) cursor.fail('expected nested symbol reference identifier');
    path.push(cursor.symbol(false));
  }
  return { kind: 'symbol', path };
}

function parseCarriedAlong(cursor: Cursor): Attribute {
  const { start } = cursor;
  const keyword = cursor.take();
  const location = keyword === 'loc' ? parseInlineLocation(cursor) : undefined;
  if (!location) {
    if (keyword === 'distinct' && cursor.at('[')) cursor.seek(endOfBrackets(cursor, cursor.start));
    if (!cursor.at('<')) cursor.failMissing(`expected '<' after '${keyword}'`);
    // An integer set's `>=` is no bracket, so its parenthesized parts are not searched for angle brackets.
    const setEnd = keyword === 'affine_set' ? cursor.source.indexOf(')>', cursor.start) + 2 : 0;
    cursor.seek(setEnd > cursor.start && setEnd <= cursor.limit ? setEnd : endOfBrackets(cursor, cursor.start));
  }
  const sparseType = keyword === 'sparse' ? parseOptionalType(cursor) : undefined;
  return { kind: 'opaque', text: cursor.source.slice(start, cursor.previousEnd), sparseType, location };
}

function parseKeywordAttribute(cursor: Cursor): Attribute | undefined {
  const { span, text } = cursor;
  if (cursor.accept('dense')) return parseDense(cursor, span);
  if (cursor.accept('array')) return parseDenseArray(cursor);
  if (cursor.accept('true') || cursor.accept('false')) {
    return { kind: 'integer', type: I1, value: BigInt(text === 'true') };
  }
  if (cursor.accept('affine_map')) return { kind: 'affine-map', map: parseAffineMap(cursor) };
  if (cursor.accept('unit')) return UNIT;
  if (cursor.accept('dense_resource')) return parseDenseResource(cursor);
  return text === 'loc' || CARRIED_ALONG.includes(text) ? parseCarriedAlong(cursor) : undefined;
}

function parseAnyAttribute(cursor: Cursor): Attribute | undefined {
  switch (cursor.kind) {
    case 'integer-literal':
    case 'float-literal':
    case '-':
      return parseNumber(cursor);
    case 'string-literal': {
      const value = unquote(cursor.take());
      parseOptionalType(cursor);
      return { kind: 'string', value };
    }
    case 'hash-id': {
      const isAlias = !cursor.text.includes('.') && cursor.source[cursor.end] !== '<';
      const attribute = parseDialectSymbol(cursor, parseDialectAttribute);
      const type = isAlias ? undefined : parseOptionalType(cursor);
      return type && attribute.kind === 'opaque'
        ? { ...attribute, text: `${attribute.text} : ${type.text}` }
        : attribute;
    }
    case 'at-id':
      return parseSymbolReference(cursor);
    case '[':
      cursor.next();
      return { kind: 'array', items: cursor.listUntil(']', () => parseAttribute(cursor)) };
    case '{':
      return { kind: 'dictionary', entries: parseDictionary(cursor) };
    default:
      return parseKeywordAttribute(cursor) ?? (atType(cursor) ? { kind: 'type', type: parseType(cursor) } : undefined);
  }
}

export function parseOptionalAttribute(cursor: Cursor): Attribute | undefined {
  cursor.descend();
  const attribute = parseAnyAttribute(cursor);
  cursor.depth--;
  return attribute;
}

export function parseAttribute(cursor: Cursor): Attribute {
  return parseOptionalAttribute(cursor) ?? cursor.failMissing('expected attribute value');
}

export function parseEntryName(cursor: Cursor): string {
  if (cursor.kind === 'bare-id') return cursor.take();
  if (cursor.kind !== 'string-literal') cursor.failMissing('expected attribute name');
  if (cursor.text === '""') cursor.fail('expected valid attribute name');
  return unquote(cursor.take());
}

/** Reads `{name = value, ...}`. `written` collects where each entry is. */
export function parseDictionary(cursor: Cursor, written?: WrittenAttribute[]): Map<string, Attribute> {
  const entries = new Map<string, Attribute>();
  const parseEntry = (): void => {
    const nameSpan: Span = cursor.span;
    const name = parseEntryName(cursor);
    if (entries.has(name)) cursor.fail(`duplicate key '${name}' in dictionary attribute`, nameSpan);
    const hasValue = cursor.accept('=');
    const valueStart = hasValue ? cursor.start : nameSpan.start;
    entries.set(name, hasValue ? parseAttribute(cursor) : UNIT);
    written?.push({ name, span: cursor.spanFrom(nameSpan.start), valueSpan: cursor.spanFrom(valueStart) });
  };
  cursor.list('{', parseEntry, ' in attribute dictionary');
  return entries;
}
