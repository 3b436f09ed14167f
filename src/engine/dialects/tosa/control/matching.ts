// How control flow and variables compare the values that they hand on.
import { compatibleShapes, elementOf, isShaped, quoted, sameType, shapeOf } from '../../../ir';
import type { Type, Value } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Finding } from '../../../opdef';

/** Something, with what upstream's messages call it. */
export type Named<Subject> = readonly [name: string, subject: Subject];

export function typesMatch([aName, a]: Named<Type>, [bName, b]: Named<Type>): Finding {
  const differ = (what: string, first: Type, second: Type): string =>
    `require same ${what} for ${aName} (${quoted(first)}) and ${bName} (${quoted(second)})`;
  if (!isShaped(a) || !isShaped(b)) {
    return {
      message: differ('kind of type', a, b),
      help: 'Both must be tensors. mlir-opt refuses this without printing a message.',
    };
  }
  if (!sameType(elementOf(a), elementOf(b))) return differ('element type', elementOf(a), elementOf(b));
  return compatibleShapes(shapeOf(a), shapeOf(b)) ? undefined : differ('shapes', a, b);
}

export function listsMatch([aName, a]: Named<readonly Value[]>, [bName, b]: Named<readonly Value[]>): Finding {
  if (a.length !== b.length)
    return `require same number of values in ${aName} (${a.length}) and ${bName} (${b.length})`;
  return firstFinding(a, ({ type }, i) => typesMatch([aName, type], [bName, b[i]!.type]));
}
