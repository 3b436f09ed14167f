// The ops that a plan puts before a layer. No text can hold them: only a run knows them.
import { MX_BLOCK_SIZE, printApproximate } from '../../formats';
import type { FloatFields } from '../../formats';
import { DYNAMIC, blockScaledTypeOf, shapeOf, stringAttribute, tensorType } from '../../ir';
import type { Attribute, Operation, Shape, Type } from '../../ir';
import { anyType, defineOp } from '../../opdef';
import type { Evaluation, Factor, OpDefinition, Release } from '../../opdef';
import { Formula, assemble, stridedIndex, stridesOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import { Quantizer, blockScaleFormat, findScheme, placeScheme, sampleOf } from '../../tensor/quantize';
import type { Scheme } from '../../tensor/quantize';

/** All that decides how an operand is rounded. */
export interface Rounding extends Pick<Factor, 'axis' | 'summed'> {
  readonly format: string;
  readonly ownFormats: readonly FloatFields[];
}

const ROUNDING = 'rounding';

export const roundingAttributes = (rounding: Rounding): Record<string, Attribute> => ({
  [ROUNDING]: { kind: 'string', value: JSON.stringify(rounding) },
});

const roundingOf = (op: Operation): Rounding => JSON.parse(stringAttribute(op, ROUNDING)) as Rounding;

export const axisIn = (axis: number, { length }: Shape): number => (axis < 0 ? axis + length : axis);

export function schemeFor({ format, ownFormats, axis, summed: [first, last] }: Rounding, shape: Shape): Scheme {
  const channel = [axisIn(first, shape), axisIn(last, shape)] as const;
  return placeScheme(findScheme(format, { ownFormats }), { axis: axisIn(axis, shape), channel });
}

const schemes = new WeakMap<Operation, Scheme>();

function schemeOf({ op, operand }: Evaluation): Scheme {
  if (!schemes.has(op)) schemes.set(op, schemeFor(roundingOf(op), operand(0).shape));
  return schemes.get(op)!;
}

export const ROUND = defineOp({
  name: 'plan.round',
  summary:
    "Rounds a layer's operand to the plan's format, with blocks along the axis that is summed, and reads it back.",
  operands: [
    { name: 'input', type: anyType },
    { name: 'blocks', type: anyType, variadic: true, optional: true },
  ],
  results: [{ name: 'output', type: anyType }],
  syntax: { kind: 'functional' },
  passesOn: 'cast',
  evaluate: (evaluation) => [evaluation.numerics.readBack(evaluation.operand(0), schemeOf(evaluation))],
  remark(evaluation, index) {
    const scheme = schemeOf(evaluation);
    const quantizer = new Quantizer(sampleOf(evaluation.operand(0)), scheme);
    quantizer.run(quantizer.blocking.blockAt(index));
    const lead = `The plan holds it as ${scheme.title} (${scheme.variant})`;
    const [scale, largest] = [quantizer.fitted.factor, Math.abs(quantizer.fitted.extreme)].map((x) =>
      printApproximate(x, 7),
    );
    if (!blockScaleFormat(scheme))
      return scheme.scaling.kind === 'none' ? `${lead}.` : `${lead}, with the scale ${scale}.`;
    return `${lead}. Its block of ${quantizer.count} has the largest magnitude ${largest}, and the scale ${scale}.`;
  },
});

const movedLast = <Item>(items: readonly Item[], axis: number): Item[] => [...items.toSpliced(axis, 1), items[axis]!];

/** With the summed axis last, and filled up to whole blocks. */
export function blockedShape(shape: Shape, axis: number): Shape {
  const moved = movedLast(shape, axisIn(axis, shape));
  const length = moved.at(-1)!;
  return moved.with(-1, length === DYNAMIC ? length : Math.ceil(length / MX_BLOCK_SIZE) * MX_BLOCK_SIZE);
}

/** Undefined unless the scheme is an MX format. */
export function blockedType(type: Type, { family, element, rule }: Scheme, axis: number): Type | undefined {
  if (family !== 'mx' || !rule || type.kind !== 'tensor') return undefined;
  const shape = shapeOf(type);
  return tensorType(shape && blockedShape(shape, axis), { ...blockScaledTypeOf(element), scaleRule: rule });
}

function evaluateBlocks({ op, operand, numerics, result }: Evaluation): Tensor[] {
  const input = operand(0);
  const axis = axisIn(roundingOf(op).axis, input.shape);
  const layout = result(blockedShape(input.shape, axis));
  const [shape, strides] = [movedLast(input.shape, axis), movedLast(stridesOf(input.shape), axis)];
  const [length, padded] = [shape.at(-1)!, layout.shape.at(-1)!];
  const [read, locate] = [numerics.reals(input), stridedIndex(shape, strides)];
  const each = (): Tensor =>
    numerics.fillReals(layout, (index) => {
      const place = index % padded;
      return place < length ? read(locate(((index - place) / padded) * length + place)) : 0;
    });
  const formula = (): Formula => {
    const zero = numerics.fillReals({ element: input.element, shape: [] }, () => 0);
    const zeros = { source: 1, shape: layout.shape, strides: shape.map(() => 0) };
    const data = { shape, strides, target: { strides: stridesOf(layout.shape) } };
    const boxes = length < padded ? [zeros, data] : [data];
    return Formula.read(assemble(numerics, { element: input.element, shape: layout.shape }, [input, zero], boxes));
  };
  return [numerics.map({ layout, formula }, each)];
}

export const BLOCKS = defineOp({
  name: 'plan.blocks',
  summary: "A layer's operand as the plan's MX format stores it: with the summed axis last, and short blocks padded.",
  operands: [{ name: 'input', type: anyType }],
  results: [{ name: 'output', type: anyType }],
  syntax: { kind: 'functional' },
  evaluate: evaluateBlocks,
});

const PLAN_OPS: readonly OpDefinition[] = [ROUND, BLOCKS];

export const isPlanOp = (op: Operation | undefined): boolean => PLAN_OPS.some(({ name }) => name === op?.name);

const extended = new WeakMap<Release, Release>();

/** The release as a run sees it. */
export function withPlanOps(release: Release): Release {
  const ops = (): Release['ops'] => new Map([...release.ops, ...PLAN_OPS.map((op) => [op.name, op] as const)]);
  if (!extended.has(release)) extended.set(release, { ...release, ops: ops() });
  return extended.get(release)!;
}
