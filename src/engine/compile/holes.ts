// Holes are the ops that cannot be run: unknown ones, calls of declared functions, and what works on their kinds of values.
import { bodyOf, findCallee, functionsIn } from '../interpreter';
import { childOps, isForeignType, parentOp, valuesDefinedBy, walk } from '../ir';
import type { Operation, Type, Value } from '../ir';
import type { Registry } from '../opdef';

export interface Hole {
  readonly op: Operation;
  /** What to call it, such as `gpu.thread_id` or `@exp`. */
  readonly name: string;
  readonly cause: 'unknown' | 'declared' | 'values' | 'region';
  /** It ends a function's first block, so that a run cannot get past it. */
  readonly isBranch: boolean;
}

export interface Holes {
  /** Of each function that has any, in source order. */
  readonly byFunction: ReadonlyMap<Operation, readonly Hole[]>;
  /** Whether a run can hold values of a type. */
  readonly canHold: (type: Type) => boolean;
}

export const NO_HOLES: Holes = { byFunction: new Map(), canHold: () => true };

const valuesOf = (op: Operation): Value[] => [...op.operands, ...valuesDefinedBy(op)];

/** The name of the function without a body that an op calls, if it does. */
function declaredCallee(op: Operation, ops: Registry): string | undefined {
  const definition = ops.get(op.name);
  const name = definition?.callee?.(op);
  const callee = name === undefined ? undefined : findCallee(op, name);
  return callee && !callee.damaged && !bodyOf(callee) && !definition?.printer?.(op) ? name : undefined;
}

export function findHoles(module: Operation, ops: Registry): Holes {
  // A hole may write to a memref, and any other may be a view of that one. So then none of them is held.
  let [isMemoryLost, mayHaveHoles] = [false, false];
  const isForeign = ({ type }: Value): boolean => isForeignType(type);
  walk(module, (op) => {
    const isHole = op.hole || declaredCallee(op, ops) !== undefined;
    if (!isHole && !op.operands.some(isForeign) && !op.results.some(isForeign) && op.regions.length === 0) return;
    if (!isHole && !valuesOf(op).some(isForeign)) return;
    mayHaveHoles = true;
    if (op.name !== 'func.func')
      walk(op, (inner) => (isMemoryLost ||= valuesOf(inner).some(({ type }) => type.kind === 'memref')));
  });
  if (!mayHaveHoles) return NO_HOLES;
  const canHold = (type: Type): boolean => !isForeignType(type) && !(isMemoryLost && type.kind === 'memref');

  const holesOf = (op: Operation): Hole[] => {
    const parent = parentOp(op)!;
    const isBranch = op.parent!.operations.at(-1) === op && parent.name === 'func.func';
    const callee = declaredCallee(op, ops);
    const whole = (cause: Hole['cause']): Hole[] => [{ op, name: callee ? `@${callee}` : op.name, cause, isBranch }];
    if (op.damaged) return [];
    if (op.hole) return whole(ops.has(op.name) ? 'values' : 'unknown');
    if (callee !== undefined) return whole('declared');
    if (isBranch) return [];
    if (!valuesOf(op).every(({ type }) => canHold(type))) return whole('values');
    const inner = childOps(op).flatMap(holesOf);
    const losesTerminator = inner.some(
      (hole) => parentOp(hole.op) === op && hole.op.parent!.operations.at(-1) === hole.op,
    );
    return losesTerminator ? whole('region') : inner;
  };
  const found = functionsIn(module).map((func) => [func, bodyOf(func)?.operations.flatMap(holesOf) ?? []] as const);
  return { byFunction: new Map(found.filter(([, holes]) => holes.length > 0)), canHold };
}

const CAUSES: Readonly<Record<Hole['cause'], (name: string) => string>> = {
  unknown: (name) => `Narrowcast does not know '${name}'`,
  declared: (name) => `${name} is only declared`,
  values: (name) => `'${name}' works on memory or on a type that Narrowcast cannot hold`,
  region: (name) => `a region of '${name}' ends in an op that Narrowcast cannot run`,
};

/** A sentence without its full stop. */
export function describeHole({ op, name, cause, isBranch }: Hole, canHold: Holes['canHold']): string {
  const inputs = op.results.filter((result) => result.name && canHold(result.type)).map((result) => result.name);
  const outcome = isBranch
    ? 'a run stops here'
    : inputs.length === 0
      ? 'it is left out, with anything that it would write or print'
      : `${inputs.join(', ')} ${inputs.length > 1 ? 'become inputs' : 'becomes an input'}`;
  return `${CAUSES[cause](name)}, so ${outcome}`;
}
