import { findFloatFormat } from '../../formats';
import {
  DYNAMIC,
  INDEX,
  LIMITS,
  MXINT8_TYPE,
  floatType,
  functionType,
  integerType,
  printTypes,
  quoted,
  shapedType,
} from '../../ir';
import type { FunctionType, ShapedType, Span, Type } from '../../ir';
import { printAttribute } from '../print/attributes';
import type { WrittenType } from '../source-index';
import { parseAttribute, parseOptionalAttribute } from './attributes';
import type { Cursor } from './cursor';
import { parseDialectSymbol } from './dialect-symbol';
import { parseDialectType } from './dialect-types';

const MAX_INTEGER_WIDTH = 2 ** 24 - 1;
const MAX_DIMENSION = 2n ** 63n - 1n;
const SIGNEDNESS = { '': 'signless', s: 'signed', u: 'unsigned' } as const;

const opaqueType = (text: string): Type => ({ kind: 'opaque', text });
export const isComplex = (type: Type): boolean => type.text.startsWith('complex<');
const isNumber = ({ kind }: Type): boolean => kind === 'integer' || kind === 'float' || kind === 'index';

function scalarType(cursor: Cursor, name: string): Type | undefined {
  const format = findFloatFormat(name);
  if (format) return cursor.reads(cursor.rules.floatTypes.includes(name)) ? floatType(format) : undefined;
  if (name === 'f80' || name === 'f128') {
    return { kind: 'float', width: Number(name.slice(1)), format: undefined, text: name };
  }
  if (name === 'index') return INDEX;
  if (name === 'none') return opaqueType(name);
  if (name === 'mxi8') return cursor.reads(cursor.rules.builtinMxInt8) ? MXINT8_TYPE : undefined;
  const [, sign, digits] = /^([su]?)i(\d+)$/.exec(name) ?? [];
  if (digits === undefined) return undefined;
  const width = Number(digits);
  if (width >= 2 ** 32) cursor.fail('invalid integer width');
  if (width > MAX_INTEGER_WIDTH) cursor.fail(`integer bitwidth is limited to ${MAX_INTEGER_WIDTH} bits`);
  return integerType(width, SIGNEDNESS[sign as keyof typeof SIGNEDNESS]);
}

/** `4xf32` is lexed as `4` and `xf32`, so the `x` is stepped over by hand. */
function skipCross(cursor: Cursor): void {
  if (cursor.kind !== 'bare-id' || cursor.source[cursor.start] !== 'x') {
    cursor.failMissing("expected 'x' in dimension list");
  }
  cursor.seek(cursor.start + 1);
}

function parseSize(cursor: Cursor): bigint {
  if (cursor.text[1] === 'x') {
    cursor.seek(cursor.start + 1);
    return 0n;
  }
  const size = cursor.kind === 'integer-literal' ? BigInt(cursor.text) : undefined;
  if (size === undefined || size > MAX_DIMENSION) cursor.fail('invalid dimension');
  cursor.next();
  return size;
}

interface Dimensions {
  readonly shape: number[] | undefined;
  readonly scalable: boolean[];
  /** Exact even for sizes that a number cannot hold. */
  readonly text: string;
}

function parseDimensions(cursor: Cursor, kind: ShapedType['kind']): Dimensions {
  const isVector = kind === 'vector';
  if (!isVector && cursor.accept('*')) {
    skipCross(cursor);
    return { shape: undefined, scalable: [], text: '*x' };
  }
  const [shape, scalable]: [number[], boolean[]] = [[], []];
  let text = '';
  while (cursor.kind === 'integer-literal' || cursor.kind === (isVector ? '[' : '?')) {
    const isScalable = cursor.accept('[');
    const size = !isScalable && cursor.accept('?') ? undefined : parseSize(cursor);
    if (isScalable) cursor.expect(']', "missing ']' closing scalable dimension");
    shape.push(size === undefined ? DYNAMIC : Number(size));
    scalable.push(isScalable);
    text += isScalable ? `[${size}]x` : `${size ?? '?'}x`;
    if (shape.length > LIMITS.nesting) cursor.failLimit('the rank', `${LIMITS.nesting} dimensions`);
    skipCross(cursor);
  }
  return { shape, scalable: scalable.includes(true) ? scalable : [], text };
}

function checkShaped(cursor: Cursor, { kind, shape, element, suffix }: ShapedType, at: Span, elementAt: Span): void {
  if (kind === 'vector') {
    if (!isNumber(element) && !(element.kind === 'opaque' && element.text.startsWith('!'))) {
      cursor.fail(`failed to verify 'elementType': VectorElementTypeInterface instance`, at);
    }
    if (shape?.includes(0))
      cursor.fail(`vector types must have positive constant sizes but got ${shape.join(', ')}`, at);
    return;
  }
  const isPlain = isNumber(element) || isComplex(element) || element.kind === 'vector';
  if (kind === 'memref') {
    if (!isPlain && element.kind !== 'memref') cursor.fail('invalid memref element type', elementAt);
    return;
  }
  if (!isPlain && !element.text.startsWith('!')) cursor.fail('invalid tensor element type', elementAt);
  if (!shape && suffix !== undefined) cursor.fail('cannot apply encoding to unranked tensor');
}

function parseShaped(cursor: Cursor, kind: ShapedType['kind'], at: Span): Type {
  cursor.expect('<', `expected '<' in ${kind} type`);
  const { shape, scalable, text } = parseDimensions(cursor, kind);
  const elementAt = cursor.span;
  const element = parseType(cursor);
  const extras: string[] = [];
  while (extras.length < { vector: 0, tensor: 1, memref: 2 }[kind] && cursor.accept(',')) {
    const extra = kind === 'tensor' ? parseOptionalAttribute(cursor) : parseAttribute(cursor);
    if (!extra) break;
    extras.push(printAttribute(extra, kind === 'memref'));
  }
  cursor.expect('>', kind === 'memref' ? "expected ',' or '>' in memref type" : `expected '>' in ${kind} type`);
  const type = shapedType(kind, shape, element, scalable, extras.length > 0 ? extras.join(', ') : undefined);
  checkShaped(cursor, type, at, elementAt);
  return { ...type, text: `${kind}<${text}${[element.text, ...extras].join(', ')}>` };
}

function parseComplex(cursor: Cursor): Type {
  cursor.expect('<', "expected '<' in complex type");
  const { span } = cursor;
  const part = parseType(cursor);
  cursor.expect('>', "expected '>' in complex type");
  if (part.kind !== 'float' && part.kind !== 'integer') {
    cursor.fail('invalid element type for complex', span, { help: `${quoted(part)} is no integer or float type.` });
  }
  return opaqueType(`complex<${part.text}>`);
}

function parseTuple(cursor: Cursor): Type {
  cursor.expect('<', "expected '<' in tuple type");
  const parts = cursor.at('>') ? [] : parseTypes(cursor);
  cursor.expect('>', "expected '>' in tuple type");
  return opaqueType(`tuple<${printTypes(parts)}>`);
}

function parseUncached(cursor: Cursor): Type {
  if (cursor.kind === 'bang-id') return parseDialectSymbol(cursor, parseDialectType);
  const name = cursor.kind === 'bare-id' ? cursor.text : '';
  const scalar = scalarType(cursor, name);
  if (!scalar && !['tensor', 'vector', 'memref', 'complex', 'tuple'].includes(name)) {
    const isLater = findFloatFormat(name) !== undefined || name === 'mxi8';
    cursor.failMissing('expected non-function type', isLater ? { help: `${name} came in a later release.` } : {});
  }
  const { span } = cursor;
  cursor.next();
  if (scalar) return scalar;
  if (name === 'complex') return parseComplex(cursor);
  return name === 'tuple' ? parseTuple(cursor) : parseShaped(cursor, name as ShapedType['kind'], span);
}

const [LESS, GREATER] = ['<'.charCodeAt(0), '>'.charCodeAt(0)];
const LONGEST_CACHED_TYPE = 400;

/** Where a type that starts here would end, judged by angle brackets alone. A wrong guess only misses the cache. */
function guessEnd(cursor: Cursor): number {
  const { source, end } = cursor;
  if (cursor.codeAt(end) !== LESS) return end;
  const limit = Math.min(cursor.limit, end + LONGEST_CACHED_TYPE);
  for (let offset = end + 1, depth = 1; offset < limit; offset++) {
    const unit = source.charCodeAt(offset);
    if (unit === LESS) depth++;
    else if (unit === GREATER && --depth === 0) return offset + 1;
  }
  return cursor.start;
}

function parseNonFunctionType(cursor: Cursor): Type {
  const end = guessEnd(cursor);
  const text = cursor.source.slice(cursor.start, end);
  const known = cursor.typesByText.get(text);
  if (known) {
    cursor.seek(end);
    return known;
  }
  const { expansion } = cursor;
  cursor.descend();
  const type = parseUncached(cursor);
  cursor.depth--;
  // An alias's uses are indexed one by one, so a type with one is read again each time.
  if (cursor.previousEnd === end && cursor.expansion === expansion) cursor.typesByText.set(text, type);
  return type;
}

/** `written` collects each type with its place. */
function parseSpannedType(cursor: Cursor, written: WrittenType[] | undefined): Type {
  const { start } = cursor;
  const type = parseType(cursor);
  written?.push({ type, span: cursor.spanFrom(start) });
  return type;
}

function parseTypes(cursor: Cursor, written?: WrittenType[]): Type[] {
  const types = [parseSpannedType(cursor, written)];
  while (cursor.accept(',')) types.push(parseSpannedType(cursor, written));
  return types;
}

function parseParenthesizedTypes(cursor: Cursor, written?: WrittenType[]): Type[] {
  cursor.expect('(');
  const types = cursor.kind === ')' ? [] : parseTypes(cursor, written);
  cursor.expect(')');
  return types;
}

export type Signature = Pick<FunctionType, 'inputs' | 'results'>;

/** A function type without its text, which most ops never need. */
export function parseSignature(cursor: Cursor, written?: WrittenType[]): Signature {
  cursor.descend();
  const inputs = parseParenthesizedTypes(cursor, written);
  cursor.expect('->', "expected '->' in function type");
  const results = cursor.kind === '(' ? parseParenthesizedTypes(cursor, written) : [parseSpannedType(cursor, written)];
  cursor.depth--;
  return { inputs, results };
}

/** `written` collects the type with its place, or each part of a function type. */
export function parseType(cursor: Cursor, written?: WrittenType[]): Type {
  if (cursor.kind !== '(') return written ? parseSpannedType(cursor, written) : parseNonFunctionType(cursor);
  const { inputs, results } = parseSignature(cursor, written);
  return functionType(inputs, results);
}

export function atType(cursor: Cursor): boolean {
  if (cursor.kind === '(' || cursor.kind === 'bang-id') return true;
  if (cursor.kind !== 'bare-id') return false;
  return /^(?:tensor|vector|memref|complex|tuple)$/.test(cursor.text) || scalarType(cursor, cursor.text) !== undefined;
}
