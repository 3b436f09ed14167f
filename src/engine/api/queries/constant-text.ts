// A computed value as the op that gives it back, bit for bit.
import { decode, integerOfCode } from '../../formats';
import { concreteType } from '../../interpreter';
import { blockScaledType, codeAt, dialectOf, integerType, isShaped, tensorType, walk } from '../../ir';
import type { Attribute, ElementsAttribute, Operation, Type, Value } from '../../ir';
import type { Release } from '../../opdef';
import type { Session } from '../../run';
import { printOperation } from '../../syntax';
import { hexDigits } from '../../syntax/print/elements';
import type { Tensor } from '../../tensor';

const NOWHERE = { start: 0, end: 0 };

export function looseValue(name: string, type: Type): Value {
  return { name, type, span: NOWHERE, definingOp: undefined, position: 0 };
}

/** An op that stands in no program, in the release's spelling. */
export function printLooseOp(
  { ops, rules }: Release,
  name: string,
  parts: { results: Value[]; operands?: Value[]; attributes?: Record<string, Attribute> },
): string {
  const { results, operands = [] } = parts;
  const attributes = new Map(Object.entries(parts.attributes ?? {}));
  const op = { name, operands, results, attributes, regions: [], parent: undefined, span: NOWHERE, nameSpan: NOWHERE };
  return printOperation(op, { ops, rules, keepNames: true });
}

function scalarAttribute({ format, codes }: Tensor, type: Type): Attribute | undefined {
  const code = codeAt(codes, 0);
  if (type.kind === 'float') return { kind: 'float', type, code, value: decode(format, code) };
  if (format.kind !== 'integer' || (type.kind !== 'integer' && type.kind !== 'index')) return undefined;
  return { kind: 'integer', type, value: integerOfCode(format, code) };
}

/** What a `tosa.const` holds: a quantized type's stored integers, and a block-scaled type's scales. */
function tosaValues({ element, shape, format, codes, scales = new Uint8Array() }: Tensor, release: Release): Attribute {
  const holding = (held: Type): ElementsAttribute => ({ kind: 'elements', type: tensorType(shape, held), codes });
  if (element.kind === 'block-scaled') return holding(blockScaledType(element.valueType, [...scales]));
  if (element.kind === 'quantized') return holding(integerType(format.bits, element.signed ? 'signless' : 'unsigned'));
  if (element.kind === 'mxint8' && !release.rules.typeFirstDense)
    return { ...holding(element), literal: `"0x${hexDigits(format, codes)}"` };
  return holding(element);
}

function usesTosa(func: Operation): boolean {
  let found = false;
  walk(func, ({ name }) => (found ||= dialectOf(name) === 'tosa'));
  return found;
}

const isArithElement = (element: Type): boolean =>
  element.kind === 'integer' ? element.signedness === 'signless' : element.kind === 'float' || element.kind === 'index';

/** In TOSA where the function or the type calls for it, and else in arith. Its type has the sizes of this run. */
export function printConstant(session: Session, valueId: string, name: string): string {
  const { release, entry } = session;
  const { value, tensor } = session.value(valueId);
  const type = concreteType(value.type, tensor.shape);
  const print = (opName: string, attributes: Record<string, Attribute>): string =>
    printLooseOp(release, opName, { results: [looseValue(name, type)], attributes });
  if (type.kind === 'shape') return print('tosa.const_shape', { values: tosaValues(tensor, release) });
  const fitsTosa = release.ops.get('tosa.const')!.results[0]!.type.accepts(type, release.rules);
  if (fitsTosa && (!isArithElement(tensor.element) || usesTosa(entry!.func)))
    return print('tosa.const', { values: tosaValues(tensor, release) });
  const attribute = isShaped(type)
    ? { kind: 'elements' as const, type, codes: tensor.codes }
    : scalarAttribute(tensor, type);
  const hasSign = tensor.element.kind === 'integer' && !isArithElement(tensor.element);
  if (!attribute || hasSign || type.kind === 'memref') throw new Error(`no constant op gives ${type.text}`);
  return print('arith.constant', { value: attribute });
}
