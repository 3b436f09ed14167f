import { compatibleShapes, elementOf, printDimension, resultType, shapeOf, tensorType } from '../../../ir';
import type { Operation, Remedy, Shape } from '../../../ir';
import type { Finding } from '../../../opdef';

/** The remedy of giving a result this shape. */
export function reshapeResult(op: Operation, shape: Shape | undefined, position = 0): Remedy[] {
  return [{ kind: 'result-type', position, type: tensorType(shape, elementOf(resultType(op, position))).text }];
}

export function resultHasInferredShape(op: Operation, inferred: Shape | undefined): Finding {
  const written = shapeOf(resultType(op));
  if (compatibleShapes(written, inferred)) return undefined;
  const [given, wanted] = [written, inferred].map((shape) => shape?.map(printDimension).join(', '));
  return {
    message: `expected output shape ${given} to be compatible with inferred shape ${wanted}`,
    remedies: reshapeResult(op, inferred),
  };
}
