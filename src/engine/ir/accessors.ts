// Typed reads of attributes whose kinds the verifier has already checked.
import { integerOfCode } from '../formats';
import type { Attribute, ElementsAttribute } from './attributes';
import { codeAt } from './codes';
import { LIMITS } from './limits';
import type { Operation, Value } from './operation';
import { elementCount, formatOf } from './types';
import type { FunctionType, Type } from './types';

type AttributeOfKind<Kind> = Extract<Attribute, { kind: Kind }>;

export function findAttribute<Kind extends Attribute['kind']>(
  op: Operation,
  name: string,
  kind: Kind,
): AttributeOfKind<Kind> | undefined {
  const attribute = op.attributes.get(name);
  return attribute?.kind === kind ? (attribute as AttributeOfKind<Kind>) : undefined;
}

export function requireAttribute<Kind extends Attribute['kind']>(
  op: Operation,
  name: string,
  kind: Kind,
): AttributeOfKind<Kind> {
  const attribute = findAttribute(op, name, kind);
  if (!attribute) throw new Error(`${op.name} has no ${kind} attribute '${name}'`);
  return attribute;
}

export const integerAttribute = (op: Operation, name: string): number =>
  Number(requireAttribute(op, name, 'integer').value);
export const arrayAttribute = (op: Operation, name: string): readonly number[] =>
  requireAttribute(op, name, 'dense-array').values;
export const typeAttribute = (op: Operation, name: string): Type => requireAttribute(op, name, 'type').type;
export const stringAttribute = (op: Operation, name: string): string => requireAttribute(op, name, 'string').value;

/** False when absent. */
export const boolAttribute = (op: Operation, name: string): boolean =>
  Boolean(findAttribute(op, name, 'integer')?.value);

/** Undefined when absent, which stands for the attribute's default. */
export const enumAttribute = (op: Operation, name: string): string | undefined =>
  findAttribute(op, name, 'enum')?.cases[0];

export function signatureOf(func: Operation): FunctionType | undefined {
  const type = findAttribute(func, 'function_type', 'type')?.type;
  return type?.kind === 'function' ? type : undefined;
}

const constantAttributes = new Map<string, string>();

/** For `defineOp`. An op does not know its definition, so the constant ops' definitions leave word here. */
export function declareConstantOp(opName: string, attributeName: string): void {
  constantAttributes.set(opName, attributeName);
}

/** The attribute of the constant op that defines a value. */
export function constantOf(value: Value): Attribute | undefined {
  const op = value.definingOp;
  return op?.attributes.get(constantAttributes.get(op.name) ?? '');
}

/**
 * Every element of an integer `dense` attribute, splats repeated. A long one counts as unknown, so that a short splat
 * cannot make a check spell out billions of sizes.
 */
export function integersOf({ type, codes }: ElementsAttribute): bigint[] | undefined {
  const format = formatOf(type.element);
  const length = elementCount(type.shape ?? []);
  if (!codes || format?.kind !== 'integer' || length > LIMITS.shapeLength) return undefined;
  return Array.from({ length }, (_, i) => integerOfCode(format, codeAt(codes, codes.length === 1 ? 0 : i)));
}

/** The elements of a value that an integer constant defines. */
export function constantIntegers(value: Value): number[] | undefined {
  const attribute = constantOf(value);
  return attribute?.kind === 'elements' ? integersOf(attribute)?.map(Number) : undefined;
}
