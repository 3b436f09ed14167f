// Legal sizes for `?` and ranks for `*`. A first guess asks the checks of the ops that use each argument; a bounded
// search then mends it, taking any change with which shape inference gets further.
import { declaredShape, faultWithShapes, isOpen, smallShape } from '../../interpreter';
import { DYNAMIC, elementCount } from '../../ir';
import type { Shape, Value } from '../../ir';
import { ShapeNumerics, inferShapes } from '../shape-inference';
import type { Callable, InferredShapes, Shapes } from '../shape-inference';
import { ShapeCandidates } from './shape-candidates';

/** Counted in ops inferred, so that the search ends soon, and at the same point on every machine. */
const MOST_EFFORT = 20_000;
/** The search makes no argument larger than this. */
const MOST_ELEMENTS = 2 ** 22;
const LIKELY_SIZES = 8;

interface Dimension {
  readonly argument: Value;
  readonly axis: number;
}

const ofRank = (rank: number): Shape => Array.from({ length: rank }, () => DYNAMIC);

class ShapeSearch {
  private readonly candidates: ShapeCandidates;
  private readonly arguments: readonly Value[];
  private readonly unranked: readonly Value[];
  /** For a value that is an argument under another name or type, that argument. */
  private readonly origins = new Map<Value, Value>();

  constructor(
    private readonly callable: Callable,
    private readonly bound: Shapes,
  ) {
    this.candidates = new ShapeCandidates(callable);
    this.arguments = [...callable.uses.keys()];
    this.unranked = this.arguments.filter((argument) => !this.fixedShape(argument));
    for (const [argument, uses] of callable.uses)
      for (const { op, position, keepsShape } of uses)
        if (keepsShape) this.origins.set(op.operands[position]!, argument);
  }

  private fixedShape(argument: Value): Shape | undefined {
    return this.bound.get(argument) ?? declaredShape(argument.type);
  }

  private openDimensions(shapes: Shapes): Dimension[] {
    return [...shapes].flatMap(([argument, shape]) =>
      (this.fixedShape(argument) ?? ofRank(shape.length)).flatMap((size, axis) =>
        size === DYNAMIC ? [{ argument, axis }] : [],
      ),
    );
  }

  /** Settles ranks and then sizes one by one, each to the first that the checks allow while the rest are `?`. */
  private guess(preferred: readonly number[] = []): Shapes {
    const { ops, rules, uses } = this.callable;
    const shapes = new Map<Value, Shape>();
    const shapeOf = (value: Value): Shape | undefined => shapes.get(this.origins.get(value) ?? value);
    const settle = (argument: Value, choices: readonly Shape[]): void => {
      const allowed = choices.find((choice) => {
        shapes.set(argument, choice);
        return uses.get(argument)!.every(({ op, keepsShape }) => {
          const definition = ops.get(op.name);
          return !keepsShape || !definition || !faultWithShapes(op, definition, shapeOf, rules);
        });
      });
      shapes.set(argument, allowed ?? choices[0]!);
    };
    for (const argument of this.arguments) {
      const fixed = this.fixedShape(argument);
      if (fixed) shapes.set(argument, fixed);
    }
    for (const argument of this.unranked) settle(argument, this.candidates.ranks(argument).map(ofRank));
    for (const { argument, axis } of this.openDimensions(shapes)) {
      const shape = shapes.get(argument)!;
      const sizes = [...preferred, ...this.candidates.sizes(argument, shape, axis)];
      settle(
        argument,
        sizes.map((size) => shape.with(axis, size)),
      );
    }
    return shapes;
  }

  /** Dimensions that may have to change together: each alone, a height and a width, one axis of all, and all. */
  private groups(shapes: Shapes): Dimension[][] {
    const open = this.openDimensions(shapes);
    const together = [
      ...open.slice(1).map((next, i) => [open[i]!, next].filter(({ argument }) => argument === next.argument)),
      ...[...new Set(open.map(({ axis }) => axis))].map((shared) => open.filter(({ axis }) => axis === shared)),
      open,
    ];
    return [...open.map((dimension) => [dimension]), ...together.filter(({ length }) => length > 1)];
  }

  private *changesTo(shapes: Shapes): Generator<Shapes> {
    // Ones leave any element count within reach of the last `?`.
    yield this.guess([1]);
    for (const group of [...this.unranked.map((argument) => [argument]), this.unranked]) {
      for (const rank of group[0] ? this.candidates.ranks(group[0]) : [])
        yield new Map([...shapes, ...group.map((argument) => [argument, smallShape(argument, ofRank(rank))] as const)]);
    }
    const trials = this.groups(shapes).flatMap((group) => {
      const { argument, axis } = group[0]!;
      return this.candidates
        .sizes(argument, shapes.get(argument)!, axis)
        .map((size, order) => ({ group, size, order }));
    });
    for (const { group, size } of trials.toSorted((a, b) => a.order - b.order)) {
      const changed = new Map(shapes);
      for (const { argument, axis } of group) changed.set(argument, changed.get(argument)!.with(axis, size));
      if (group.every(({ argument }) => elementCount(changed.get(argument)!) <= MOST_ELEMENTS)) yield changed;
    }
    yield* this.changesOfTwoSizes(shapes);
  }

  /** For an op with two objections to one argument, where meeting either alone shows no progress. */
  private *changesOfTwoSizes(shapes: Shapes): Generator<Shapes> {
    const open = this.openDimensions(shapes);
    for (const { argument, axis } of open) {
      const shape = shapes.get(argument)!;
      const likely = (from: Shape, at: number): Shape[] =>
        this.candidates
          .sizes(argument, from, at)
          .slice(0, LIKELY_SIZES)
          .map((size) => from.with(at, size));
      for (const later of open.filter((other) => other.argument === argument && other.axis > axis)) {
        for (const changed of likely(shape, axis).flatMap((half) => likely(half, later.axis)))
          if (elementCount(changed) <= MOST_ELEMENTS) yield new Map(shapes).set(argument, changed);
      }
    }
  }

  run(): InferredShapes {
    const numerics = new ShapeNumerics();
    let shapes = this.guess();
    let best = inferShapes(this.callable, shapes, numerics);
    let changes = this.changesTo(shapes);
    for (let effort = 0; effort < MOST_EFFORT && mayDependOnSizes(best);) {
      const change = changes.next();
      if (change.done) break;
      const trial = inferShapes(this.callable, change.value, numerics);
      effort += trial.progress + this.arguments.length;
      if (trial.failure && trial.progress <= best.progress) continue;
      [shapes, best] = [change.value, trial];
      changes = this.changesTo(shapes);
    }
    return best;
  }
}

function mayDependOnSizes({ failure }: InferredShapes): boolean {
  return failure?.op.operands.some((operand) => isOpen(operand) || operand.type.kind === 'shape') ?? false;
}

/** The inference that got furthest. `bound` narrows the shapes of some arguments, and may itself hold `?`. */
export function chooseShapes(callable: Callable, bound: Shapes): InferredShapes {
  if ([...callable.uses.keys()].some(isOpen)) return new ShapeSearch(callable, bound).run();
  return {
    shapes: new Map([...callable.uses.keys()].map((argument) => [argument, smallShape(argument)])),
    progress: 0,
  };
}
