// The user's data as a function's arguments.
import { fromPlainTensor } from '../../data';
import type { Expected, PlainTensor } from '../../data';
import { isWholeFormat } from '../../formats';
import { bodyOf, declaredShape, storedElement } from '../../interpreter';
import { DYNAMIC, compatibleShapes, elementCount, isStatic } from '../../ir';
import type { Operation, Shape, Type, Value } from '../../ir';
import { EvaluationError, integerReader, requireFormat, valueReader } from '../../tensor';
import type { Numerics, Tensor } from '../../tensor';
import { holeNamesOf } from '../holes';

/** An argument by its name, with or without `%`, or else by its position. */
export function findArgument(func: Operation, key: string): Value | undefined {
  const values = bodyOf(func)?.arguments ?? [];
  const named = values.find(({ name }) => name === key || name === `%${key}`);
  const standIns = holeNamesOf(func);
  const counted = values.find((value) => /^\d+$/.test(key) && value.position === Number(key) && !standIns.has(value));
  // The result of a hole is often called %0, which must not take the first argument's place.
  return named && standIns.has(named) ? (counted ?? named) : (named ?? counted);
}

/** What a reader may go by where the data for this argument could be meant in two ways. */
export function expectedFor({ type }: Value): Expected {
  const shape = declaredShape(type);
  return { format: requireFormat(storedElement(type)).name, count: isStatic(shape) ? elementCount(shape) : undefined };
}

const withoutOnes = (shape: Shape): Shape => shape.filter((size) => size !== 1);

/** The shape with its one `?`, if it has one, sized so that it holds `count` elements. */
function holding(shape: Shape, count: number): Shape | undefined {
  const known = elementCount(shape.filter((size) => size !== DYNAMIC));
  const unknowns = shape.filter((size) => size === DYNAMIC).length;
  if (unknowns === 0) return count === known ? shape : undefined;
  return unknowns === 1 && count % known === 0
    ? shape.map((size) => (size === DYNAMIC ? count / known : size))
    : undefined;
}

/**
 * A flat list fills any shape of its length, a table has a row for each run of the last axis, as CSV must, and dimensions
 * of size 1 may come or go. Nothing else is reshaped.
 */
function reshaped(declared: Shape, given: Shape): Shape | undefined {
  const sizes = withoutOnes(given);
  if (sizes.length <= 1) return holding(declared, elementCount(given));
  if (isStatic(declared) && compatibleShapes(sizes, withoutOnes(declared))) return declared;
  if (given.length !== 2 || !compatibleShapes(declared.slice(-1), given.slice(-1))) return undefined;
  const leading = holding(declared.slice(0, -1), given[0]!);
  return leading && [...leading, given[1]!];
}

function fittedShape({ name, type }: Value, given: Shape): Shape {
  const declared = declaredShape(type);
  if (!declared || compatibleShapes(declared, given)) return given;
  const fitted = reshaped(declared, given);
  if (fitted) return fitted;
  const [count, known] = [elementCount(given), elementCount(declared.filter((size) => size !== DYNAMIC))];
  const fits = isStatic(declared) ? count === known : count % known === 0;
  const counts = fits ? '' : `: it takes ${isStatic(declared) ? '' : 'a multiple of '}${known} values, not ${count}`;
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

/** Data that may be read in the light of the argument which it is for. */
export type Input = (expected: Expected) => PlainTensor;

/** Those of the inputs, by name or position, for which a function has an argument. */
export function givenArguments(
  func: Operation,
  inputs: ReadonlyMap<string, Input> | undefined,
  numerics: Numerics,
): Map<Value, Tensor> {
  return new Map(
    [...(inputs ?? [])].flatMap(([key, data]) => {
      const argument = findArgument(func, key);
      return argument
        ? [[argument, fitArgument(numerics, argument, fromPlainTensor(data(expectedFor(argument))))]]
        : [];
    }),
  );
}
