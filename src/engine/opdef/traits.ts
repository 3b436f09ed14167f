// Checks that ops of several dialects share.
import {
  DYNAMIC,
  compatibleShapes,
  elementOf,
  isShaped,
  printDimension,
  quoted,
  sameType,
  shapeOf,
  typesOf,
} from '../ir';
import type { Operation, Shape, ShapedType, Type } from '../ir';
import { failuresOf, firstFinding } from './check';
import type { Check, Finding } from './check';
import type { Rules } from './rules';

const allTypes = (op: Operation): Type[] => typesOf([...op.operands, ...op.results]);
export const rankedShapes = (types: readonly Type[]): Shape[] =>
  types.map(shapeOf).filter((shape) => shape !== undefined);
const isScalable = (type: Type): boolean => isShaped(type) && type.scalable.includes(true);

/** Whether all are scalars, or all are shaped and could have one shape at run time. */
export function haveCompatibleShapes(types: readonly Type[]): boolean {
  if (!types.every(isShaped)) return !types.some(isShaped);
  if (types.some(isScalable) && !types.every(isScalable)) return false;
  const shapes = rankedShapes(types);
  return shapes.every((shape, i) => shapes.every((other, k) => k <= i || compatibleShapes(shape, other)));
}

export const sameOperandsAndResultShape: Check = (op) =>
  haveCompatibleShapes(allTypes(op)) ? undefined : 'requires the same shape for all operands and results';

const shareElementType = (types: readonly Type[]): boolean =>
  types.every((type) => sameType(elementOf(type), elementOf(types[0]!)));

export const sameOperandsElementType: Check = (op) =>
  shareElementType(typesOf(op.operands)) ? undefined : 'requires the same element type for all operands';

export const sameOperandsAndResultElementType: Check = (op) =>
  shareElementType(allTypes(op)) ? undefined : 'requires the same element type for all operands and results';

export const sameOperandsAndResultRank: Check = (op) => {
  const [operands, results] = [rankedShapes(typesOf(op.operands)), rankedShapes(typesOf(op.results))];
  const rank = (operands[0] ?? results[0])?.length;
  if (operands.some((shape) => shape.length !== rank)) return "operands don't have matching ranks";
  return results.some((shape) => shape.length !== rank) ? 'result type has different rank than operands' : undefined;
};

export const isVectorOrTensor = (type: Type): type is ShapedType => type.kind === 'vector' || type.kind === 'tensor';

const containerKind = (type: Type): string => `${type.kind} ${shapeOf(type) ? 'ranked' : 'unranked'}`;

function scalarMismatch(op: Operation, shapedOperands: number, shapedResults: number): Finding {
  if (shapedOperands === 0) {
    return shapedResults === 0 ? undefined : 'if a result is non-scalar, then at least one operand must be non-scalar';
  }
  if (shapedResults === 0) return 'if an operand is non-scalar, then there must be at least one non-scalar result';
  return shapedResults < op.results.length
    ? 'if an operand is non-scalar, then all results must be non-scalar'
    : undefined;
}

export const elementwise: Check = (op) => {
  const first = op.results[0]?.type;
  if (op.operands.length > 0 && allTypes(op).every((type) => type === first)) return undefined;
  const operands = typesOf(op.operands).filter(isVectorOrTensor);
  const results = typesOf(op.results).filter(isVectorOrTensor);
  const mismatch = scalarMismatch(op, operands.length, results.length);
  if (mismatch !== undefined) return mismatch;
  const shaped = [...operands, ...results];
  if (new Set(shaped.map(containerKind)).size <= 1 && haveCompatibleShapes(shaped)) return undefined;
  return {
    message: 'all non-scalar operands/results must have the same shape and base type',
    help: `The op works element by element and does not broadcast, but it has ${[...new Set(shaped.map(quoted))].join(' and ')}.`,
  };
};

/** The right-aligned broadcast of two shapes, or undefined if they clash. */
export function broadcastShapes(a: Shape, b: Shape): Shape | undefined {
  if (a === b || a.length === 0) return b;
  const rank = Math.max(a.length, b.length);
  const sizes = Array.from({ length: rank }, (_, axis) => {
    const [x, y] = [a[axis - rank + a.length] ?? 1, b[axis - rank + b.length] ?? 1];
    if (x === 1 || y === 1) return x === 1 ? y : x;
    return x === y || x === DYNAMIC || y === DYNAMIC ? Math.max(x, y) : undefined;
  });
  return sizes.every((size) => size !== undefined) ? sizes : undefined;
}

export const BROADCAST_HELP = 'Sizes must be equal on each axis, or 1 on one side.';

const quotedShape = (shape: Shape): string => `'${shape.map(printDimension).join('x')}'`;

export const resultsBroadcastable: Check = (op) => {
  const shapes = rankedShapes(typesOf(op.operands));
  if (shapes.length === 0) return undefined;
  const joint = shapes.reduce<Shape | undefined>((sofar, shape) => sofar && broadcastShapes(sofar, shape), []);
  if (!joint) {
    return {
      message: "operands don't have broadcast-compatible shapes",
      help: BROADCAST_HELP,
    };
  }
  return firstFinding(rankedShapes(typesOf(op.results)), (shape) =>
    compatibleShapes(joint, shape.slice(Math.max(0, shape.length - joint.length)))
      ? undefined
      : `result type ${quotedShape(shape)} not broadcast compatible with broadcasted operands's shapes ${quotedShape(joint)}`,
  );
};

/** The result types that an op's operands imply, or why there are none (an empty finding if upstream gives no reason). */
export type Inference = { readonly types: readonly Type[] } | { readonly failure: Finding };

/** For `checksAfterRegions`: upstream's comparison of the written result types with inferred ones. */
export function resultsMatchInference(
  infer: (op: Operation, rules: Rules) => Inference,
  compatible: (inferred: Type, written: Type) => boolean = sameType,
): Check {
  return (op, rules) => {
    const inference = infer(op, rules);
    const gaveUp = { message: 'failed to infer returned types' };
    if ('failure' in inference) return [...failuresOf(inference.failure), gaveUp];
    const [inferred, written] = [inference.types, typesOf(op.results)];
    const position = inferred.findIndex((type, i) => !written[i] || !compatible(type, written[i]));
    if (position < 0 && inferred.length === written.length) return undefined;
    const [wanted, given] = [inferred, written].map((types) => types.map(quoted).join(', '));
    return [
      {
        message: `inferred type(s) ${wanted} are incompatible with return type(s) of operation ${given}`,
      },
      gaveUp,
    ];
  };
}
