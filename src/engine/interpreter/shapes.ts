// Run-time shapes against declared types.
import { MX_BLOCK_SIZE } from '../formats';
import { DYNAMIC, compatibleShapes, dialectOf, elementOf, isShaped, isStatic, shapedType } from '../ir';
import type { Operation, Shape, Type, Value } from '../ir';
import { diagnosticsOf, firstFinding, specAt } from '../opdef';
import type { Check, OpDefinition, Rules } from '../opdef';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';

/** The shape that a value of this type has at run time, as far as the type says; undefined if unranked. */
export function declaredShape(type: Type): Shape | undefined {
  if (type.kind === 'shape') return [type.rank];
  return isShaped(type) ? type.shape : [];
}

/** The type with its `?` and `*` filled in. */
export function concreteType(type: Type, shape: Shape): Type {
  return isShaped(type) && !isStatic(type.shape)
    ? shapedType(type.kind, shape, type.element, type.scalable, type.suffix)
    : type;
}

/** Whether only the run settles the shape. */
export const isOpen = ({ type }: Value): boolean => !isStatic(declaredShape(type));

const SMALL_SIZE = 2;

/** The shape with each `?` as small as still shows something. */
export function smallShape({ type }: Value, shape: Shape = declaredShape(type) ?? [DYNAMIC]): Shape {
  const blockedAxis = elementOf(type).kind === 'block-scaled' ? shape.length - 1 : undefined;
  return shape.map((size, axis) => (size !== DYNAMIC ? size : axis === blockedAxis ? MX_BLOCK_SIZE : SMALL_SIZE));
}

export class ShapeMismatch extends EvaluationError {
  constructor(
    message: string,
    /** Up to a half as an op's checks pass, and on toward 1 as its result's sizes fit. */
    readonly closeness: number,
  ) {
    super(message);
  }
}

export function requireShape(type: Type, { shape }: Tensor, what: string): void {
  const declared = declaredShape(type);
  if (!declared || compatibleShapes(declared, shape)) return;
  const fitting = declared.filter((size, axis) => size === DYNAMIC || size === shape[axis]).length;
  throw new ShapeMismatch(
    `${what} has the shape [${shape.join(', ')}], which does not fit ${type.text}`,
    (1 + (1 + (declared.length === shape.length ? fitting + 1 : 0)) / (shape.length + 2)) / 2,
  );
}

/** What the verifier would say if it knew more of the operands' shapes, and what share of its checks passed. */
export function faultWithShapes(
  op: Operation,
  definition: OpDefinition,
  shapeOf: (operand: Value, position: number) => Shape | undefined,
  rules: Rules,
): { message: string; share: number } | undefined {
  // Structural ops, such as calls, and arith's ops compare types exactly, so they would refuse a size against a `?`.
  if (definition.syntax.kind === 'hooks' || dialectOf(op.name) === 'arith') return undefined;
  const operands = op.operands.map((value, position) => {
    const shape = shapeOf(value, position);
    return shape ? { ...value, type: concreteType(value.type, shape) } : value;
  });
  const concrete = { ...op, operands };
  const fitsConstraints: Check = () =>
    firstFinding(operands, ({ type, name }, i) =>
      specAt(definition.operands, operands.length, i)?.type.accepts(type, rules)
        ? undefined
        : `cannot take ${name} as ${type.text}`,
    );
  const checks = [fitsConstraints, ...definition.checks];
  for (const [passed, check] of checks.entries()) {
    const [diagnostic] = diagnosticsOf(op, check(concrete, rules), 'verify');
    if (diagnostic) return { message: diagnostic.message, share: passed / checks.length };
  }
  return undefined;
}

/** The verifier had to pass over dynamic sizes, so an op that has any is checked again with the sizes that it got. */
export function recheckDynamic(
  op: Operation,
  definition: OpDefinition,
  operands: readonly Tensor[],
  rules: Rules,
): void {
  if (!op.operands.some(isOpen)) return;
  const fault = faultWithShapes(op, definition, (_, position) => operands[position]!.shape, rules);
  if (fault) throw new ShapeMismatch(`with the sizes of this run, ${fault.message}`, fault.share / 2);
}
