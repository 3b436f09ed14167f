// A program with its plan written in as TOSA.
import { chooseFunction } from '../../compile';
import { E8M0, F32, MX_BLOCK_SIZE, createRounder, encode } from '../../formats';
import type { FloatFormat } from '../../formats';
import {
  DYNAMIC,
  I32,
  INDEX,
  Rewriter,
  blockScaledTypeOf,
  elementOf,
  floatType,
  integerType,
  shapeOf,
  tensorType,
  tosaShapeType,
  withElement,
} from '../../ir';
import type { Attribute, Operation, Shape, Type, Value } from '../../ir';
import type { Release } from '../../opdef';
import {
  axisIn,
  describeLayer,
  factorName,
  layersOf,
  piecesOf,
  releaseOf,
  requireWholePlan,
  resolvePlan,
} from '../../run';
import type { Layer, LayerFactor, Plan, PlannedOperand, RunRequest } from '../../run';
import { printModule } from '../../syntax';
import { EvaluationError, StoredNumerics, requireFormat } from '../../tensor';
import type { Scheme } from '../../tensor/quantize';
import { CAST_TARGETS } from '../compare/program';

/** Adds the ops that stand before one layer for one of its factors. */
class FactorWriter {
  private readonly stem: string;

  constructor(
    private readonly rewriter: Rewriter,
    private readonly layer: Layer,
    factor: LayerFactor,
  ) {
    this.stem = `${layer.op.results[0]!.name.slice(1).replace(/^\d/, 'layer$&')}_${factorName(layer, factor)}`;
  }

  add(name: string, suffix: string, operands: Value[], types: Type[], attributes?: Record<string, Attribute>): Value[] {
    const results = types.map((type, i) => ({
      name: this.rewriter.freshName(`${this.stem}_${i > 0 ? 'scales' : suffix}`),
      type,
    }));
    return this.rewriter.insertBefore(this.layer.op, name, { operands, attributes, results }).results;
  }

  one(name: string, suffix: string, operands: Value[], type: Type, attributes?: Record<string, Attribute>): Value {
    return this.add(name, suffix, operands, [type], attributes)[0]!;
  }

  zero(element: Type): Value {
    const type = tensorType([1], element);
    const { codes } = new StoredNumerics().fillReals({ element, shape: [1] }, () => 0);
    return this.one('tosa.const', 'zero', [], type, { values: { kind: 'elements', type, codes } });
  }

  private sizes(sizes: readonly number[]): Value {
    const codes = new BigUint64Array(BigInt64Array.from(sizes, (size) => BigInt(size === DYNAMIC ? -1 : size)).buffer);
    const values = { kind: 'elements', type: tensorType([sizes.length], INDEX), codes } as const;
    return this.one('tosa.const_shape', 'sizes', [], tosaShapeType(sizes.length), { values });
  }

  /** Doing it again undoes it. */
  swapWithLast(value: Value, axis: number): Value {
    const shape = shapeOf(value.type)!;
    if (axis === shape.length - 1) return value;
    const order = shape
      .map((_, i) => i)
      .with(axis, shape.length - 1)
      .with(-1, axis);
    const type = tensorType(
      order.map((i) => shape[i]!),
      elementOf(value.type),
    );
    return this.one('tosa.transpose', 'turned', [value], type, {
      perms: { kind: 'dense-array', element: I32, values: order },
    });
  }

  padToBlocks(value: Value): Value {
    const [shape, element] = [shapeOf(value.type)!, elementOf(value.type)];
    const extra = (MX_BLOCK_SIZE - (shape.at(-1)! % MX_BLOCK_SIZE)) % MX_BLOCK_SIZE;
    if (extra === 0) return value;
    const padding = this.sizes(shape.flatMap(() => [0, 0]).with(-1, extra));
    return this.one(
      'tosa.pad',
      'padded',
      [value, padding, this.zero(element)],
      tensorType(shape.with(-1, shape.at(-1)! + extra), element),
    );
  }

  cutTo(value: Value, shape: Shape): Value {
    if (shapeOf(value.type)!.at(-1) === shape.at(-1)) return value;
    const operands = [value, this.sizes(shape.map(() => 0)), this.sizes(shape)];
    return this.one('tosa.slice', 'cut', operands, tensorType(shape, elementOf(value.type)));
  }

  cast(value: Value, element: Type, suffix: string): Value {
    return element.text === elementOf(value.type).text
      ? value
      : this.one('tosa.cast', suffix, [value], withElement(value.type, element));
  }

  /** A plan saturates, where a cast to a float overflows. */
  narrow(value: Value, { element, family }: Scheme): Value {
    if (family === 'mx') return this.cast(value, blockScaledTypeOf(element), 'narrow');
    if (element.kind === 'integer') return this.cast(value, integerType(element.bits), 'narrow');
    const wide = requireFormat(elementOf(value.type)) as FloatFormat;
    const bound = (limit: number): Attribute => {
      const value = createRounder(wide, { mode: 'toward_zero', saturate: true })(limit);
      return { kind: 'float', type: floatType(wide), code: encode(wide, value), value };
    };
    const clamped = this.one('tosa.clamp', 'clamped', [value], value.type, {
      min_val: bound(-element.max),
      max_val: bound(element.max),
    });
    return this.cast(clamped, floatType(element), 'narrow');
  }

  /** The releases without the block-scaled type hold data and scales apart. */
  private throughPair(value: Value, { element }: Scheme): Value {
    const shape = shapeOf(value.type)!;
    const attributes = {
      block_size: { kind: 'enum', name: 'tosa.block_size', cases: [`BLOCK_SIZE_${MX_BLOCK_SIZE}`] },
    } as const;
    const scales = tensorType(shape.with(-1, shape.at(-1)! / MX_BLOCK_SIZE), floatType(E8M0));
    const pair = this.add(
      'tosa.cast_to_block_scaled',
      'narrow',
      [value],
      [withElement(value.type, blockScaledTypeOf(element).valueType), scales],
      attributes,
    );
    return this.one('tosa.cast_from_block_scaled', 'wide', pair, value.type, attributes);
  }

  roundTrip({ value, axis: given }: LayerFactor, scheme: Scheme, { rules }: Release): Value {
    const back = (narrow: Value): Value => this.cast(narrow, elementOf(value.type), 'wide');
    if (scheme.family !== 'mx') return back(this.narrow(value, scheme));
    const axis = axisIn(given, shapeOf(value.type)!);
    const turned = this.swapWithLast(value, axis);
    const padded = this.padToBlocks(turned);
    const restored = rules.blockScaledType ? back(this.narrow(padded, scheme)) : this.throughPair(padded, scheme);
    return this.swapWithLast(this.cutTo(restored, shapeOf(turned.type)!), axis);
  }
}

function requireExpressible({ layer, factor, scheme, rounding }: PlannedOperand): void {
  const { family, rule, element } = scheme;
  const isCast = family === 'scalar' && CAST_TARGETS.includes(element);
  const refuse = (reason: string): never => {
    throw new EvaluationError(`TOSA cannot express ${rounding.format} for ${describeLayer(layer)}: ${reason}`);
  };
  if (family === 'mx' && rule !== 'tosa')
    refuse(`its casts choose scales by their own rule, which is ${scheme.format}/tosa`);
  if (family !== 'mx' && !isCast)
    refuse(`it casts only to the MX formats and to ${CAST_TARGETS.map(({ name }) => name).join(', ')}`);
  const { type } = factor.value;
  if (type.kind !== 'tensor' || !type.shape) refuse(`its operand is ${type.text}, not a ranked tensor`);
  if (family === 'mx' && shapeOf(type)!.at(factor.axis) === DYNAMIC)
    refuse(`the summed axis of ${type.text} has no fixed size`);
}

/** Whether the layer itself may take the narrow operands. In f32 it then forms the very products that the plan does. */
function mayBeNative(layer: Layer, planned: readonly PlannedOperand[], { ops, rules }: Release): boolean {
  const { factors, form } = layer;
  const isPlain = factors.every(
    ({ value, zeroPoint }) => elementOf(value.type).text === F32.name && zeroPoint !== undefined && shapeOf(value.type),
  );
  if (
    !isPlain ||
    !layer.op.name.startsWith('tosa.') ||
    planned.some(({ scheme }) => scheme.family !== 'mx' && scheme.element.kind !== 'float')
  )
    return false;
  if (planned.every(({ scheme }) => scheme.family !== 'mx')) return true;
  const isLast = ({ axis, value }: LayerFactor): boolean =>
    axisIn(axis, shapeOf(value.type)!) === shapeOf(value.type)!.length - 1;
  const isSized = factors.every(({ value, axis }) => shapeOf(value.type)!.at(axis) !== DYNAMIC);
  return rules.blockScaledType && isSized && (factors.every(isLast) || ops.has(form.transposedAs ?? ''));
}

function writeNative(rewriter: Rewriter, layer: Layer, planned: readonly PlannedOperand[]): void {
  const { op, form } = layer;
  const hasBlocks = planned.some(({ scheme }) => scheme.family === 'mx');
  const operands = [...op.operands];
  for (const factor of layer.factors) {
    const writer = new FactorWriter(rewriter, layer, factor);
    const scheme = planned.find((operand) => operand.factor === factor)?.scheme;
    const { value, axis } = factor;
    const laidOut = hasBlocks
      ? writer.padToBlocks(writer.swapWithLast(value, axisIn(axis, shapeOf(value.type)!)))
      : value;
    const taken = (operands[factor.operand] = scheme ? writer.narrow(laidOut, scheme) : laidOut);
    if (scheme?.family === 'scalar') operands[factor.zeroPoint!] = writer.zero(elementOf(taken.type));
  }
  const name = (hasBlocks && form.transposedAs) || op.name;
  const native: Operation = rewriter.insertBefore(op, name, {
    operands,
    attributes: Object.fromEntries(op.attributes),
    results: op.results,
  });
  native.location = op.location;
  rewriter.replace(op, native.results);
}

export interface Draft {
  readonly module: Operation;
  readonly text: string;
  /** The layers that take narrow operands themselves. */
  readonly native: readonly Layer[];
  readonly planned: number;
}

/** Large constants stay references. The layers in `byCasts`, or all if it is null, read their operands back. */
export function writePlan(request: RunRequest, plan: Plan, byCasts: ReadonlySet<string> | null): Draft {
  const release = releaseOf(request.release);
  const entry = chooseFunction(piecesOf(request, new Map()), request.functionId, release.ops)!;
  const { module } = entry.piece;
  const { operands, problems } = resolvePlan(plan, layersOf(entry, release.ops), entry.name);
  requireWholePlan(problems);
  operands.forEach(requireExpressible);
  const [rewriter, native] = [new Rewriter(module), [] as Layer[]];
  const layers = new Set(operands.map(({ layer }) => layer));
  for (const layer of layers) {
    const planned = operands.filter((operand) => operand.layer === layer);
    if (byCasts?.has(layer.layer) === false && mayBeNative(layer, planned, release)) {
      writeNative(rewriter, layer, planned);
      native.push(layer);
      continue;
    }
    for (const { factor, scheme } of planned)
      layer.op.operands = layer.op.operands.with(
        factor.operand,
        new FactorWriter(rewriter, layer, factor).roundTrip(factor, scheme, release),
      );
  }
  rewriter.commit();
  return {
    module,
    text: printModule(module, { ...release, keepNames: true, keepLocations: true }),
    native,
    planned: layers.size,
  };
}
