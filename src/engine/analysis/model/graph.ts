// A function's dataflow, with what is computed from constants folded into its users.
import { createIdMaker } from '../../compile';
import { bodyOf, concreteType, functionName } from '../../interpreter';
import { LIMITS, capturedValues } from '../../ir';
import type { Operation, Value } from '../../ir';
import { Provenance, calleeOf, isPlanOp, layersOf, reachableOps } from '../../run';
import type { Session } from '../../run';
import { callCounter, contextOf } from './layers';

export interface GraphNode {
  /** The name of its first result, as for a layer. */
  readonly id: string;
  /** Null for an argument. */
  readonly op: string | null;
  /** From its location. */
  readonly name: string | null;
  readonly type: string;
  /** The value to select for it: its result or, in a called function, that of the call. */
  readonly valueId: string | null;
  /** The nodes whose results it uses. Each comes before it in the list. */
  readonly inputs: readonly string[];
  /** The values that are folded into it: constants, what is made of them, and the plan's operands. */
  readonly folded: readonly string[];
  /** The layer that it is, or those that it holds, as a loop may. */
  readonly layers: readonly string[];
  readonly isReturned: boolean;
}

/** A function that is called once is shown in place of its call. */
export function modelGraph(session: Session, _question: null): GraphNode[] {
  const { entry, ops, shapeOf, idOf } = contextOf(session);
  const [{ isConstant }, callsOf] = [new Provenance(entry.func, ops), callCounter(entry.func, ops)];
  const layerIds = new Map(layersOf(entry, ops).map(({ op, layer }) => [op, layer]));
  const nodes: Omit<GraphNode, 'isReturned'>[] = [];
  const [nodeOf, seen, unique] = [new Map<Value, string | undefined>(), new Set<Value>(), createIdMaker()];
  const typeOf = (value: Value): string => {
    const shape = shapeOf(value);
    return (shape ? concreteType(value.type, shape) : value.type).text;
  };
  const isFolded = (value: Value): boolean => isConstant(value) || isPlanOp(value.definingOp);

  /** Those that no earlier node has taken. */
  const foldedInto = (inputs: readonly Value[]): string[] => {
    const found = new Set(inputs.filter((value) => isFolded(value) && !seen.has(value)));
    for (const value of found) {
      seen.add(value);
      for (const earlier of value.definingOp?.operands ?? [])
        if (isFolded(earlier) && !seen.has(earlier)) found.add(earlier);
    }
    return [...found].flatMap((value) => idOf(value) ?? []);
  };

  const addBody = (func: Operation, callId: string | null, depth: number): void => {
    for (const op of bodyOf(func)!.operations) {
      const [result] = op.results;
      const [callee, layer] = [calleeOf(op, ops), layerIds.get(op)];
      if (!result) continue;
      const valueId = idOf(result) ?? callId;
      if (isPlanOp(op)) nodeOf.set(result, nodeOf.get(op.operands[0]!));
      else if (callee && callee !== entry.func && bodyOf(callee) && callsOf(callee) === 1 && depth < LIMITS.nesting) {
        const { arguments: inner, operations } = bodyOf(callee)!;
        inner.forEach((argument, i) => nodeOf.set(argument, nodeOf.get(op.operands[i]!)));
        addBody(callee, valueId, depth + 1);
        op.results.forEach((value, i) => nodeOf.set(value, nodeOf.get(operations.at(-1)!.operands[i]!)));
      } else {
        const layers = reachableOps(op, ops).flatMap((inside) => layerIds.get(inside) ?? []);
        if (isConstant(result) && layers.length === 0) continue;
        const used = [...op.operands, ...op.regions.flatMap(capturedValues)];
        const id = unique(
          layer ?? idOf(result) ?? (func === entry.func ? result.name : `${result.name}@${functionName(func)}`),
        );
        const inputs = [...new Set(used.flatMap((value) => nodeOf.get(value) ?? []))];
        const type = typeOf(result);
        nodes.push({
          id,
          op: op.name,
          name: op.location ?? null,
          type,
          valueId,
          inputs,
          folded: foldedInto(used),
          layers,
        });
        for (const value of op.results) nodeOf.set(value, id);
      }
    }
  };

  const body = bodyOf(entry.func)!;
  for (const argument of body.arguments) {
    const [id, type] = [unique(argument.name), typeOf(argument)];
    nodes.push({ id, op: null, name: null, type, valueId: idOf(argument) ?? null, inputs: [], folded: [], layers: [] });
    nodeOf.set(argument, id);
  }
  addBody(entry.func, null, 0);
  const returned = new Set(body.operations.at(-1)!.operands.map((value) => nodeOf.get(value)));
  return nodes.map((node) => ({ ...node, isReturned: returned.has(node.id) }));
}
