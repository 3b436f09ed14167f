// `!quant.uniform<storage<min:max>:expressed:axis, {scale:zero point, ...}>`
import { F64, encode } from '../../formats';
import { integerType, printFloatLiteral, quoted } from '../../ir';
import type { FloatType, Span, Type } from '../../ir';
import type { Cursor } from './cursor';
import { parseDouble, parseInteger } from './numbers';
import { atType, parseType } from './types';

const MAX_STORAGE_BITS = 32;

interface Storage {
  readonly width: number;
  readonly signed: boolean;
  readonly text: string;
}

function parseStorageType(cursor: Cursor): Omit<Storage, 'text'> {
  const { span, text } = cursor;
  let storage: Omit<Storage, 'text'>;
  if (atType(cursor)) {
    const type = parseType(cursor);
    if (type.kind !== 'integer') cursor.fail(`illegal storage type ${quoted(type)}`, span);
    storage = { width: type.width, signed: type.signedness !== 'unsigned' };
  } else {
    if (cursor.kind !== 'bare-id') cursor.fail('expected valid keyword');
    if (!text.startsWith('u')) cursor.fail('illegal storage type prefix');
    if (!/^u\d+$/.test(text)) cursor.fail('expected storage type width');
    storage = { width: Number(cursor.take().slice(1)), signed: false };
  }
  if (storage.width === 0 || storage.width > MAX_STORAGE_BITS) {
    cursor.fail(`illegal storage type size: ${storage.width}`, span);
  }
  return storage;
}

function parseStorage(cursor: Cursor, span: Span): Storage {
  const { width, signed } = parseStorageType(cursor);
  const name = `${signed ? 'i' : 'u'}${width}`;
  if (!cursor.accept('<')) return { width, signed, text: name };
  const lowest = signed ? -(1n << BigInt(width - 1)) : 0n;
  const highest = lowest + (1n << BigInt(width)) - 1n;
  const [minAt, min] = [cursor.span, parseInteger(cursor)];
  cursor.expect(':');
  const [maxAt, max] = [cursor.span, parseInteger(cursor)];
  cursor.expect('>');
  if (min < lowest) cursor.fail(`illegal storage type minimum: ${min}`, minAt);
  if (max > highest) cursor.fail(`illegal storage type maximum: ${max}`, maxAt);
  if (max <= min) cursor.fail(`illegal storage min and storage max: (${min}:${max})`, span);
  return { width, signed, text: min === lowest && max === highest ? name : `${name}<${min}:${max}>` };
}

function parseExpressedType(cursor: Cursor): FloatType {
  const [span, type] = [cursor.span, parseType(cursor)];
  if (type.kind !== 'float') cursor.fail('invalid kind of type specified', span);
  return type;
}

/** `any<storage:expressed>` says only how values are stored. */
function parseAnyQuantized(cursor: Cursor, span: Span): Type {
  cursor.expect('<');
  const { width, signed, text } = parseStorage(cursor, span);
  const expressedType = cursor.accept(':') ? parseExpressedType(cursor) : undefined;
  cursor.expect('>');
  return {
    kind: 'quantized',
    storageType: integerType(width),
    signed,
    expressedType,
    scales: [],
    zeroPoints: [],
    axis: undefined,
    text: `!quant.any<${text}${expressedType ? `:${expressedType.text}` : ''}>`,
  };
}

/** Undefined for the dialect's other types, sub-channel ones among them, which are only carried along. */
export function parseQuantizedType(cursor: Cursor): Type | undefined {
  const { span } = cursor;
  if (cursor.text === 'calibrated') return undefined;
  if (cursor.accept('any')) return parseAnyQuantized(cursor, span);
  if (!cursor.accept('uniform')) cursor.fail(`unknown quantized type ${cursor.text}`);
  cursor.expect('<');
  const storage = parseStorage(cursor, span);
  cursor.expect(':');
  const expressedType = parseExpressedType(cursor);
  const isPerAxis = cursor.accept(':');
  if (isPerAxis && cursor.at('{')) return undefined;
  const axis = isPerAxis ? Number(parseInteger(cursor, 32)) : undefined;
  cursor.expect(',');
  const parsePair = (): { scale: number; zeroPoint: bigint } => {
    const scale = parseDouble(cursor);
    const { minPositive = Number.MIN_VALUE, max = Infinity } = expressedType.format ?? {};
    if (scale < minPositive || scale > max) {
      const [given, low, high] = [scale, minPositive, max].map((x) =>
        x.toExponential(6).replace(/e(.)(\d)$/, 'e$10$2'),
      );
      cursor.fail(`scale ${given} out of expressed type range [${low}, ${high}]`);
    }
    return { scale, zeroPoint: cursor.accept(':') ? parseInteger(cursor) : 0n };
  };
  if (isPerAxis) cursor.expect('{');
  const pairs = isPerAxis ? cursor.separated(parsePair) : [parsePair()];
  if (isPerAxis) cursor.expect('}');
  cursor.expect('>');
  if (axis !== undefined && axis < 0) cursor.fail(`illegal quantized dimension: ${axis}`, span);
  const printed = pairs
    .map(({ scale, zeroPoint }) => printFloatLiteral(F64, encode(F64, scale)) + (zeroPoint ? `:${zeroPoint}` : ''))
    .join(',');
  return {
    kind: 'quantized',
    storageType: integerType(storage.width),
    signed: storage.signed,
    expressedType,
    scales: pairs.map(({ scale }) => scale),
    zeroPoints: pairs.map(({ zeroPoint }) => Number(zeroPoint)),
    axis,
    text: `!quant.uniform<${storage.text}:${expressedType.text}${isPerAxis ? `:${axis}, {${printed}}` : `, ${printed}`}>`,
  };
}
