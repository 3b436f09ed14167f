// A model's layers as a table.
import type { FunctionEntry } from '../../compile';
import { elementOf, parentOp } from '../../ir';
import type { Operation, Shape, Value } from '../../ir';
import type { Registry } from '../../opdef';
import {
  EMPTY_PLAN,
  axisIn,
  calleeOf,
  layersOf,
  notesOnNarrowLayers,
  quantizedAs,
  reachableOps,
  resolvePlan,
  whyUnplannable,
} from '../../run';
import type { Formats, Layer, LayerKey, Plan, Role, Session } from '../../run';
import { LineMap } from '../../syntax/lit';
import type { Range } from '../../syntax/lit';
import { shapesFrom, sizeOf } from './size';
import type { ShapeOf, Size } from './size';

export interface FactorSummary {
  readonly role: Role;
  /** The operand's name in the text. */
  readonly name: string;
  /** Of the operand, and of what the layer reads under the plan. Null in a called function, whose values are not kept. */
  readonly valueId: string | null;
  readonly readId: string | null;
  readonly shape: Shape | null;
  readonly elementType: string;
  /** The narrowest type that its numbers have had, such as that of a constant behind a cast. */
  readonly storedAs: string;
  /** The summed axis, along which blocks lie. */
  readonly axis: number;
  readonly summed: readonly [first: number, last: number];
}

export interface LayerSummary extends LayerKey {
  readonly op: string;
  /** Of its result; null in a called function. */
  readonly valueId: string | null;
  readonly range: Range;
  readonly factors: readonly FactorSummary[];
  readonly shape: Shape | null;
  /** In one run, over all calls of its function. A loop counts as one turn. */
  readonly multiplyAdds: number | null;
  /** Of its weights without a plan, and with it. */
  readonly size: Size;
  readonly plannedSize: Size;
  /** What the plan gives it, each with its rule. */
  readonly formats: Formats;
  /** Set if it already takes narrow operands, so that no plan applies. */
  readonly quantizedAs: string | null;
}

export interface LayerTable {
  readonly layers: readonly LayerSummary[];
  readonly size: Size;
  readonly plannedSize: Size;
  /** Why no plan applies, if none does: there is no layer, or all are already quantized. */
  readonly refusal: string | null;
  readonly notes: readonly string[];
}

/** How often a run enters each function, as far as the text tells. */
export function callCounter(func: Operation, ops: Registry): (callee: Operation) => number {
  const callers = new Map<Operation | undefined, Operation[]>();
  for (const op of reachableOps(func, ops)) {
    const callee = calleeOf(op, ops);
    if (callee && !callers.get(callee)?.push(op)) callers.set(callee, [op]);
  }
  const counts = new Map([[func, 1]]);
  const countOf = (op: Operation): number => {
    if (counts.has(op)) return counts.get(op)!;
    if (!callers.has(op)) return countOf(parentOp(op)!);
    counts.set(op, 0);
    counts.set(
      op,
      callers.get(op)!.reduce((sum, call) => sum + countOf(call), 0),
    );
    return counts.get(op)!;
  };
  return countOf;
}

export interface LayerContext {
  readonly entry: FunctionEntry;
  readonly ops: Registry;
  readonly source: string;
  readonly shapeOf: ShapeOf;
  readonly idOf: (value: Value) => string | undefined;
}

export function tabulate(context: LayerContext, layers: readonly Layer[], plan: Plan): LayerTable {
  const { entry, ops, shapeOf, idOf } = context;
  const { operands } = resolvePlan(plan, layers, entry.name);
  const planned = new Map(operands.map((operand) => [operand.factor, operand]));
  const [lines, callsOf] = [new LineMap(context.source), callCounter(entry.func, ops)];
  const summarize = (layer: Layer): LayerSummary => {
    const { op, form, factors } = layer;
    const own = factors.flatMap((factor) => planned.get(factor) ?? []);
    const formatOf = (role: Role): string | null =>
      own.find(({ factor }) => factor.role === role)?.rounding.format ?? null;
    const [shapes, shape] = [op.operands.map(shapeOf), shapeOf(op.results[0]!)];
    const products = shape && shapes.every((known) => known !== undefined) ? form.products(shapes, shape) : NaN;
    return {
      layer: layer.layer,
      name: layer.name,
      op: op.name,
      valueId: idOf(op.results[0]!) ?? null,
      range: lines.range(op.span),
      factors: factors.map(({ role, value, operand, stored, axis, summed }) => ({
        role,
        name: value.name,
        valueId: idOf(value) ?? null,
        readId: idOf(op.operands[operand]!) ?? null,
        shape: shapeOf(value) ?? null,
        elementType: elementOf(value.type).text,
        summed,
        storedAs: stored.text,
        axis: shapeOf(value) ? axisIn(axis, shapeOf(value)!) : axis,
      })),
      shape: shape ?? null,
      multiplyAdds: Number.isNaN(products) ? null : products * callsOf(layer.owner),
      size: sizeOf([layer], [], shapeOf),
      plannedSize: sizeOf([layer], own, shapeOf),
      formats: { weights: formatOf('weights'), activations: formatOf('activations') },
      quantizedAs: quantizedAs(layer) ?? null,
    };
  };
  const refusal = whyUnplannable(layers, entry.name)?.message ?? null;
  return {
    layers: layers.map(summarize),
    size: sizeOf(layers, [], shapeOf),
    plannedSize: sizeOf(layers, operands, shapeOf),
    refusal,
    notes: refusal === null ? notesOnNarrowLayers(layers) : [],
  };
}

export function contextOf(session: Session): LayerContext {
  const { entry, release, request, values } = session;
  if (!entry) throw new Error('the text has no function that runs');
  const computed = new Map(values.map((each) => [each.value, each]));
  const shapeOf = shapesFrom((value) => computed.get(value)?.facts.shape);
  return { entry, ops: release.ops, source: request.source, shapeOf, idOf: (value) => computed.get(value)?.id };
}

export function modelLayers(session: Session, _question: null): LayerTable {
  const context = contextOf(session);
  return tabulate(context, layersOf(context.entry, context.ops), session.request.plan ?? EMPTY_PLAN);
}
