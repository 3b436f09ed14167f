import { E8M0, MX_BLOCK_SIZE, MX_ELEMENT_FORMATS, roundExact } from '../../formats';
import { MXINT8_TYPE, blockScaledType, floatType, formatOf, quoted, tosaShapeType } from '../../ir';
import type { Type } from '../../ir';
import type { Cursor } from './cursor';
import type { DialectSymbol } from './dialect-symbol';
import { parameterFailure, parseEnumCase } from './enums';
import { checkForeignSymbol } from './foreign';
import { parseDouble, parseInteger, printInMessage } from './numbers';
import { parseQuantizedType } from './quantized';
import { parseType } from './types';

function parseShapeType(cursor: Cursor): Type {
  const { span } = cursor;
  cursor.expect('<');
  const rank = cursor.failingAlso(parameterFailure('Tosa_Shape', 'rank', 'int'), () => parseInteger(cursor, 32));
  cursor.expect('>');
  if (rank < 0) cursor.fail(`invalid rank (must be >= 0): ${rank}`, span);
  return tosaShapeType(Number(rank));
}

function parseScaleValue(cursor: Cursor, scaleType: Type): number {
  const { start } = cursor;
  const value = parseDouble(cursor);
  if (value < 0) {
    cursor.fail(`scale value must be non-negative, got ${printInMessage(value)}`, cursor.spanFrom(start));
  }
  const written = cursor.accept(':') ? parseType(cursor) : scaleType;
  if (written.text !== scaleType.text) {
    cursor.fail(
      `parsed attribute type ${quoted(written)} does not match expected scale type ${quoted(scaleType)}`,
      cursor.spanFrom(start),
    );
  }
  return Number(roundExact(E8M0, value).code);
}

function parseBlockScaledType(cursor: Cursor): Type {
  const { span } = cursor;
  const parameter = <Result>(name: string, cppType: string, read: () => Result): Result =>
    cursor.failingAlso(parameterFailure('Tosa_BlockScaled', name, cppType), read);
  cursor.expect('<');
  parameter('block_shape', '::mlir::tosa::BlockShape', () =>
    parseEnumCase(cursor, '::mlir::tosa::BlockShape', [`BLOCK_SHAPE_${MX_BLOCK_SIZE}`]),
  );
  cursor.expect(':');
  const scaleType = parameter('scale_type', '::mlir::Type', () => parseType(cursor));
  cursor.expect(':');
  const valueType = parameter('value_type', '::mlir::Type', () => parseType(cursor));
  let scaleCodes: number[] = [];
  if (cursor.accept(',')) {
    cursor.expect('{');
    scaleCodes = cursor.separated(() => parseScaleValue(cursor, scaleType));
    cursor.expect('}');
  }
  cursor.expect('>');
  if (scaleType.text !== floatType(E8M0).text) {
    cursor.fail("failed to verify 'scale_type': micro-scaling format scale number", span, {
      help: `The only scale type is ${E8M0.name}.`,
    });
  }
  const format = formatOf(valueType);
  if ((valueType.kind !== 'float' && valueType.kind !== 'mxint8') || !format || !MX_ELEMENT_FORMATS.includes(format)) {
    cursor.fail("failed to verify 'value_type': micro-scaling format number", span, {
      help: `The value type is one of ${MX_ELEMENT_FORMATS.map(({ name }) => name).join(', ')}.`,
    });
  }
  return blockScaledType(valueType, scaleCodes);
}

function parseTosaType(cursor: Cursor): Type {
  const { span } = cursor;
  if (cursor.accept('shape')) return parseShapeType(cursor);
  if (cursor.accept('mxint8')) return MXINT8_TYPE;
  const isBlockScaled = cursor.at('block_scaled');
  const name = cursor.take();
  if (isBlockScaled && cursor.reads(cursor.rules.blockScaledType)) return parseBlockScaledType(cursor);
  // The two spaces are upstream's.
  cursor.fail(`unknown  type \`${name}\` in dialect \`tosa\``, span, {
    help: isBlockScaled ? '!tosa.block_scaled came in a later release.' : undefined,
  });
}

export function parseDialectType(cursor: Cursor, symbol: DialectSymbol): Type {
  if (symbol.dialect === 'tosa') return parseTosaType(cursor);
  const quantized = symbol.dialect === 'quant' ? parseQuantizedType(cursor) : undefined;
  if (quantized) return quantized;
  checkForeignSymbol(cursor, symbol);
  return { kind: 'opaque', text: symbol.text };
}
