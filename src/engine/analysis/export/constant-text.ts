// A computed value as the op that gives it back, bit for bit.
import { decode, integerOfCode } from '../../formats';
import { concreteType } from '../../interpreter';
import { blockScaledType, codeAt, createOp, dialectOf, integerType, isShaped, tensorType, walk } from '../../ir';
import type { Attribute, ElementsAttribute, Operation, Type } from '../../ir';
import type { Release } from '../../opdef';
import type { Session } from '../../run';
import { hexDigits } from '../../syntax/print/elements';
import type { Tensor } from '../../tensor';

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
export function constantOp(session: Session, valueId: string, name: string): Operation {
  const { release, entry } = session;
  const { value, tensor } = session.value(valueId);
  const type = concreteType(value.type, tensor.shape);
  const create = (opName: string, attributes: Record<string, Attribute>): Operation =>
    createOp(opName, { results: [{ name, type }], attributes });
  if (type.kind === 'shape') return create('tosa.const_shape', { values: tosaValues(tensor, release) });
  const fitsTosa = release.ops.get('tosa.const')!.results[0]!.type.accepts(type, release.rules);
  if (fitsTosa && (!isArithElement(tensor.element) || usesTosa(entry!.func)))
    return create('tosa.const', { values: tosaValues(tensor, release) });
  const attribute = isShaped(type)
    ? { kind: 'elements' as const, type, codes: tensor.codes }
    : scalarAttribute(tensor, type);
  const hasSign = tensor.element.kind === 'integer' && !isArithElement(tensor.element);
  if (!attribute || hasSign || type.kind === 'memref') throw new Error(`no constant op gives ${type.text}`);
  return create('arith.constant', { value: attribute });
}
