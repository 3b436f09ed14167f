import { integerType } from '../ir';
import type { Attribute, IndexType, IntegerType } from '../ir';
import type { TypeConstraint } from './constraints';
import type { Rules } from './rules';

/** A dialect's enum attribute, written `#tosa.nan_mode<IGNORE>` in full. */
export interface EnumSpec {
  /** Such as `tosa.nan_mode`. */
  readonly name: string;
  /** What upstream's parse errors call it, such as `::mlir::tosa::NanPropagationMode`. */
  readonly cppName: string;
  /** What they call its attribute, such as `Tosa_NanPropagationModeAttr`. */
  readonly attributeName: string;
  readonly summary: string;
  readonly cases: (rules: Rules) => readonly string[];
  /** Its case has no angle brackets of its own: `#index<cmp_predicate slt>`. */
  readonly isBare?: true;
  /** Set for flags, of which any number may be given. Maps a case such as `none` or `fast` to the flags that it stands for. */
  readonly groups?: Readonly<Record<string, readonly string[]>>;
}

/** How an attribute is written where its op already knows the kind: in a `name(...)` clause or in arith's custom forms. */
export type ShortForm =
  /** `1` */
  | { readonly form: 'integer'; readonly type: IntegerType | IndexType }
  /** `true` */
  | { readonly form: 'bool' }
  /** `[1, 0]` */
  | { readonly form: 'integer-array'; readonly element: IntegerType }
  /** `IGNORE`, or `nnan,ninf` */
  | { readonly form: 'enum'; readonly spec: EnumSpec }
  /** A keyword that is stored as its place in `cases`, such as `downward` or `slt`. */
  | { readonly form: 'numbered-keyword'; readonly type: IntegerType; readonly cases: readonly string[] }
  /** A keyword that is there or not, such as `nneg`. */
  | { readonly form: 'unit'; readonly keyword: string }
  /** The same as in full. */
  | { readonly form: 'type' | 'string' | 'full' };

export interface AttributeKind {
  /** The phrase that upstream's errors quote. */
  readonly summary: (rules: Rules) => string;
  readonly accepts: (attribute: Attribute, rules: Rules) => boolean;
  /** What upstream's property can hold, where that is more than it accepts and the short form does not say so. */
  readonly stores?: (attribute: Attribute) => boolean;
  readonly short: ShortForm;
  /** For an array: the kind of its items. */
  readonly items?: AttributeKind;
}

export function attributeKind(
  summary: string,
  accepts: AttributeKind['accepts'],
  short: ShortForm = { form: 'full' },
): AttributeKind {
  return { summary: () => summary, accepts, short };
}

const isInteger = (attribute: Attribute, type: IntegerType): boolean =>
  attribute.kind === 'integer' && attribute.type.text === type.text;

export function integerKind(width: number): AttributeKind {
  const type = integerType(width);
  return attributeKind(`${width}-bit signless integer attribute`, (given) => isInteger(given, type), {
    form: 'integer',
    type,
  });
}

export const boolKind = attributeKind('bool attribute', (given) => isInteger(given, integerType(1)), { form: 'bool' });
export const stringKind = attributeKind('string attribute', (given) => given.kind === 'string', { form: 'string' });

export function unitKind(keyword: string): AttributeKind {
  return attributeKind('unit attribute', (given) => given.kind === 'unit', { form: 'unit', keyword });
}

export function integerArrayKind(width: number, length?: number): AttributeKind {
  const element = integerType(width);
  return attributeKind(
    `${element.text} dense array attribute${length === undefined ? '' : ` with exactly ${length} elements`}`,
    (given) =>
      given.kind === 'dense-array' &&
      given.element.text === element.text &&
      given.values.length === (length ?? given.values.length),
    { form: 'integer-array', element },
  );
}

export function typeKind(allowed: TypeConstraint): AttributeKind {
  return {
    summary: (rules) => `type attribute of ${allowed.summary(rules)}`,
    accepts: (given, rules) => given.kind === 'type' && allowed.accepts(given.type, rules),
    short: { form: 'type' },
  };
}

export function enumKind(spec: EnumSpec): AttributeKind {
  return attributeKind(spec.summary, (given) => given.kind === 'enum' && given.name === spec.name, {
    form: 'enum',
    spec,
  });
}

export function numberedKeywordKind(summary: string, type: IntegerType, cases: readonly string[]): AttributeKind {
  return attributeKind(
    summary,
    (given) => given.kind === 'integer' && isInteger(given, type) && cases[Number(given.value)] !== undefined,
    { form: 'numbered-keyword', type, cases },
  );
}

export const affineMapKind = attributeKind('an affine map', (given) => given.kind === 'affine-map');

/** `[a, b]` */
export function arrayKind(items: AttributeKind): AttributeKind {
  return {
    summary: (rules) => `an array, of which each item is: ${items.summary(rules)}`,
    accepts: (given, rules) => given.kind === 'array' && given.items.every((item) => items.accepts(item, rules)),
    short: { form: 'full' },
    items,
  };
}

/** An enum of a dialect that is run, such as `#vector.kind<add>`. */
export const plainEnumKind = (name: string, cases: readonly string[], isBare?: true): AttributeKind =>
  enumKind({ name, isBare, cppName: name, attributeName: `#${name}`, summary: `#${name}<...>`, cases: () => cases });
