import {
  findAttribute,
  integersOf,
  quoted,
  sameType,
  shapeOf,
  stringAttribute,
  tensorType,
  typeAttribute,
} from '../ir';
import type { Operation, Type, Value } from '../ir';
import { firstFinding } from '../opdef';
import type { Finding } from '../opdef';

function declaredType(op: Operation): Type {
  const shape = findAttribute(op, 'var_shape', 'elements');
  return tensorType(shape && integersOf(shape)?.map(Number), typeAttribute(op, 'type'));
}

function declare(op: Operation, declared: Map<string, Type>): Finding {
  const name = stringAttribute(op, 'sym_name');
  if (declared.has(name)) {
    return { message: 'name has already been declared', help: `Give one of the variables @${name} another name.` };
  }
  declared.set(name, declaredType(op));
  return undefined;
}

function access(op: Operation, declared: ReadonlyMap<string, Type>): Finding {
  const name = stringAttribute(op, 'name');
  const type = declared.get(name);
  if (!type) {
    return { message: 'name has not been declared', help: `Put tosa.variable @${name} above its first use.` };
  }
  const differs = (subject: string, values: readonly Value[]): Finding =>
    firstFinding(values, (value) =>
      sameType(value.type, type)
        ? undefined
        : {
            message: `${subject} type does not equal variable type`,
            // Upstream reads a `?` of the declaration as the size -1, which no type can state.
            help: shapeOf(type)?.includes(-1)
              ? `Declare @${name} with no ? in its type, and use exactly that type.`
              : `Use exactly the declared ${quoted(type)}.`,
          },
    );
  return differs('operand', op.operands) ?? differs('result', op.results);
}

/**
 * Upstream's pass asks no symbol table: it remembers the declarations that it has passed, those of nested modules too.
 * So this check must be given a module's ops in order.
 */
export function variableCheck(): (op: Operation) => Finding {
  const declared = new Map<string, Type>();
  return (op) => {
    if (op.name === 'tosa.variable') return declare(op, declared);
    return op.name === 'tosa.variable_read' || op.name === 'tosa.variable_write' ? access(op, declared) : undefined;
  };
}
