// The layers that a function reaches, and which factor of each is its weight.
import { createIdMaker } from '../../compile';
import { bodyOf, functionName } from '../../interpreter';
import { elementOf, formatOf, valuesDefinedBy, walk } from '../../ir';
import type { Operation, Type, Value } from '../../ir';
import type { Factor, LayerForm, Registry } from '../../opdef';
import { calleeOf, reachableOps } from '../arguments/uses';
import { ROUND } from './ops';
import type { LayerKey, Role } from './plan';

export interface LayerFactor extends Factor {
  readonly role: Role;
  /** As the text has it, before any plan. */
  readonly value: Value;
  /** What it is a transpose, a reshape or a cast of. */
  readonly source: Value;
  /** It is computed from constants alone. */
  readonly isConstant: boolean;
  /** The narrowest element type between `source` and `value`. */
  readonly stored: Type;
}

export interface Layer extends LayerKey {
  readonly op: Operation;
  /** The function that holds it. */
  readonly owner: Operation;
  readonly form: LayerForm;
  readonly factors: readonly LayerFactor[];
}

const bitsOf = (element: Type): number => formatOf(element)?.bits ?? Infinity;

/** Integers, and floats of a byte or less. */
export const isNarrow = (element: Type): boolean => element.kind !== 'float' || bitsOf(element) <= 8;

/** The type of a factor that is already narrow, in which case no plan applies to the layer. */
export const quantizedAs = ({ factors }: Layer): string | undefined =>
  factors.map(({ value }) => elementOf(value.type)).find(isNarrow)?.text;

/** Where the values of a function, and of those that it calls, come from. */
export class Provenance {
  /** What the calls give each argument of a called function. */
  private readonly given = new Map<Value, Value[]>();
  private readonly constants = new Set<Value>();

  constructor(
    readonly func: Operation,
    private readonly ops: Registry,
  ) {
    const reachable = reachableOps(func, ops);
    for (const op of reachable) {
      const callee = calleeOf(op, ops);
      if (!callee || callee === func) continue;
      bodyOf(callee)?.arguments.forEach((argument, i) => {
        if (op.operands[i] && !this.given.get(argument)?.push(op.operands[i]))
          this.given.set(argument, [op.operands[i]]);
      });
    }
    // A function may be listed before one of its callers, so one pass is not always enough.
    for (let known = -1; known < this.constants.size;) {
      known = this.constants.size;
      for (const [argument, values] of this.given) if (values.every(this.isConstant)) this.constants.add(argument);
      for (const op of reachable) if (this.folds(op)) for (const result of op.results) this.constants.add(result);
    }
  }

  readonly isConstant = (value: Value): boolean => this.constants.has(value);

  private folds(op: Operation): boolean {
    if (op.results.length === 0 || this.isConstant(op.results[0]!) || !op.operands.every(this.isConstant)) return false;
    const own = new Set<Value>();
    let isClosed = true;
    walk(op, (inner) => {
      for (const value of valuesDefinedBy(inner)) own.add(value);
      const isKnown = (value: Value): boolean => own.has(value) || this.isConstant(value);
      isClosed &&= !this.ops.get(inner.name)?.variableAccess && inner.operands.every(isKnown);
    });
    return isClosed;
  }

  /** The value, and then each that it holds the numbers of. */
  chainOf(value: Value): Value[] {
    const chain = new Set([value]);
    for (const link of chain) {
      const [op, given] = [link.definingOp, this.given.get(link)];
      const isPassedOn = op && this.ops.get(op.name)?.passesOn;
      const earlier = isPassedOn ? op.operands[0] : new Set(given).size === 1 ? given![0] : undefined;
      if (earlier) chain.add(earlier);
    }
    return [...chain];
  }
}

const unplanned = (value: Value): Value =>
  value.definingOp?.name === ROUND.name ? value.definingOp.operands[0]! : value;

function factorsOf(op: Operation, form: LayerForm, provenance: Provenance): LayerFactor[] {
  const [first, second] = form.factors.map((factor) => {
    const value = unplanned(op.operands[factor.operand]!);
    const chain = provenance.chainOf(value);
    const stored = chain.map(({ type }) => elementOf(type)).reduce((a, b) => (bitsOf(b) < bitsOf(a) ? b : a));
    return { ...factor, value, source: chain.at(-1)!, isConstant: provenance.isConstant(value), stored };
  });
  // A program without constants takes its weights as arguments, and by custom multiplies by them from the right.
  const isArgument = bodyOf(provenance.func)!.arguments.includes(second!.source) && second!.source !== first!.source;
  const weight =
    [second, first].find((factor) => factor!.isConstant) ?? (form.hasFilter || isArgument ? second : undefined);
  return [first!, second!].map((factor) => ({ ...factor, role: factor === weight ? 'weights' : 'activations' }));
}

/** In source order, with those of a called function where it is first called. The function must be sound. */
export function findLayers(func: Operation, ops: Registry, isSound: (func: Operation) => boolean): Layer[] {
  const [layers, visited] = [[] as Layer[], new Set([func])];
  let provenance: Provenance | undefined;
  const enter = (owner: Operation): { owner: Operation; rest: Operation[]; idOf: (name: string) => string } => {
    const inside: Operation[] = [];
    walk(owner, (op) => inside.push(op));
    return { owner, rest: inside.reverse(), idOf: createIdMaker() };
  };
  for (const stack = [enter(func)]; stack.length > 0;) {
    const { owner, rest, idOf } = stack.at(-1)!;
    const op = rest.pop();
    if (!op) {
      stack.pop();
      continue;
    }
    const [id] = valuesDefinedBy(op).map(({ name }) => idOf(name));
    const form = op.hole ? undefined : ops.get(op.name)?.layer?.(op, ops);
    if (form) {
      const layer = owner === func ? id! : `${id}@${functionName(owner)}`;
      const factors = factorsOf(op, form, (provenance ??= new Provenance(func, ops)));
      layers.push({ layer, name: op.location ?? null, op, owner, form, factors });
    }
    const callee = calleeOf(op, ops);
    if (callee && !visited.has(callee) && visited.add(callee) && isSound(callee)) stack.push(enter(callee));
  }
  return layers;
}
