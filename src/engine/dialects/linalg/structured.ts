// The one structured op: loops, an indexing map for each operand, and a body. All others are described as this one.
import { INDEX, affineDimension, elementOf, isShaped, printTypes, quoted, sameType, shapeOf, typesOf } from '../../ir';
import type { AffineMap, Operation, Type } from '../../ir';
import { anyType, defineRunOp, firstFinding, valuesNamed } from '../../opdef';
import type { Check, Evaluation, Finding, OpDefinition, RunOpDescription, ValueSpec } from '../../opdef';
import { EvaluationError, StoredNumerics, reshaped, unspecifiedBecause } from '../../tensor';
import type { Layout, Reader, Tensor } from '../../tensor';
import { outerTensors } from './body';
import { runByPoints } from './by-points';
import { gather, runByTensors } from './by-tensors';
import { structuredLayer } from './layer';
import { locator, loopSizes, loopsThrough, moveTo, range } from './loops';
import type { Indexed } from './loops';
import { yieldedBy } from './nest';
import type { Nest } from './nest';
import { onReals, quantizes } from './on-reals';

export const YIELD_OP = 'linalg.yield';

export const isMemref = ({ text }: Type): boolean => text.startsWith('memref<');

export const takesNoMemref: Check = (op) =>
  typesOf(op.operands).some(isMemref) ? 'works on memrefs, and Narrowcast runs linalg on tensors alone' : undefined;

export const rankOf = (type: Type): number => shapeOf(type)?.length ?? 0;

function loopsOf(outputs: readonly Indexed[], loopCount: number): Nest['loops'] {
  const parallel = outputs.map(loopsThrough);
  const sets = new Set(parallel.map((loops) => loops?.toSorted().join()));
  if (sets.size > 1 || sets.has(undefined)) return undefined;
  return { parallel: parallel as number[][], reduced: range(loopCount).filter((loop) => !parallel[0]!.includes(loop)) };
}

/** The results of a body that only yields what it is given. */
function rearranged({ evaluation, body, sizes, inputs, outputs, layouts, loops }: Nest): Tensor[] | undefined {
  if (!loops || loops.reduced.length > 0 || body.operations.length > 1) return undefined;
  return yieldedBy(body).map((value, i) => {
    const source = body.arguments.includes(value)
      ? [...inputs, ...outputs][value.position]!
      : { tensor: outerTensors(evaluation).get(value)!, axes: [] };
    return gather(evaluation.numerics, layouts[i]!, source, loops.parallel[i]!, sizes);
  });
}

/** Runs the op's region in the order of nested loops, with d0 outermost. Its last operands are the outputs. */
export function runStructured(evaluation: Evaluation, maps: readonly AffineMap[]): Tensor[] {
  const { op, numerics } = evaluation;
  const operands = maps.map(({ results }, i) => ({ tensor: evaluation.operand(i), axes: results }));
  const shapes = operands.map(({ tensor }, i) => ({ name: op.operands[i]!.name, shape: tensor.shape }));
  const sizes = loopSizes(maps, shapes);
  if (typeof sizes === 'string') throw new EvaluationError(`with the sizes of this run, ${sizes}`);
  const [inputs, outputs] = [operands.slice(0, -op.results.length), operands.slice(-op.results.length)];
  const layouts = outputs.map(({ tensor }, i) => evaluation.result(tensor.shape, i));
  if (sizes.includes(0)) return outputs.map(({ tensor }, i) => reshaped(numerics, layouts[i]!, tensor));
  const body = op.regions[0]!.blocks[0]!;
  const nest = { evaluation, body, sizes, inputs, outputs, layouts, loops: loopsOf(outputs, sizes.length) };
  return rearranged(nest) ?? runByTensors(nest) ?? runByPoints(nest);
}

/** Runs a region that gives each element of a result from its indices, as a structured op whose inputs count. */
export function runOnIndices(evaluation: Evaluation, layout: Layout): Tensor {
  const [sizes, stored] = [layout.shape, new StoredNumerics()];
  const empty = evaluation.numerics.unspecified(layout, unspecifiedBecause('its body has not run'));
  if (sizes.includes(0)) return empty;
  const axes = range(sizes.length).map(affineDimension);
  const inputs = sizes.map((size, loop) => ({
    tensor: stored.fillIntegers({ element: INDEX, shape: [size] }, (index) => index),
    axes: [axes[loop]!],
  }));
  const [body, outputs] = [evaluation.op.regions[0]!.blocks[0]!, [{ tensor: empty, axes }]];
  const nest = { evaluation, body, sizes, inputs, outputs, layouts: [layout], loops: loopsOf(outputs, sizes.length) };
  return (rearranged(nest) ?? runByTensors(nest) ?? runByPoints(nest))[0]!;
}

/** Where each point reads each operand, if every output has one element for each point, in the loops' order. */
function placesOfPoints(evaluation: Evaluation, maps: readonly AffineMap[]): Reader[] | undefined {
  const { op, operands } = evaluation;
  const indexed = maps.map(({ results }, i) => ({ tensor: operands[i]!, axes: results }));
  const sizes = loopSizes(
    maps,
    indexed.map(({ tensor }) => ({ name: '', shape: tensor.shape })),
  );
  if (typeof sizes === 'string') return undefined;
  const loops = loopsOf(indexed.slice(-op.results.length), sizes.length);
  const [order] = loops?.parallel ?? [];
  if (!order || loops!.reduced.length > 0 || loops!.parallel.some((other) => other.join() !== order.join()))
    return undefined;
  return indexed.map((operand) => {
    const point = sizes.map(() => 0);
    const locate = locator(operand, point);
    return (index) => (moveTo(point, order, sizes, index), locate());
  });
}

const operandsAreTensors: Check = (op) => {
  const outputs = valuesNamed(op, 'outputs');
  if (outputs.length === 0) return 'needs an operand in outs(...), which gives the result its shape';
  return firstFinding(op.operands, ({ name, type }, position) => {
    if (elementOf(type).kind === 'block-scaled') return `cannot take ${name}, whose elements are block-scaled`;
    const mayBeScalar = position < op.operands.length - outputs.length;
    if (type.kind === 'tensor' ? type.shape : mayBeScalar && !isShaped(type)) return undefined;
    return `needs a ranked tensor${mayBeScalar ? ' or a scalar' : ''} for ${name}, but has ${quoted(type)}`;
  });
};

const listed = (types: readonly Type[]): string => `(${printTypes(types)})`;

const resultsAreOutputs: Check = (op) => {
  const [wanted, given] = [listed(typesOf(valuesNamed(op, 'outputs'))), listed(typesOf(op.results))];
  return wanted === given ? undefined : `must give the types of its outs, ${wanted}, but gives ${given}`;
};

const loopCounts = new WeakMap<Operation, number>();

/** For the ops in a body, which are verified after the op around them. Undefined if that had no maps to trust. */
export const loopCountOf = (op: Operation): number | undefined => loopCounts.get(op);

function mapsFit(op: Operation, maps: readonly AffineMap[]): Finding {
  loopCounts.set(op, maps[0]?.dimensions ?? Infinity);
  if (maps.length !== op.operands.length)
    return `needs an indexing map for each of its ${op.operands.length} operands, but has ${maps.length}`;
  const fault = firstFinding(op.operands, ({ name, type }, i) => {
    const { dimensions, symbols, results } = maps[i]!;
    if (symbols > 0) return `has a symbol in the indexing map of ${name}, but nothing gives it a value`;
    if (dimensions !== maps[0]!.dimensions)
      return `has ${maps[0]!.dimensions} loops, but the indexing map of ${name} takes ${dimensions}`;
    if (results.length === rankOf(type)) return undefined;
    return `needs rank ${results.length} for ${name}, which is ${quoted(type)}`;
  });
  const shapes = op.operands.map(({ name, type }) => ({ name, shape: shapeOf(type) ?? [] }));
  const sizes = fault === undefined && loopSizes(maps, shapes);
  return typeof sizes === 'string' ? `does not fit its operands: ${sizes}` : fault;
}

function bodyFits(op: Operation, mayOmitOutputs: boolean): Finding {
  const { arguments: given, operations } = op.regions[0]!.blocks[0]!;
  const omitsOutputs = mayOmitOutputs && given.length === op.operands.length - op.results.length;
  const wanted = typesOf(op.operands.slice(0, omitsOutputs ? given.length : undefined)).map(elementOf);
  if (listed(wanted) !== listed(typesOf(given)))
    return `needs a body that takes an element of each operand, ${listed(wanted)}, but it takes ${listed(typesOf(given))}`;
  const last = operations.at(-1);
  if (last?.damaged) return undefined;
  if (last?.name !== YIELD_OP) return `needs a body that ends with ${YIELD_OP}`;
  const [elements, yielded] = [typesOf(op.results).map(elementOf), typesOf(last.operands)];
  if (elements.length === yielded.length && elements.every((type, i) => sameType(type, yielded[i]!))) return undefined;
  return `must yield an element of each result, ${listed(elements)}, but its body yields ${listed(yielded)}`;
}

export interface StructuredOp extends Omit<RunOpDescription, 'evaluate'> {
  /** One for each operand. It may trust the op's own `checks`. */
  readonly maps: (op: Operation) => readonly AffineMap[];
  /** Before LLVM 22, the body of linalg.map had no argument for its output. */
  readonly mayOmitOutputs?: true;
}

export const many = (name: string): ValueSpec => ({ name, type: anyType, variadic: true });

/** So that a generated argument suits the ops in the body. */
const elementSources: OpDefinition['sources'] = (op, { definingOp, position }) =>
  definingOp ? [] : [{ from: op.operands[position], sentence: 'At each point it is one element of this operand.' }];

/** Its operands are called `inputs` and `outputs`. */
export function defineStructuredOp({ maps, mayOmitOutputs, checks = [], ...rest }: StructuredOp): OpDefinition {
  const structure: Check[] = [(op) => mapsFit(op, maps(op)), (op) => bodyFits(op, mayOmitOutputs === true)];
  const runOnReals = (evaluation: Evaluation): Tensor[] => runStructured(onReals(evaluation), maps(evaluation.op));
  return defineRunOp({
    operands: [many('inputs'), many('outputs')],
    results: [many('results')],
    regions: [{ name: 'body', singleBlock: true }],
    accuracy: 'exact-in-order',
    sumsProducts: true,
    ...rest,
    checks: [takesNoMemref, operandsAreTensors, resultsAreOutputs, ...checks, ...structure],
    evaluate(evaluation) {
      const staysReal = evaluation.numerics.precision === 'f64' && quantizes(evaluation);
      return staysReal ? runOnReals(evaluation) : runStructured(evaluation, maps(evaluation.op));
    },
    onReals: { rounds: quantizes, evaluate: runOnReals },
    sources: elementSources,
    pointsOf: (evaluation) => placesOfPoints(evaluation, maps(evaluation.op)),
    layer: (op, ops) => structuredLayer(op, maps(op), ops),
  });
}
