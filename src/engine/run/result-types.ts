// Result type inference for one op. No op states a rule for it: the shape is the one that its `evaluate` works out, and
// the element type is the first likely one that its checks accept.
import { E8M0 } from '../formats';
import { concreteType, declaredShape, storedElement } from '../interpreter';
import {
  DYNAMIC,
  I1,
  I32,
  compatibleShapes,
  elementCount,
  elementOf,
  floatType,
  isShaped,
  lookUpSymbol,
  sameType,
  shapedType,
  tosaShapeType,
  typesOf,
  withElement,
} from '../ir';
import type { Operation, Shape, Type, Value } from '../ir';
import { typeOfConstant } from '../opdef';
import type { Evaluation, OpDefinition, Release } from '../opdef';
import { EvaluationError } from '../tensor';
import type { Layout, Reader, Tensor } from '../tensor';
import { isValidOp } from '../verify';
import { DEFAULT_RUN_SETTINGS } from './settings';
import { ShapeNumerics } from './shape-inference';

/** Tried for each `?`, after the sizes that the other operands have. */
const TRIAL_SIZES = [2, 1, 3, 4, 5, 6, 7, 8, 32, 64, 33];
const MOST_ELEMENTS_HELD = 2 ** 10;

/** A type may be larger than any tensor that can be run, so large ones get no storage. */
class UnboundedShapeNumerics extends ShapeNumerics {
  override zeros({ element, shape }: Layout): Tensor {
    return { ...super.zeros({ element, shape: [Math.min(elementCount(shape), MOST_ELEMENTS_HELD)] }), shape };
  }

  /** So an op that walks a whole operand before it says its result's shape is cut short. */
  override reals(tensor: Tensor): Reader {
    const read = super.reals(tensor);
    return (index) => (index < MOST_ELEMENTS_HELD ? read(index) : stop());
  }
}

const numerics = new UnboundedShapeNumerics();
const STOP = new EvaluationError('no more can be known without running the program');

function stop(): never {
  throw STOP;
}

const retyped = (values: readonly Value[], types: readonly Type[]): Value[] =>
  values.map((value, i) => ({ ...value, type: types[i]! }));

function withShape(type: Type, shape: Shape): Type {
  if (type.kind === 'shape') return tosaShapeType(shape[0] ?? 0);
  return isShaped(type) ? shapedType(type.kind, shape, type.element, type.scalable, type.suffix) : type;
}

interface Dimension {
  readonly value: Value;
  readonly axis: number;
}

type Sizes = ReadonlyMap<Dimension, number>;

class ResultInference {
  /** The op with the types that its operands are to have. */
  private readonly op: Operation;
  /** Each `?` of the operands, and of the tensors from which shape operands are computed. */
  private readonly unknowns: Dimension[];

  constructor(
    private readonly original: Operation,
    private readonly definition: OpDefinition,
    private readonly release: Release,
    private readonly typeOf: (value: Value) => Type,
  ) {
    this.op = this.withOperandTypes(original);
    const sources = new Set(original.operands);
    for (const value of sources) for (const operand of this.folderOf(value)?.operands ?? []) sources.add(operand);
    this.unknowns = [...sources].flatMap((value) =>
      (declaredShape(typeOf(value)) ?? []).flatMap((size, axis) => (size === DYNAMIC ? { value, axis } : [])),
    );
  }

  private withOperandTypes(op: Operation): Operation {
    return { ...op, operands: retyped(op.operands, op.operands.map(this.typeOf)) };
  }

  /** The op that defines a value, if the value is known without a run. */
  private folderOf({ definingOp }: Value): Operation | undefined {
    const definition = definingOp && this.release.ops.get(definingOp.name);
    return definition?.shapeOperator || definition?.constantAttribute ? definingOp : undefined;
  }

  private accepts(results: readonly Type[], operands = typesOf(this.op.operands)): boolean {
    const { op, definition, release } = this;
    const typed = { ...op, operands: retyped(op.operands, operands), results: retyped(op.results, results) };
    return isValidOp(typed, definition, release.rules);
  }

  private evaluate(op: Operation, operands: Tensor[], observe?: (shape: Shape, position: number) => void): Tensor[] {
    const evaluation: Evaluation = {
      op,
      operands,
      numerics,
      ops: this.release.ops,
      rules: this.release.rules,
      semantics: DEFAULT_RUN_SETTINGS,
      variables: new Map(),
      countIteration: stop,
      runRegion: stop,
      call: stop,
      calleeBody: stop,
      operand: (position) => operands[position]!,
      result(shape, position = 0) {
        observe?.(shape, position);
        return { element: storedElement(op.results[position]!.type), shape };
      },
    };
    return (this.release.ops.get(op.name)?.evaluate ?? stop)(evaluation);
  }

  private operandsWith(sizes: Sizes): Tensor[] {
    const known = new Map<Value, Tensor>();
    const standIn = (value: Value): Tensor => {
      const [type, folder] = [this.typeOf(value), this.folderOf(value)];
      const shape = [...(declaredShape(type) ?? stop())];
      if (folder && shape.length <= 1 && elementCount(shape) <= MOST_ELEMENTS_HELD)
        return this.evaluate(this.withOperandTypes(folder), folder.operands.map(tensorOf))[value.position]!;
      for (const [dimension, size] of sizes) if (dimension.value === value) shape[dimension.axis] = size;
      return numerics.zeros({ element: storedElement(type), shape });
    };
    const tensorOf = (value: Value): Tensor => known.get(value) ?? known.set(value, standIn(value)).get(value)!;
    return this.original.operands.map(tensorOf);
  }

  /** The results' shapes for these sizes of the `?`s, if the op takes them. `types` give all but the shapes. */
  private shapesWith(sizes: Sizes, types: readonly Type[]): Shape[] | undefined {
    const found = new Map<number, Shape>();
    let operands: Tensor[] = [];
    try {
      operands = this.operandsWith(sizes);
      const results = this.evaluate({ ...this.op, results: retyped(this.op.results, types) }, operands, (shape, i) => {
        if (found.set(i, shape).size === types.length) stop();
      });
      results.forEach(({ shape }, i) => found.set(i, shape));
    } catch {
      // `evaluate` trusts checks that cannot run before the shapes are known, so it may fail in any way.
    }
    const shapes = types.map((_, i) => found.get(i));
    if (!shapes.every((shape) => shape !== undefined) || !shapes.flat().every(Number.isSafeInteger)) return undefined;
    const operandTypes = this.op.operands.map(({ type }, i) => concreteType(type, operands[i]!.shape));
    const resultTypes = types.map((type, i) => withShape(type, shapes[i]!));
    return this.accepts(resultTypes, operandTypes) ? shapes : undefined;
  }

  /** A size of a result is `?` if it changes with some `?` of the operands, alone, along its axis, or with all. */
  private shapes(types: readonly Type[]): Shape[] | undefined {
    const { unknowns } = this;
    if (unknowns.length === 0) return this.shapesWith(new Map(), types);
    const operandShapes = this.op.operands.map(({ type }) => declaredShape(type) ?? []);
    const trialSizes = [...new Set([...operandShapes.flat().filter((size) => size > 0), ...TRIAL_SIZES])];
    const firstTaken = (trials: readonly Sizes[]): { sizes: Sizes; shapes: Shape[] } | undefined => {
      for (const sizes of trials) {
        const shapes = this.shapesWith(sizes, types);
        if (shapes) return { sizes, shapes };
      }
      return undefined;
    };
    const varying = (sizes: Sizes, group: readonly Dimension[]): Sizes[] =>
      trialSizes
        .filter((size) => size !== sizes.get(group[0]!))
        .map((size) => new Map([...sizes, ...group.map((dimension) => [dimension, size] as const)]));
    const onAxis = (wanted: number): Dimension[] => unknowns.filter(({ axis }) => axis === wanted);
    const batch = operandShapes.find(([size = 0]) => size > 0)?.[0] ?? 1;
    const inner = unknowns.filter(({ axis }) => axis > 0);
    const base =
      firstTaken(varying(new Map(), unknowns)) ??
      firstTaken(varying(new Map(onAxis(0).map((dimension) => [dimension, batch])), inner));
    if (!base) return undefined;
    const axes = [...new Set(unknowns.map(({ axis }) => axis))];
    const groups = [...unknowns.map((dimension) => [dimension]), ...axes.map(onAxis), unknowns];
    const others = groups.flatMap((group) => firstTaken(varying(base.sizes, group)) ?? []);
    return base.shapes.map((shape, i) =>
      shape.map((size, axis) => (others.every(({ shapes }) => shapes[i]![axis] === size) ? size : DYNAMIC)),
    );
  }

  /** The types that the op's attributes give: a constant's, an accumulator's, or that of a variable which it names. */
  private statedTypes(): Type[] {
    const { op, definition } = this;
    return definition.attributes.flatMap(({ name }) => {
      const own = op.attributes.get(name);
      const attribute = own?.kind === 'string' ? lookUpSymbol(op, own.value)?.attributes.get('type') : own;
      if (attribute?.kind === 'type') return attribute.type;
      return (attribute && name === definition.constantAttribute && typeOfConstant(attribute)) || [];
    });
  }

  /** The element types that the op's operands, attributes and kind suggest. */
  private likelyElements(): Type[] {
    const { op, definition } = this;
    // Any type of the same width would do for a bitcast, so none is inferred.
    const operands = definition.readsBits ? [] : typesOf(op.operands).filter(({ kind }) => kind !== 'shape');
    const derived = definition.results.flatMap(
      ({ typeFrom }) => (operands[0] && typeFrom?.derive?.(operands[0])) ?? [],
    );
    // TOSA's indices and sums, its comparisons and its block scales.
    const usual = definition.target ? [I32, I1, floatType(E8M0)] : [];
    const elements = [...operands, ...this.statedTypes(), ...derived, ...usual]
      .map(elementOf)
      .flatMap((element): Type[] => (element.kind === 'block-scaled' ? [element, element.valueType] : [element]));
    return [...new Map(elements.map((element) => [element.text, element])).values()];
  }

  /** The results' types but for their shapes, those with the least change first. */
  private candidates(): (readonly Type[])[] {
    const { op, original } = this;
    const written = typesOf(op.results);
    const [before, after] = [original.operands[0]?.type, op.operands[0]?.type];
    const kept = written.map((type) =>
      before && after && sameType(elementOf(type), elementOf(before)) ? withElement(type, elementOf(after)) : type,
    );
    const changed = this.likelyElements().flatMap((element) => [
      ...written.map((type, i) => written.with(i, withElement(type, element))),
      written.map((type) => withElement(type, element)),
    ]);
    const container = typesOf(op.operands).find(isShaped) ?? after ?? this.statedTypes()[0];
    const all = [kept, written, ...changed].flatMap((types) => [
      types,
      types.map((type) => (container && type.kind !== 'shape' ? withElement(container, elementOf(type)) : type)),
      types.map(elementOf),
    ]);
    return [...new Map(all.map((types) => [types.map(({ text }) => text).join(), types])).values()];
  }

  run(): readonly Type[] | undefined {
    const { op } = this;
    for (const types of this.candidates()) {
      const shapes = this.shapes(types);
      const inferred = shapes ? types.map((type, i) => withShape(type, shapes[i]!)) : types;
      // A written `?` stays where it can.
      const fitting = types.map((type, i) =>
        compatibleShapes(declaredShape(type), shapes?.[i]) ? type : inferred[i]!,
      );
      const keepsShapes = (): boolean =>
        types.every((type, i) => compatibleShapes(declaredShape(type), declaredShape(op.results[i]!.type)));
      const accepted = (shapes || keepsShapes()) && [fitting, inferred].find((results) => this.accepts(results));
      if (accepted) return accepted;
    }
    return undefined;
  }
}

/**
 * The result types nearest to the written ones with which an op without regions verifies and runs, or undefined if it
 * has another fault. `typeOf` gives the types that values are about to have.
 */
export function inferResultTypes(
  op: Operation,
  release: Release,
  typeOf: (value: Value) => Type = ({ type }) => type,
): readonly Type[] | undefined {
  const definition = release.ops.get(op.name);
  if (!definition || op.damaged || op.regions.length > 0 || op.results.length === 0) return undefined;
  return new ResultInference(op, definition, release, typeOf).run();
}
