// Seeded values for a function's arguments, to suit the ops that use them.
import {
  MXINT8,
  MX_BLOCK_SIZE,
  SATURATING,
  createRandom,
  createRounder,
  powerOfTwo,
  randomInteger,
  randomNormal,
} from '../formats';
import type { Format, Random } from '../formats';
import { DYNAMIC, walk } from '../ir';
import type { Operation, Shape, Value } from '../ir';
import { specAt } from '../opdef';
import type { InputNeed, Registry } from '../opdef';
import { requireFormat } from '../tensor';
import type { Numerics, Reader, Tensor } from '../tensor';
import type { Budget } from './budget';
import { bodyOf } from './functions';
import { storedElement } from './interpreter';
import { declaredShape } from './shapes';

const SMALL_SIZE = 2;
/** Small enough that sums and products of generated integers seldom overflow. */
const INTEGER_REACH = 100;

export function chooseShape({ type }: Value): Shape {
  const shape = declaredShape(type) ?? [DYNAMIC];
  const isBlocked = (axis: number): boolean => axis === shape.length - 1 && storedElement(type).kind === 'block-scaled';
  return shape.map((size, axis) => (size !== DYNAMIC ? size : isBlocked(axis) ? MX_BLOCK_SIZE : SMALL_SIZE));
}

/** What the first op that cares asks of each value that it uses. */
function needsOf(func: Operation, ops: Registry, shapeOf: (value: Value) => Shape): Map<Value, InputNeed> {
  const needs = new Map<Value, InputNeed>();
  walk(func, (op) => {
    op.operands.forEach((value, position) => {
      if (value.definingOp || needs.has(value)) return;
      const suggest = specAt(ops.get(op.name)?.operands ?? [], op.operands.length, position)?.suggest;
      if (suggest)
        needs.set(
          value,
          suggest(op, (other) => shapeOf(op.operands[other]!)),
        );
    });
  });
  return needs;
}

/** Draws without replacement within each row, for as long as the range lasts. */
function distinctIntegers(random: Random, min: number, max: number, rowLength: number): Reader {
  const swapped = new Map<number, number>();
  return (index) => {
    const drawn = (index % rowLength) % (max - min + 1);
    if (drawn === 0) swapped.clear();
    const pick = randomInteger(random, min + drawn, max);
    const value = swapped.get(pick) ?? pick;
    swapped.set(pick, swapped.get(min + drawn) ?? min + drawn);
    return value;
  };
}

function generator(format: Format, need: InputNeed | undefined, shape: Shape, random: Random): Reader {
  const isWhole = format.kind === 'integer' && format !== MXINT8;
  const reach = Math.min(INTEGER_REACH, format.max);
  const ordinary = (): number => {
    if (isWhole) return randomInteger(random, format.signed ? -reach : 0, reach);
    const value = randomNormal(random);
    return format.signed ? value : Math.abs(value);
  };
  switch (need?.kind) {
    case undefined:
      return ordinary;
    case 'values':
      return (index) => need.values[index % need.values.length] ?? 0;
    case 'range':
      if (!isWhole) return () => need.min + random() * (need.max - need.min);
      if (need.distinct) return distinctIntegers(random, need.min, need.max, shape.at(-1) ?? 1);
      return () => randomInteger(random, need.min, Math.min(need.max, format.max));
    case 'nonzero': {
      const round = createRounder(format, SATURATING);
      return () => round(ordinary()) || 1;
    }
    case 'scale':
      return () => (1 + random()) * powerOfTwo(randomInteger(random, -1, 0));
  }
}

export interface ArgumentOptions {
  readonly ops: Registry;
  readonly numerics: Numerics;
  readonly budget: Budget;
  readonly seed: number;
  /** Arguments that already have a value. */
  readonly given: ReadonlyMap<Value, Tensor>;
}

export function generateArguments(func: Operation, { ops, numerics, budget, seed, given }: ArgumentOptions): Tensor[] {
  const shapeOf = (value: Value): Shape => given.get(value)?.shape ?? chooseShape(value);
  const needs = needsOf(func, ops, shapeOf);
  return (bodyOf(func)?.arguments ?? []).map((value) => {
    const tensor = given.get(value);
    if (tensor) return tensor;
    const layout = { element: storedElement(value.type), shape: shapeOf(value) };
    const next = generator(
      requireFormat(layout.element),
      needs.get(value),
      layout.shape,
      createRandom(seed, value.position),
    );
    const generated = numerics.fillReals(layout, next, SATURATING);
    budget.hold(value, generated);
    return generated;
  });
}
