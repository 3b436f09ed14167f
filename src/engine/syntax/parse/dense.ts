// `dense<...> : type`. The type comes last, so the literal is read twice: for its shape, then straight into codes.
import { powerOfTwo } from '../../formats';
import { allocateCodes, elementCount, formatOf, isShaped, isStatic, quoted, setCode } from '../../ir';
import type {
  Attribute,
  ElementsAttribute,
  FloatType,
  IndexType,
  IntegerType,
  Shape,
  ShapedType,
  Span,
} from '../../ir';
import type { Cursor } from './cursor';
import { elementsAttribute, parseTypeFirstDense } from './dense-type-first';
import { atNumber, floatCode, integerValue, rangeAdvice, storedAs, takeLiteral, writtenValue } from './numbers';
import { codesOfHexLiteral, fitsHexLiteral, hexData } from './raw-data';
import { atType, isComplex, parseType } from './types';

interface Survey {
  readonly start: number;
  end: number;
  /** Undefined for a literal that is no list. */
  shape: Shape | undefined;
  count: number;
  isString: boolean;
}

function skipElement(cursor: Cursor, survey: Survey): void {
  if (cursor.accept('(')) {
    cursor.descend();
    skipElement(cursor, survey);
    cursor.expect(',', "expected ',' between complex elements");
    skipElement(cursor, survey);
    cursor.expect(')', "expected ')' after complex elements");
    cursor.depth--;
    return;
  }
  if (cursor.accept('-') && !atNumber(cursor)) cursor.fail('expected integer or floating point literal');
  if (!atNumber(cursor) && cursor.kind !== 'string-literal' && !cursor.at('true') && !cursor.at('false')) {
    const isSpecial = /^(?:nan|inf)/i.test(cursor.text);
    const help = isSpecial ? 'NaN and infinity are written as bit patterns, such as 0x7FC00000 in f32.' : undefined;
    cursor.fail('expected element literal of primitive type', cursor.span, { help });
  }
  survey.count++;
  cursor.next();
}

const NO_DIMENSIONS: Shape = [];

function skipList(cursor: Cursor, survey: Survey): Shape {
  cursor.descend();
  let [inner, size] = [NO_DIMENSIONS, 0];
  cursor.next();
  if (cursor.kind !== ']') {
    do {
      let shape = NO_DIMENSIONS;
      if (cursor.kind === '[') shape = skipList(cursor, survey);
      else skipElement(cursor, survey);
      if (size++ === 0) inner = shape;
      else if (shape !== inner && shape.join() !== inner.join()) {
        cursor.fail('tensor literal is invalid; ranks are not consistent between elements', cursor.span, {
          help: 'Lists at the same depth must have the same length.',
        });
      }
    } while (cursor.accept(','));
  }
  cursor.expect(']');
  cursor.depth--;
  return [size, ...inner];
}

function integerCode(cursor: Cursor, negative: boolean, type: IntegerType | IndexType): number | bigint {
  // Most elements are small enough to need no BigInt.
  if (cursor.kind === 'integer-literal' && type.kind === 'integer' && type.width > 1 && type.width <= 32) {
    const [magnitude, half] = [Number(cursor.text), powerOfTwo(type.width - 1)];
    if (magnitude < half && (!negative || (magnitude > 0 && type.signedness !== 'unsigned'))) {
      cursor.next();
      return negative ? 2 * half - magnitude : magnitude;
    }
  }
  if (negative && type.kind === 'integer' && type.signedness === 'unsigned') {
    cursor.fail('expected unsigned integer elements, but parsed negative value');
  }
  if (cursor.kind === 'float-literal') cursor.fail('expected integer elements, but parsed floating-point');
  if (cursor.kind === 'string-literal') cursor.fail('integer constant out of range for type');
  const { width } = storedAs(type);
  if (cursor.kind === 'bare-id') {
    if (width !== 1) cursor.fail("expected i1 type for 'true' or 'false' values");
    return BigInt(cursor.take() === 'true');
  }
  const literal = takeLiteral(cursor, negative);
  const value = integerValue(literal, type);
  if (value === undefined) cursor.fail('integer constant out of range for type', literal.span, rangeAdvice(type));
  return BigInt.asUintN(width, value);
}

const isStructure = ({ kind }: Cursor): boolean =>
  kind === ',' || kind === '[' || kind === ']' || kind === '(' || kind === ')';

function readElements(
  cursor: Cursor,
  survey: Survey,
  element: IntegerType | IndexType | FloatType,
): Pick<ElementsAttribute, 'codes' | 'written'> {
  const format = formatOf(element);
  const codes = format && allocateCodes(format, survey.count);
  const written = element.kind === 'float' ? new Float64Array(survey.count) : undefined;
  const resume = cursor.previousEnd;
  cursor.seek(survey.start);
  try {
    for (let i = 0; i < survey.count; i++) {
      while (isStructure(cursor)) cursor.next();
      const negative = cursor.accept('-');
      if (element.kind === 'float' && !atNumber(cursor)) cursor.fail('expected floating point literal');
      let code: number | bigint;
      if (element.kind === 'float') {
        const literal = takeLiteral(cursor, negative);
        code = floatCode(cursor, literal, element);
        written![i] = writtenValue(literal);
      } else code = integerCode(cursor, negative, element);
      if (codes && typeof code === 'number') codes[i] = code;
      else if (codes) setCode(codes, i, BigInt(code));
    }
  } finally {
    // An error that follows this one stands after the type, where upstream has got to.
    cursor.seek(resume);
  }
  return { codes, written };
}

function parseLiteralType(cursor: Cursor, at: Span): ShapedType {
  cursor.expect(':');
  const type = parseType(cursor);
  if (!isShaped(type)) cursor.fail('elements literal must be a shaped type', at);
  if (!isStatic(type.shape)) cursor.fail('elements literal type must have static shape', at);
  return type;
}

function readHex(cursor: Cursor, literal: string, survey: Survey, type: ShapedType, at: Span): Attribute {
  const data = hexData(literal, cursor.options.constants);
  if (!data || data.lead) cursor.fail('expected string containing hex digits starting with `0x`', survey);
  const format = formatOf(type.element);
  const { packedBoolData } = cursor.rules;
  const codes = format && data.bytes && codesOfHexLiteral(format, type, data.bytes, packedBoolData);
  if (format && !codes && !fitsHexLiteral(format, type, data.size, packedBoolData)) {
    cursor.fail(`elements hex data size is invalid for provided type: ${quoted(type)}`, at);
  }
  return { ...elementsAttribute(type, codes, literal), ...data.lifted };
}

function checkComplexCount(cursor: Cursor, { shape, count }: Survey, type: ShapedType, at: Span): void {
  const [wanted, owner] = shape ? [2 * elementCount(shape), type] : [2, type.element];
  if (count !== wanted && (shape || elementCount(type.shape!) > 0))
    cursor.fail(`parsed ${count} elements, but type (${quoted(owner)}) expected ${wanted} elements`, at);
}

/** Reads what follows `dense`, which is at `at`. */
export function parseDense(cursor: Cursor, at: Span): Attribute {
  cursor.expect('<', "expected '<' after 'dense'");
  if (cursor.reads(cursor.rules.typeFirstDense) && cursor.kind !== '(' && atType(cursor)) {
    return parseTypeFirstDense(cursor, at);
  }
  const { start, kind } = cursor;
  const survey: Survey = { start, end: start, shape: undefined, count: 0, isString: kind === 'string-literal' };
  if (kind === '[') survey.shape = skipList(cursor, survey);
  else if (kind !== '>') skipElement(cursor, survey);
  survey.end = Math.max(start, cursor.previousEnd);
  cursor.expect('>');
  const type = parseLiteralType(cursor, at);
  const { element, shape = [] } = type;
  const literal = cursor.source.slice(start, survey.end);
  const isNumeric = element.kind === 'integer' || element.kind === 'index' || element.kind === 'float';
  if (survey.isString && (isNumeric || isComplex(element))) return readHex(cursor, literal, survey, type, at);
  if (survey.shape && survey.shape.join() !== shape.join()) {
    const [inferred, declared] = [survey.shape, shape].map((sizes) => `[${sizes.join(', ')}]`);
    cursor.fail(`inferred shape of elements literal (${inferred}) does not match type (${declared})`, at);
  }
  if (survey.count === 0 && elementCount(shape) > 0) {
    cursor.fail(`parsed zero elements, but type (${quoted(type)}) expected at least 1`, at);
  }
  if (isComplex(element)) checkComplexCount(cursor, survey, type, at);
  if (isNumeric) {
    const { codes, written } = readElements(cursor, survey, element);
    // Upstream lets pairs stand for plain numbers too, and then reads past their end or drops some.
    const isWhole = survey.count === 1 || survey.count === elementCount(shape);
    return { ...elementsAttribute(type, isWhole ? codes : undefined, literal), written };
  }
  if (!isComplex(element) && survey.count > 0 && !literal.includes('"')) {
    cursor.fail(`expected string token, got ${/[^\s[(-][^\s,\])]*/.exec(literal)?.[0]}`, at, {
      help: `Numbers of ${element.text} cannot be written this way. Use the type that stores them, or put the type first.`,
    });
  }
  const format = formatOf(element);
  // Arm's tools write mxint8 as a list with a string for each byte.
  const listed = survey.isString ? undefined : literal.match(/(?<="0x)[\dA-Fa-f]{2}(?=")/g);
  const hex = listed?.length === survey.count ? `"0x${listed.join('')}"` : survey.isString && literal;
  const { bytes, lifted } = (hex && hexData(hex, cursor.options.constants)) || {};
  // To upstream this is a string, which it prints as it was written.
  return {
    ...elementsAttribute(type, format && bytes && codesOfHexLiteral(format, type, bytes, false), literal),
    ...lifted,
    literal,
  };
}
