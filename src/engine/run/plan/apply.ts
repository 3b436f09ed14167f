// Puts a plan into a module, as ops that round each planned operand before its layer.
import { faultOf } from '../../compile';
import type { FunctionEntry } from '../../compile';
import { Rewriter } from '../../ir';
import type { Operation, Value } from '../../ir';
import type { Registry } from '../../opdef';
import { EvaluationError } from '../../tensor';
import { findScheme, schemeId } from '../../tensor/quantize';
import type { Scheme } from '../../tensor/quantize';
import { findLayers, isNarrow, quantizedAs } from './layers';
import type { Layer, LayerFactor } from './layers';
import { BLOCKS, ROUND, blockedType, roundingAttributes } from './ops';
import type { Rounding } from './ops';
import { describeLayer, formatsIn, formatsOfLayers, matchLayers } from './plan';
import type { Plan, Role } from './plan';
import { listSome } from '../weights/names';

/** A part of a plan that was passed over. One of the kind `note` is only worth knowing. */
export interface PlanProblem {
  readonly kind: 'missing-layer' | 'unknown-format' | 'already-quantized' | 'no-layers' | 'note';
  readonly message: string;
}

export interface PlannedOperand {
  readonly layer: Layer;
  readonly factor: LayerFactor;
  readonly rounding: Rounding;
  /** Its blocks are not yet placed. */
  readonly scheme: Scheme;
}

export interface ResolvedPlan {
  readonly operands: readonly PlannedOperand[];
  readonly problems: readonly PlanProblem[];
}

export const layersOf = ({ func, piece }: FunctionEntry, ops: Registry): Layer[] =>
  faultOf(piece, func) ? [] : findLayers(func, ops, (callee) => !faultOf(piece, callee));

const listLayers = (layers: readonly Layer[]): string => listSome(layers.map(({ layer }) => layer));

/** Why a plan can do nothing to a function, if so. */
export function whyUnplannable(layers: readonly Layer[], functionName: string): PlanProblem | undefined {
  if (layers.length === 0)
    return { kind: 'no-layers', message: `@${functionName} has no layer: a layer is a matmul or a convolution` };
  if (!layers.every(quantizedAs)) return undefined;
  const types = [...new Set(layers.map(quantizedAs))].join(', ');
  const message = `@${functionName} is already quantized: its layers take ${types}; start from the model in f32, f16 or bf16`;
  return { kind: 'already-quantized', message };
}

/** What is worth knowing of layers that are narrow before any plan. */
export function notesOnNarrowLayers(layers: readonly Layer[]): string[] {
  const quantized = layers.filter(quantizedAs);
  const widened = layers.filter((layer) => !quantizedAs(layer) && layer.factors.some(({ stored }) => isNarrow(stored)));
  return [
    quantized.length > 0 && `some layers are already quantized, and stay as they are: ${listLayers(quantized)}`,
    widened.length > 0 &&
      `some layers take values that were already quantized and cast back, which a plan rounds again: ${listLayers(widened)}`,
  ].filter((note) => note !== false);
}

function problemsOfLayers(plan: Plan, layers: readonly Layer[], functionName: string): PlanProblem[] {
  const unplannable = formatsIn(plan).length > 0 && whyUnplannable(layers, functionName);
  if (unplannable) return [unplannable];
  const named = matchLayers(plan.layers, layers, functionName).flatMap((layer, i): PlanProblem[] => {
    const entry = plan.layers[i]!;
    if (!layer) {
      const message = `the plan names the layer ${describeLayer(entry)}, which @${functionName} does not have; it has ${listLayers(layers) || 'none'}`;
      return [{ kind: 'missing-layer', message }];
    }
    const type = (entry.weights ?? entry.activations) !== null && quantizedAs(layer);
    const message = `the plan gives ${describeLayer(layer)} a format, but it is already quantized: it takes ${type}`;
    return type ? [{ kind: 'already-quantized', message }] : [];
  });
  return [...named, ...notesOnNarrowLayers(layers).map((message) => ({ kind: 'note' as const, message }))];
}

/** Which operands a plan rounds, and to what. */
export function resolvePlan(plan: Plan, layers: readonly Layer[], functionName: string): ResolvedPlan {
  const problems = problemsOfLayers(plan, layers, functionName);
  const schemes = new Map<string | null, Scheme>();
  for (const format of formatsIn(plan)) {
    try {
      schemes.set(format, findScheme(format, plan));
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      problems.push({ kind: 'unknown-format', message: `the plan asks for ${format}, but ${error.message}` });
    }
  }
  const formats = formatsOfLayers(plan, layers, functionName);
  const operands = layers.flatMap((layer, i) =>
    (quantizedAs(layer) ? [] : layer.factors).flatMap((factor): PlannedOperand[] => {
      const scheme = schemes.get(formats[i]![factor.role]);
      if (!scheme) return [];
      const { axis, summed } = factor;
      return [
        { layer, factor, scheme, rounding: { format: schemeId(scheme), ownFormats: plan.ownFormats, axis, summed } },
      ];
    }),
  );
  return { operands, problems };
}

/** What a value that a plan added stands for. */
export interface PlannedValue {
  readonly layer: string;
  readonly role: Role;
  readonly format: string;
  /** It is the operand as an MX format stores it, and not as the layer reads it. */
  readonly isBlocks: boolean;
}

const plannedValues = new WeakMap<Value, PlannedValue>();
const problemsByFunction = new WeakMap<Operation, readonly PlanProblem[]>();

export const plannedValueOf = (value: Value): PlannedValue | undefined => plannedValues.get(value);
export const planProblemsOf = (func: Operation): readonly PlanProblem[] => problemsByFunction.get(func) ?? [];

/** Such as `weights`; `a` and `b` where both factors are activations. */
export function factorName({ factors }: Layer, factor: LayerFactor): string {
  return factors.some(({ role }) => role === 'weights') ? factor.role : 'ab'[factors.indexOf(factor)]!;
}

/** Changes the module. `withBlocks` also adds each MX operand as it is stored, which only a reader needs. */
export function applyPlan(entry: FunctionEntry, ops: Registry, plan: Plan, withBlocks = false): readonly PlanProblem[] {
  const { operands, problems } = resolvePlan(plan, layersOf(entry, ops), entry.name);
  const rewriter = new Rewriter(entry.piece.module);
  for (const { layer, factor, rounding, scheme } of operands) {
    const { op } = layer;
    const { value, role } = factor;
    // Another function of the module, which calls the same one, has been planned before.
    if (op.operands[factor.operand] !== value) continue;
    const stem = `${op.results[0]!.name.slice(1)}.${factorName(layer, factor)}`;
    const add = (name: string, suffix: string, type: Value['type'], inputs: Value[]): Value => {
      const results = [{ name: rewriter.freshName(stem + suffix), type }];
      const parts = { operands: inputs, attributes: roundingAttributes(rounding), results };
      const added = rewriter.insertBefore(op, name, parts).results[0]!;
      plannedValues.set(added, { layer: layer.layer, role, format: rounding.format, isBlocks: name === BLOCKS.name });
      return added;
    };
    const blocked = withBlocks && blockedType(value.type, scheme, factor.axis);
    const blocks = blocked ? [add(BLOCKS.name, '.blocks', blocked, [value])] : [];
    op.operands = op.operands.with(factor.operand, add(ROUND.name, '', value.type, [value, ...blocks]));
  }
  rewriter.commit();
  problemsByFunction.set(entry.func, problems);
  return problems;
}

/** For a script, whose slip must not pass for a plan. */
export function requireWholePlan(problems: readonly PlanProblem[]): void {
  const fault = problems.find(({ kind }) => kind !== 'note');
  if (fault) throw new EvaluationError(fault.message);
}
