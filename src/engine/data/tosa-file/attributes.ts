// A .tosa file's constants and operator attributes, as MLIR's attributes.
import { MX_BLOCK_SIZE, decode, integerOfCode } from '../../formats';
import type { Format } from '../../formats';
import {
  CONSTANTS_LIMIT,
  I1,
  I32,
  I64,
  INDEX,
  LIMITS,
  allocateCodes,
  blockScaledType,
  bytesPerCode,
  bytesPerElement,
  codeAt,
  elementCount,
  elementOf,
  formatOf,
  isStatic,
  printReference,
  shapeOf,
  tensorType,
  viewCodes,
} from '../../ir';
import type { Attribute, Codes, ElementsAttribute, Type } from '../../ir';
import { DataError, quote } from '../source';
import { elementTypeNumbered, unknownNumber } from './graph';
import type { GraphOperator, GraphTensor } from './graph';
import { ENUMS, fieldsOf } from './schema';
import type { FieldKind } from './schema';
import { damaged } from './table';
import type { Table, TextBudget } from './table';

/** About the most that an element takes in a list. */
const LISTED_LENGTH = 8;
const SCALE_LENGTH = '1.000000e+00, '.length;

/** Elements of `storedBits` each, which start at the low end of a byte. */
function unpack(format: Format, data: Uint8Array, count: number, storedBits: number): Codes {
  const [stored, held] = [storedBits / 8, bytesPerCode(format)];
  if (format.bits === 8 * held) return viewCodes(format, data.subarray(0, count * held));
  const codes = allocateCodes(format, count);
  const target = new Uint8Array(codes.buffer);
  const mask = 2 ** format.bits - 1;
  for (let i = 0; i < count; i++) {
    const at = Math.floor(i * stored);
    if (stored > 1) target.set(data.subarray(at, at + stored), i * held);
    else if (format.bits === 1) target[i] = Math.min(data[at]!, 1);
    else target[i] = ((data[at]! | ((data[at + 1] ?? 0) << 8)) >> ((i * storedBits) % 8)) & mask;
  }
  return codes;
}

/** Makes the attributes of constants, and keeps the data of those that are large enough to be lifted. */
export class Constants {
  readonly lifted = new Map<string, Uint8Array>();
  private liftedBytes = 0;

  constructor(
    private readonly budget: TextBudget,
    private readonly keyOf: (data: Uint8Array) => string,
  ) {}

  valuesOf(tensor: GraphTensor): ElementsAttribute {
    const { name, data, scales } = tensor;
    const [shape, element] =
      tensor.type.kind === 'shape' ? [[tensor.type.rank], INDEX] : [shapeOf(tensor.type), elementOf(tensor.type)];
    if (!isStatic(shape)) throw damaged(`the constant ${quote(name)} has no static shape`);
    const [format, count] = [formatOf(element)!, shape.includes(0) ? 0 : elementCount(shape)];
    // Narrow elements are packed, but a bool has a byte.
    const storedBits = format.bits === 1 ? 8 : format.bits;
    const require = (held: Uint8Array, needed: number, what: string): Uint8Array => {
      // Writers pad to 8 bytes.
      if (held.length >= needed && held.length < needed + 8) return held.subarray(0, needed);
      throw damaged(`the constant ${quote(name)} needs ${needed} bytes of ${what}, but has ${held.length}`);
    };
    const bytes = require(data, Math.ceil((count * storedBits) / 8), 'data');
    const scaleCodes = scales && require(scales, Math.ceil(count / MX_BLOCK_SIZE), 'scales');
    this.budget.spend(SCALE_LENGTH * (scaleCodes?.length ?? 0));
    const type = tensorType(
      shape,
      element.kind === 'block-scaled' ? blockScaledType(element.valueType, [...scaleCodes!]) : element,
    );
    const size = count * bytesPerElement(format);
    // Releases pack i1 differently in hex, so it stays a list.
    if (size < LIMITS.leastLiftedBytes || format.bits === 1) {
      this.budget.spend(LISTED_LENGTH * count);
      return { kind: 'elements', type, codes: unpack(format, bytes, count, storedBits) };
    }
    if ((this.liftedBytes += size) > LIMITS.constantBytes)
      throw new DataError(`the constants are past ${CONSTANTS_LIMIT}`);
    const raw = storedBits < 8 ? (unpack(format, bytes, count, storedBits) as Uint8Array) : bytes;
    const key = this.keyOf(raw);
    this.lifted.set(key, raw);
    return {
      kind: 'elements',
      type,
      codes: undefined,
      literal: printReference({ lead: '', size, key, isLowerCase: false }),
    };
  }
}

function scalarOf(type: Type | undefined, data: Uint8Array): Attribute {
  const format = type && formatOf(type);
  if (!format || data.length < bytesPerElement(format)) throw damaged('a bound does not suit the type of its operand');
  const code = codeAt(unpack(format, data, 1, 8 * bytesPerElement(format)), 0);
  if (type.kind === 'float') return { kind: 'float', type, code, value: decode(type.format!, code) };
  if (type.kind === 'integer' && format.kind !== 'float')
    return { kind: 'integer', type, value: integerOfCode(format, code) };
  throw damaged(`a bound is of the type ${type.text}`);
}

function readField(
  table: Table | undefined,
  field: number,
  kind: FieldKind,
  element: Type | undefined,
): Attribute | undefined {
  const number = (): number => table?.int32(field) ?? 0;
  const bytes = (): Uint8Array => table?.bytes(field) ?? new Uint8Array();
  switch (kind) {
    case 'i32':
      return { kind: 'integer', type: I32, value: BigInt(number()) };
    case 'i32s':
    case 'i64s':
      return { kind: 'dense-array', element: kind === 'i32s' ? I32 : I64, values: table?.int32s(field) ?? [] };
    case 'bool':
    case 'flag': {
      const value = table?.uint8(field) ? 1n : 0n;
      return value || kind === 'bool' ? { kind: 'integer', type: I1, value } : undefined;
    }
    case 'type':
      return { kind: 'type', type: elementTypeNumbered(number()) };
    case 'element':
      return scalarOf(element, bytes());
    case 'string':
      return { kind: 'string', value: table?.string(field) ?? '' };
    case 'bytes':
      return { kind: 'string', value: table?.byteString(field) ?? '' };
    case 'region':
      return undefined;
    default: {
      const name = ENUMS[kind].get(number());
      // Writers leave the NaN mode unset for integers, and MLIR has a default for it.
      if (kind === 'nan_mode' && number() === 0) return undefined;
      if (name === undefined) throw unknownNumber(kind.replace('_', ' '), number());
      return { kind: 'enum', name: `tosa.${kind}`, cases: [name] };
    }
  }
}

/** `element` is that of the first operand. */
export function attributesOf(
  { name, attributes }: GraphOperator,
  element: Type | undefined,
): Record<string, Attribute | undefined> {
  const fields = Object.entries(fieldsOf(name));
  return Object.fromEntries(fields.map(([key, kind], field) => [key, readField(attributes, field, kind, element)]));
}

export const regionNamesOf = ({ name, attributes }: GraphOperator): string[] =>
  Object.values(fieldsOf(name)).flatMap((kind, field) => (kind === 'region' ? [attributes?.string(field) ?? ''] : []));
