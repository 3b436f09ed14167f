// Before a run, holes are taken out of a module, and their results become further arguments of the functions that reach
// them. So the interpreter, the Inputs pane and the f64 run need know nothing of holes.
import { NO_HOLES, describeHole, faultOf } from '../compile';
import type { Hole, Piece } from '../compile';
import { bodyOf, functionName, functionsIn, storedElement } from '../interpreter';
import { LIMITS, capturedValues, childOps, elementCount, formatOf, isShaped, isStatic, walk } from '../ir';
import type { Operation, Span, Type, Value } from '../ir';
import type { Registry } from '../opdef';
import { calleeOf, reachableOps } from './arguments/uses';

export interface OpenHole {
  readonly name: string;
  readonly span: Span;
  /** A sentence without its full stop. */
  readonly message: string;
  /** The arguments that stand in for its results. */
  readonly inputs: readonly Value[];
}

/** What became of one function. */
export interface OpenedFunction {
  /** Its own, and those of the functions that it calls. */
  readonly holes: readonly OpenHole[];
  /** The types of the results that no run can hold, by their positions. They are no longer returned. */
  readonly lostResults: ReadonlyMap<number, Type>;
  /** Why it is not run at all. */
  readonly refusal?: string;
}

const UNCHANGED: OpenedFunction = { holes: [], lostResults: new Map() };
const opened = new WeakMap<Operation, OpenedFunction>();

export const holesOf = (func: Operation): OpenedFunction => opened.get(func) ?? UNCHANGED;

/** The inputs that stand in for holes, each with the name of its hole. */
export const holeNamesOf = (func: Operation): Map<Value, string> =>
  new Map(holesOf(func).holes.flatMap(({ name, inputs }) => inputs.map((input) => [input, name] as const)));

const canGenerate = (type: Type): boolean =>
  formatOf(storedElement(type)) !== undefined &&
  !(isShaped(type) && isStatic(type.shape) && elementCount(type.shape) > LIMITS.tensorElements);

/** Removes a function's own holes, and gives the results of each that are to be inputs. */
function removeHoles(func: Operation, { holes: { byFunction, canHold } }: Piece): Map<Hole, Value[]> {
  const holes = byFunction.get(func) ?? [];
  const removed = new Set(holes.filter(({ isBranch }) => !isBranch).map(({ op }) => op));
  for (const { operations } of new Set([...removed].map(({ parent }) => parent!)))
    for (const op of operations.splice(0)) if (!removed.has(op)) operations.push(op);
  // A branch stays, to stop the run, and the blocks behind it are never reached.
  for (const { op, isBranch } of holes) if (isBranch) [op.operands, op.regions.length] = [[], 0];
  func.regions[0]!.blocks.length = 1;
  const used = new Set<Value>();
  walk(func, ({ operands }) => operands.forEach((operand) => used.add(operand)));
  const isInput = (value: Value): boolean =>
    value.name !== '' && canHold(value.type) && (used.has(value) || canGenerate(value.type));
  return new Map(holes.map((hole) => [hole, hole.op.results.filter(isInput)]));
}

/** Changes the module. A function with errors is left as it is. */
export function openHoles(piece: Piece, ops: Registry): void {
  const { canHold, byFunction } = piece.holes;
  if (piece.holes === NO_HOLES) return;
  const functions = functionsIn(piece.module).filter((func) => bodyOf(func) && !faultOf(piece, func));
  const count = [...byFunction.values()].reduce((sum, { length }) => sum + length, 0);
  const own = new Map(functions.map((func) => [func, removeHoles(func, piece)]));
  const callees = new Map(functions.map((func) => [func, new Set<Operation>()]));
  for (const func of functions) walk(func, (op) => callees.get(func)!.add(calleeOf(op, ops) ?? func));
  const reachedFrom = (func: Operation): [owner: Operation, Hole, Value[]][] => {
    const reached = new Set([func]);
    for (const caller of reached) for (const callee of callees.get(caller) ?? []) reached.add(callee);
    return [...reached].flatMap((owner) =>
      [...(own.get(owner) ?? [])].map(([hole, results]): [Operation, Hole, Value[]] => [owner, hole, results]),
    );
  };
  const reached = new Map(functions.map((func) => [func, count > 0 ? reachedFrom(func) : []]));

  for (const [func, holes] of reached) {
    if (holes.length > LIMITS.holes) {
      opened.set(func, { ...UNCHANGED, refusal: `it is past the limit of ${LIMITS.holes} ops that cannot be run` });
      continue;
    }
    const body = bodyOf(func)!;
    let position = body.arguments.length;
    const [inputs, counts] = [new Map<Value, Value>(), new Map<string, number>()];
    for (const [owner, , results] of holes) {
      for (const result of results) {
        const name = owner === func ? result.name : `${result.name}@${functionName(owner)}`;
        const seen = (counts.get(name) ?? 0) + 1;
        counts.set(name, seen);
        const unique = seen > 1 ? `${name}/${seen}` : name;
        inputs.set(result, { ...result, name: unique, definingOp: undefined, position: position++ });
      }
    }
    for (const argument of [...body.arguments.splice(0), ...inputs.values()])
      if (canHold(argument.type)) body.arguments.push(argument);
    walk(func, (op) => {
      const passedOn = reached.get(calleeOf(op, ops)!)?.flatMap(([, , results]) => results) ?? [];
      op.operands = [...op.operands, ...passedOn].map((operand) => inputs.get(operand) ?? operand);
    });
    const last = body.operations.at(-1)!;
    const lostResults = new Map(last.operands.flatMap(({ type }, i) => (canHold(type) ? [] : [[i, type] as const])));
    last.operands = last.operands.filter(({ type }) => canHold(type));
    opened.set(func, {
      lostResults,
      holes: holes.map(([, hole, results]) => ({
        name: hole.name,
        span: hole.op.nameSpan,
        message: describeHole(hole, canHold),
        inputs: results.map((result) => inputs.get(result)!),
      })),
    });
  }
}

/**
 * What each value of a function may rest on: inputs that stand in for holes and, for what a variable held, the holes
 * themselves, which may have written to it. Within a call or a loop, all that goes in is taken to reach all that comes out.
 */
export function dependenceOnHoles(func: Operation, ops: Registry): (value: Value) => readonly string[] {
  const { holes } = holesOf(func);
  const names = new Map<Value, readonly string[]>(
    holes.flatMap(({ inputs }) => inputs.map((input) => [input, [input.name]] as const)),
  );
  const namesOf = (value: Value): readonly string[] => names.get(value) ?? [];
  const writers = [...new Set(holes.map(({ name }) => name))];
  const visit = (op: Operation): void => {
    const isLeaf = op.regions.length === 0 && !ops.get(op.name)?.callee;
    const readsVariable = (isLeaf ? [op] : reachableOps(op, ops)).some(
      ({ name }) => ops.get(name)?.variableAccess === 'read',
    );
    const inputs = [...op.operands, ...op.regions.flatMap(capturedValues)];
    const given = [...new Set([...inputs.flatMap(namesOf), ...(readsVariable ? writers : [])])];
    for (const { blocks } of op.regions) for (const argument of blocks[0]?.arguments ?? []) names.set(argument, given);
    childOps(op).forEach(visit);
    for (const result of op.results) names.set(result, given);
  };
  if (holes.length > 0) childOps(func).forEach(visit);
  return namesOf;
}
