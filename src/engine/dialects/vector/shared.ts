// What the vector ops have in common: fixed lengths, masks, and the checks of their types.
import { I1, elementCount, elementOf, isShaped, quoted, sameType, shapeOf, shapedType } from '../../ir';
import type { Operation, Shape, ShapedType, Type } from '../../ir';
import { anyVector, constraint, defineRunOp, valuesNamed } from '../../opdef';
import type { Check, Evaluation, OpDefinition, RunOpDescription, ValueSpec } from '../../opdef';
import { EvaluationError } from '../../tensor';
import type { Numerics, Tensor } from '../../tensor';

export const vectorOf = (shape: Shape, element: Type, scalable?: readonly boolean[]): ShapedType =>
  shapedType('vector', shape, element, scalable);

export const scalableOf = (type: Type): readonly boolean[] => (isShaped(type) ? type.scalable : []);

/** Empty for a scalar. */
export const dimensionsOf = (type: Type): Shape => shapeOf(type) ?? [];

export const typeNamed = (op: Operation, name: string): Type => valuesNamed(op, name)[0]!.type;
export const shapeNamed = (op: Operation, name: string): Shape => dimensionsOf(typeNamed(op, name));

export const sameShape = (a: Shape, b: Shape): boolean => a.join() === b.join();
export const printShape = (shape: Shape): string => `[${shape.join(', ')}]`;
export const axesOf = (shape: readonly unknown[]): number[] => [...shape.keys()];

export const scalarOrVector = constraint('a number or a vector', (type) => type.kind === 'vector' || !isShaped(type));
export const scalar = constraint('a number', (type) => !isShaped(type));
export const maskType = constraint('a vector of i1', (type) => type.kind === 'vector' && sameType(type.element, I1));
export const vector = (name: string): ValueSpec => ({ name, type: anyVector });

export const hasShape =
  (name: string, shapeFor: (op: Operation) => Shape): Check =>
  (op) => {
    const [type, shape] = [typeNamed(op, name), shapeFor(op)];
    return sameShape(dimensionsOf(type), shape)
      ? undefined
      : `needs the shape ${printShape(shape)} for ${name}, but has ${quoted(type)}`;
  };

export const sameElements =
  (...names: string[]): Check =>
  (op) => {
    const [first, ...others] = names.flatMap((name) => valuesNamed(op, name)).map(({ type }) => elementOf(type));
    const other = others.find((element) => !sameType(element, first!));
    return other && `needs one element type for ${names.join(', ')}, but has ${quoted(first!)} and ${quoted(other)}`;
  };

/** Copies by `locate`, which gives a reason in place of a position for an element that is undefined. */
export function moveOrMark(
  { numerics, result }: Evaluation,
  shape: Shape,
  sources: readonly Tensor[],
  locate: (index: number) => number | string,
): Tensor {
  const anywhere = Math.max(0, sources.reduce((count, source) => count + elementCount(source.shape), 0) - 1);
  return numerics.move(result(shape), sources, (index) => {
    const place = locate(index);
    if (typeof place === 'number') return place;
    numerics.markUndefined(place);
    return anywhere;
  });
}

export function requireFixedLengths(op: Operation): void {
  const scalable = [...op.operands, ...op.results].find(({ type }) => scalableOf(type).includes(true));
  if (scalable)
    throw new EvaluationError(
      `${scalable.type.text} is scalable, so its length depends on the machine; only vectors of a fixed length run`,
    );
}

/** Whether each lane of a mask is on. Without a mask, all are. */
export function laneReader(numerics: Numerics, mask: Tensor | undefined): (lane: number) => boolean {
  const read = mask && numerics.reals(mask);
  return read ? (lane) => read(lane) !== 0 : () => true;
}

/** What `vector.mask` gives to the op in its region. */
export interface Masking {
  readonly mask: Tensor;
  readonly passthru: Tensor | undefined;
}

export interface VectorOp extends Omit<RunOpDescription, 'evaluate'> {
  readonly evaluate: (evaluation: Evaluation, masking?: Masking) => Tensor[];
  /** Lets it stand in `vector.mask`, under a mask of this shape. */
  readonly maskShape?: (op: Operation) => Shape;
  readonly takesPassthru?: true;
}

const maskable = new Map<string, VectorOp>();

export const findMaskable = (op: Operation): VectorOp | undefined => maskable.get(op.name);

export function defineVectorOp(described: VectorOp): OpDefinition {
  const { maskShape, takesPassthru: _takesPassthru, evaluate, ...rest } = described;
  const name = `vector.${described.name}`;
  if (maskShape) maskable.set(name, described);
  return defineRunOp({
    ...rest,
    name,
    evaluate(evaluation) {
      requireFixedLengths(evaluation.op);
      return evaluate(evaluation);
    },
  });
}
