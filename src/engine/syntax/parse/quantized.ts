// `!quant.uniform<storage<min:max>:expressed:axis, {scale:zero point, ...}>`
import { F64, encode } from '../../formats';
import { integerType, printFloatLiteral, quoted } from '../../ir';
import type { FloatType, Span, Type } from '../../ir';
import type { Cursor } from './cursor';
import { parseDouble, parseInteger, printInMessage } from './numbers';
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
    if (type.kind === 'float')
      cursor.fail(`Narrowcast does not support quantized types stored as ${quoted(type)}`, span);
    if (type.kind !== 'integer') cursor.fail('illegal storage type prefix', span);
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
    scales: [],
    zeroPoints: [],
    axis: undefined,
    text: `!quant.any<${text}${expressedType ? `:${expressedType.text}` : ''}>`,
  };
}

interface Scaling {
  readonly scales: number[];
  readonly zeroPoints: number[];
}

/** Reads `scale:zero point` inside `levels` of braces, adding them to `scaling`, and gives their printed form. */
function parseScaling(cursor: Cursor, expressed: FloatType, levels: number | 'any', scaling: Scaling): string {
  if (levels === 'any' ? cursor.at('{') : levels > 0) {
    cursor.expect('{');
    cursor.descend();
    const inner = levels === 'any' ? levels : levels - 1;
    const parts = cursor.separated(() => parseScaling(cursor, expressed, inner, scaling));
    cursor.expect('}');
    cursor.depth--;
    return `{${parts.join(levels === 'any' ? ', ' : ',')}}`;
  }
  const scale = parseDouble(cursor);
  const { minPositive = Number.MIN_VALUE, max = Infinity } = expressed.format ?? {};
  if (scale < minPositive || scale > max) {
    const [given, low, high] = [scale, minPositive, max].map(printInMessage);
    cursor.fail(`scale ${given} out of expressed type range [${low}, ${high}]`);
  }
  const zeroPoint = cursor.accept(':') ? parseInteger(cursor) : 0n;
  scaling.scales.push(scale);
  scaling.zeroPoints.push(Number(zeroPoint));
  return printFloatLiteral(F64, encode(F64, scale)) + (zeroPoint ? `:${zeroPoint}` : '');
}

/** Reads `axis`, or a sub-channel type's `{axis:block size, ...}`, of which the first axis stands for all. */
function parseAxes(cursor: Cursor): { axis: number; text: string } {
  const parseAxis = (): number => Number(parseInteger(cursor, 32));
  if (!cursor.at('{')) {
    const axis = parseAxis();
    return { axis, text: String(axis) };
  }
  const blocks = cursor.list('{', () => {
    const axis = parseAxis();
    cursor.expect(':');
    return { axis, size: parseInteger(cursor) };
  });
  return { axis: blocks[0]?.axis ?? 0, text: `{${blocks.map(({ axis, size }) => `${axis}:${size}`).join(', ')}}` };
}

/** Undefined for a calibrated type, which is only carried along. */
export function parseQuantizedType(cursor: Cursor): Type | undefined {
  const { span } = cursor;
  if (cursor.text === 'calibrated') return undefined;
  if (cursor.accept('any')) return parseAnyQuantized(cursor, span);
  if (!cursor.accept('uniform')) cursor.fail(`unknown quantized type ${cursor.text}`);
  cursor.expect('<');
  const storage = parseStorage(cursor, span);
  cursor.expect(':');
  const expressedType = parseExpressedType(cursor);
  const axes = cursor.accept(':') ? parseAxes(cursor) : undefined;
  cursor.expect(',');
  const scaling: Scaling = { scales: [], zeroPoints: [] };
  const printed = parseScaling(
    cursor,
    expressedType,
    axes?.text.startsWith('{') ? 'any' : Number(Boolean(axes)),
    scaling,
  );
  cursor.expect('>');
  if (axes && axes.axis < 0) cursor.fail(`illegal quantized dimension: ${axes.axis}`, span);
  return {
    kind: 'quantized',
    storageType: integerType(storage.width),
    signed: storage.signed,
    ...scaling,
    axis: axes?.axis,
    text: `!quant.uniform<${storage.text}:${expressedType.text}${axes ? `:${axes.text}` : ''}, ${printed}>`,
  };
}
