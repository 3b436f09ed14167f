import { E8M0, MX_BLOCK_SIZE, MAX_INTEGER_BITS, MXINT8, integerFormat } from '../formats';
import type { FloatFormat, Format, ScaleRule } from '../formats';
import { printFloatLiteral } from './float-literal';

/** Every type carries the text that MLIR prints for it, which is also its identity. */
interface Printed {
  readonly text: string;
}

type Signedness = 'signless' | 'signed' | 'unsigned';

export interface IntegerType extends Printed {
  readonly kind: 'integer';
  readonly width: number;
  readonly signedness: Signedness;
}

export interface IndexType extends Printed {
  readonly kind: 'index';
}

export interface FloatType extends Printed {
  readonly kind: 'float';
  readonly width: number;
  /** Absent for f80 and f128, which verify but do not run. */
  readonly format: FloatFormat | undefined;
}

interface MxInt8Type extends Printed {
  readonly kind: 'mxint8';
}

export interface BlockScaledType extends Printed {
  readonly kind: 'block-scaled';
  readonly valueType: FloatType | MxInt8Type;
  /** One E8M0 code per block; only the type inside a constant's attribute may have any. */
  readonly scaleCodes: readonly number[];
  /** Set by a plan. No text can say it, and a type without it takes TOSA's. */
  readonly scaleRule?: ScaleRule;
}

interface QuantizedType extends Printed {
  readonly kind: 'quantized';
  /** Signless, as in MLIR; `signed` says how it is read. */
  readonly storageType: IntegerType;
  readonly signed: boolean;
  /** Empty for `!quant.any`, as are the zero points. */
  readonly scales: readonly number[];
  readonly zeroPoints: readonly number[];
  /** The quantized dimension of a per-axis type. */
  readonly axis: number | undefined;
}

export type Shape = readonly number[];

export interface ShapedType extends Printed {
  readonly kind: 'tensor' | 'vector' | 'memref';
  /** Undefined when unranked. */
  readonly shape: Shape | undefined;
  readonly element: Type;
  /** Which dimensions of a vector are scalable; empty if none is. */
  readonly scalable: readonly boolean[];
  /** What follows the element type: a tensor's encoding or a memref's layout, as printed. */
  readonly suffix: string | undefined;
}

interface TosaShapeType extends Printed {
  readonly kind: 'shape';
  readonly rank: number;
}

export interface FunctionType extends Printed {
  readonly kind: 'function';
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
}

/** A type that only needs an identity here: none, complex, tuple, and those of other dialects. */
interface OpaqueType extends Printed {
  readonly kind: 'opaque';
}

export type Type =
  | IntegerType
  | IndexType
  | FloatType
  | MxInt8Type
  | BlockScaledType
  | QuantizedType
  | ShapedType
  | TosaShapeType
  | FunctionType
  | OpaqueType;

/** A `?` dimension. It has MLIR's value because some upstream messages print it and compare with it. */
export const DYNAMIC = -(2 ** 63);

const INTEGER_PREFIX: Record<Signedness, string> = { signless: 'i', signed: 'si', unsigned: 'ui' };

export function integerType(width: number, signedness: Signedness = 'signless'): IntegerType {
  return { kind: 'integer', width, signedness, text: `${INTEGER_PREFIX[signedness]}${width}` };
}

export function floatType(format: FloatFormat): FloatType {
  return { kind: 'float', width: format.bits, format, text: format.name };
}

export const I1 = integerType(1);
export const I32 = integerType(32);
export const I64 = integerType(64);
export const INDEX: IndexType = { kind: 'index', text: 'index' };
export const MXINT8_TYPE: MxInt8Type = { kind: 'mxint8', text: '!tosa.mxint8' };

export function blockScaledType(
  valueType: FloatType | MxInt8Type,
  scaleCodes: readonly number[] = [],
): BlockScaledType {
  const scales = scaleCodes.map((code) => printFloatLiteral(E8M0, BigInt(code)));
  const suffix = scales.length > 0 ? `, {${scales.join(', ')}}` : '';
  const text = `!tosa.block_scaled<BLOCK_SHAPE_${MX_BLOCK_SIZE}:${E8M0.name}:${valueType.text}${suffix}>`;
  return { kind: 'block-scaled', valueType, scaleCodes, text };
}

export const scaleRuleOf = (element: Type): ScaleRule =>
  (element.kind === 'block-scaled' && element.scaleRule) || 'tosa';

/** The block-scaled type whose elements have an MX element format. */
export const blockScaledTypeOf = (format: Format): BlockScaledType =>
  blockScaledType(format.kind === 'float' ? floatType(format) : MXINT8_TYPE);

/** An integer in full, as C++ prints it; `String` would shorten a large one. */
export const printInteger = (value: number | bigint): string => BigInt(value).toString();
/** The largest i64 is held as the number above it. */
export const printI64 = (value: number): string => printInteger(value === 2 ** 63 ? 2n ** 63n - 1n : value);
export const printDimension = (size: number): string => (size === DYNAMIC ? '?' : printInteger(size));

export function shapedType(
  kind: ShapedType['kind'],
  shape: Shape | undefined,
  element: Type,
  scalable: readonly boolean[] = [],
  suffix?: string,
): ShapedType {
  const dimensions =
    shape?.map((size, i) => (scalable[i] ? `[${size}]x` : `${printDimension(size)}x`)).join('') ?? '*x';
  const text = `${kind}<${dimensions}${element.text}${suffix === undefined ? '' : `, ${suffix}`}>`;
  return { kind, shape, element, scalable, suffix, text };
}

export const tensorType = (shape: Shape | undefined, element: Type): ShapedType => shapedType('tensor', shape, element);

export const tosaShapeType = (rank: number): TosaShapeType => ({ kind: 'shape', rank, text: `!tosa.shape<${rank}>` });

export const printTypes = (types: readonly Type[]): string => types.map((type) => type.text).join(', ');

export function printResultTypes(types: readonly Type[]): string {
  return types.length === 1 && types[0]?.kind !== 'function' ? printTypes(types) : `(${printTypes(types)})`;
}

export function functionType(inputs: readonly Type[], results: readonly Type[]): FunctionType {
  return { kind: 'function', inputs, results, text: `(${printTypes(inputs)}) -> ${printResultTypes(results)}` };
}

export const sameType = (a: Type, b: Type): boolean => a.text === b.text;

/** A type as diagnostics show it. */
export const quoted = (type: Type): string => `'${type.text}'`;

export function isShaped(type: Type): type is ShapedType {
  return type.kind === 'tensor' || type.kind === 'vector' || type.kind === 'memref';
}

/** The element type of a shaped type; any other type is its own. */
export const elementOf = (type: Type): Type => (isShaped(type) ? type.element : type);

/** The shape of a ranked shaped type. */
export const shapeOf = (type: Type): Shape | undefined => (isShaped(type) ? type.shape : undefined);

/** The same container around another element type. */
export function withElement(type: Type, element: Type): Type {
  return isShaped(type) ? shapedType(type.kind, type.shape, element, type.scalable, type.suffix) : element;
}

/** The element type, with a quantized type replaced by the integer that stores it. */
export function storageElementOf(type: Type): Type {
  const element = elementOf(type);
  if (element.kind !== 'quantized') return element;
  return element.signed ? element.storageType : integerType(element.storageType.width, 'unsigned');
}

export const isStatic = (shape: Shape | undefined): shape is Shape => shape !== undefined && !shape.includes(DYNAMIC);

export const elementCount = (shape: Shape): number => shape.reduce((count, size) => count * size, 1);

/** Whether the two could be the same shape at run time. */
export function compatibleShapes(a: Shape | undefined, b: Shape | undefined): boolean {
  if (!a || !b || a === b) return true;
  return a.length === b.length && a.every((size, i) => size === b[i] || size === DYNAMIC || b[i] === DYNAMIC);
}

/** How one element of this type is stored, if it is a number that the engine can hold. */
export function formatOf(element: Type): Format | undefined {
  switch (element.kind) {
    case 'float':
      return element.format;
    case 'integer': {
      const { width, signedness } = element;
      const signed = signedness === 'signed' || (signedness === 'signless' && width > 1);
      return width > 0 && width <= MAX_INTEGER_BITS ? integerFormat(width, signed) : undefined;
    }
    case 'index':
      return integerFormat(64, true);
    case 'mxint8':
      return MXINT8;
    case 'block-scaled':
      return formatOf(element.valueType);
    case 'quantized':
      return integerFormat(element.storageType.width, element.signed);
    default:
      return undefined;
  }
}

/** Whether the type, or its element type, is one that Narrowcast only carries along. */
export const isForeignType = (type: Type): boolean => ['opaque', 'function'].includes(elementOf(type).kind);
