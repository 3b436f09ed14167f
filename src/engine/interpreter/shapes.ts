// Run-time shapes against declared types.
import { compatibleShapes, dialectOf, isShaped, isStatic, shapedType } from '../ir';
import type { Operation, Shape, Type } from '../ir';
import { diagnosticsOf, firstFinding, specAt } from '../opdef';
import type { OpDefinition, Rules } from '../opdef';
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

export function requireShape(type: Type, { shape }: Tensor, what: string): void {
  if (!compatibleShapes(declaredShape(type), shape)) {
    throw new EvaluationError(`${what} has the shape [${shape.join(', ')}], which does not fit ${type.text}`);
  }
}

/** The verifier had to pass over dynamic sizes, so an op that has any is checked again with the sizes that it got. */
export function recheckDynamic(
  op: Operation,
  definition: OpDefinition,
  operands: readonly Tensor[],
  rules: Rules,
): void {
  if (op.operands.every(({ type }) => isStatic(declaredShape(type)))) return;
  // Structural ops, such as calls, and arith's ops compare types exactly, so they would refuse a size against a `?`.
  if (definition.syntax.kind === 'hooks' || op.name === 'func.call' || dialectOf(op.name) === 'arith') return;
  const concrete = {
    ...op,
    operands: op.operands.map((value, i) => ({ ...value, type: concreteType(value.type, operands[i]!.shape) })),
  };
  const finding =
    firstFinding(concrete.operands, ({ type, name }, i) =>
      specAt(definition.operands, operands.length, i)?.type.accepts(type, rules)
        ? undefined
        : `cannot take ${name} as ${type.text}`,
    ) ?? firstFinding(definition.checks, (check) => check(concrete, rules));
  const [diagnostic] = diagnosticsOf(op, finding, 'verify');
  if (diagnostic) throw new EvaluationError(`with the sizes of this run, ${diagnostic.message}`);
}
