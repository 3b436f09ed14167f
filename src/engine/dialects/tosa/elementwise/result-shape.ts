import { compatibleShapes, printDimension, resultType, shapeOf } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import type { Finding } from '../../../opdef';
import { reshapeResult } from '../shared';

export function resultHasInferredShape(op: Operation, inferred: Shape | undefined): Finding {
  const written = shapeOf(resultType(op));
  if (compatibleShapes(written, inferred)) return undefined;
  const [given, wanted] = [written, inferred].map((shape) => shape?.map(printDimension).join(', '));
  return {
    message: `expected output shape ${given} to be compatible with inferred shape ${wanted}`,
    remedies: reshapeResult(op, inferred),
  };
}
