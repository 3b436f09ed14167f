// A `!tosa.shape<n>` is n index values: as a type, as a constant and at run time.
import type { Type } from '../../../ir';
import { attributeKind } from '../../../opdef';

export const indexElementsKind = attributeKind(
  'index elements attribute',
  (given) => given.kind === 'elements' && given.resource === undefined && given.type.element.kind === 'index',
);

export const shapeLength = (type: Type): number => (type.kind === 'shape' ? type.rank : 0);
