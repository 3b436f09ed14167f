import type { AffineMap } from './affine';
import type { Codes } from './codes';
import type { FloatType, IndexType, IntegerType, ShapedType, Type } from './types';

/** Booleans are integers of type i1 with the value 0 or 1. Other signless values are held signed. */
export interface IntegerAttribute {
  readonly kind: 'integer';
  readonly type: IntegerType | IndexType;
  readonly value: bigint;
}

export interface FloatAttribute {
  readonly kind: 'float';
  readonly type: FloatType;
  readonly value: number;
  readonly code: bigint;
  /** The decimal that was rounded to `value`, as near as f64 holds it. */
  readonly written?: number;
}

/** `dense<...>`, and `dense_resource<...>` once its blob is known. */
export interface ElementsAttribute {
  readonly kind: 'elements';
  readonly type: ShapedType;
  /** One code for a splat, else one an element. Absent where the data is elided or of a type that the engine cannot hold. */
  readonly codes: Codes | undefined;
  /** The decimals that were rounded to `codes`, as near as f64 holds them; NaN for a bit pattern. One for a splat. */
  readonly written?: Float64Array;
  /** The key of a `dense_resource`. */
  readonly resource?: string;
  /** The data as written, where codes alone would not print it again. */
  readonly literal?: string;
  /** What stands in the text for data that was lifted out of it, with its quotes. */
  readonly reference?: string;
  /** Names the data, so that large constants can be told apart without reading them. */
  readonly contentKey?: string;
  /** Of a resource whose data is not the text's own. */
  readonly origin?: 'weights' | 'stand-in';
  /** Why there are no codes, where data is given but cannot be used. */
  readonly fault?: string;
}

/** `array<i64: 1, 2>`. */
export interface DenseArrayAttribute {
  readonly kind: 'dense-array';
  readonly element: IntegerType | FloatType;
  readonly values: readonly number[];
}

/** `#tosa.nan_mode<IGNORE>`, or a set of flags such as `#arith.fastmath<nnan,ninf>`. */
export interface EnumAttribute {
  readonly kind: 'enum';
  /** Such as `tosa.nan_mode`. */
  readonly name: string;
  readonly cases: readonly string[];
  /** It is written `#dialect<name case>`. */
  readonly isBare?: true;
}

/** `#tosa.target_env<...>`. */
interface TargetAttribute {
  readonly kind: 'target';
  readonly version: string;
  readonly level: string;
  readonly profiles: readonly string[];
  readonly extensions: readonly string[];
}

/** What is kept of a `loc(...)`: its first name, and its first place in a file, as `model.py:12:4`. */
export interface Location {
  readonly name?: string;
  readonly position?: string;
}

export type Attribute =
  | IntegerAttribute
  | FloatAttribute
  | ElementsAttribute
  | DenseArrayAttribute
  | EnumAttribute
  | TargetAttribute
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'symbol'; readonly path: readonly string[] }
  | { readonly kind: 'type'; readonly type: Type }
  | { readonly kind: 'unit' }
  | { readonly kind: 'array'; readonly items: readonly Attribute[] }
  | { readonly kind: 'dictionary'; readonly entries: ReadonlyMap<string, Attribute> }
  | { readonly kind: 'affine-map'; readonly map: AffineMap }
  /** One that is only carried along: a location, an integer set, or another dialect's. */
  | { readonly kind: 'opaque'; readonly text: string; readonly sparseType?: Type; readonly location?: Location };
