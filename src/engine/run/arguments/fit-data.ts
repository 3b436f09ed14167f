// The user's data as a function's arguments.
import { isWholeFormat } from '../../formats';
import { bodyOf, declaredShape, storedElement } from '../../interpreter';
import { DYNAMIC, compatibleShapes, elementCount, isStatic } from '../../ir';
import type { Operation, Shape, Type, Value } from '../../ir';
import { EvaluationError, integerReader, requireFormat, valueReader } from '../../tensor';
import type { Numerics, Tensor } from '../../tensor';

/** An argument by its name, with or without `%`, or else by its position. */
export function findArgument(func: Operation, key: string): Value | undefined {
  const values = bodyOf(func)?.arguments ?? [];
  const named = values.find(({ name }) => name === key || name === `%${key}`);
  return named ?? (/^\d+$/.test(key) ? values[Number(key)] : undefined);
}

const withoutOnes = (shape: Shape): Shape => shape.filter((size) => size !== 1);

/** A flat list fills any shape of its length, and dimensions of size 1 may come or go. Nothing else is reshaped. */
function fittedShape({ name, type }: Value, given: Shape): Shape {
  const declared = declaredShape(type);
  if (compatibleShapes(declared, given)) return given;
  const count = elementCount(given);
  const known = elementCount(declared?.filter((size) => size !== DYNAMIC) ?? []);
  const unknowns = declared?.filter((size) => size === DYNAMIC).length;
  if (declared && unknowns === 1 && withoutOnes(given).length <= 1 && count % known === 0)
    return declared.map((size) => (size === DYNAMIC ? count / known : size));
  if (isStatic(declared) && elementCount(declared) === elementCount(given)) {
    const sizes = withoutOnes(given);
    if (sizes.length <= 1 || compatibleShapes(sizes, withoutOnes(declared))) return declared;
  }
  const fits = unknowns === 0 ? count === known : count % known === 0;
  const counts = fits ? '' : `: it takes ${unknowns === 0 ? '' : 'a multiple of '}${known} values, not ${count}`;
  throw new EvaluationError(`data of shape [${given.join(', ')}] does not fit ${name}, which is ${type.text}${counts}`);
}

/** Integers are never rounded or clamped. A signless type also takes its unsigned values. */
function exactIntegers(numerics: Numerics, argument: Value, data: Tensor, element: Type): Tensor {
  const { bits, signed } = requireFormat(element);
  const isSignless = element.kind === 'integer' && element.signedness === 'signless';
  const [readValue, readInteger] = [valueReader(data), integerReader(data, data.format.signed)];
  const isWhole = isWholeFormat(data.format);
  return numerics.fillIntegers({ element, shape: data.shape }, (index) => {
    const value = readValue(index);
    if (Number.isInteger(value)) {
      const integer = isWhole ? readInteger(index) : BigInt(value);
      if (signed && BigInt.asIntN(bits, integer) === integer) return integer;
      if ((isSignless || !signed) && BigInt.asUintN(bits, integer) === integer) return integer;
    }
    throw new EvaluationError(
      `element ${index} of the data for ${argument.name} is ${value}, which is not an ${element.text}`,
    );
  });
}

/** Codes of the argument's own format are kept bit for bit; other floats are rounded once, to nearest even. */
export function fitArgument(numerics: Numerics, argument: Value, given: Tensor): Tensor {
  const element = storedElement(argument.type);
  const format = requireFormat(element);
  const data = { ...given, shape: fittedShape(argument, given.shape) };
  if (element.kind === 'block-scaled') return numerics.convert(data, element);
  if (format === data.format) return { ...data, element };
  const isWhole = isWholeFormat(format);
  return isWhole ? exactIntegers(numerics, argument, data, element) : numerics.convert(data, element);
}
