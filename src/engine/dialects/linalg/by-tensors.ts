// A structured op, with each op of its body run on whole tensors. A value is computed only over the loops that it
// depends on, so the factors of a contraction are cast or scaled once each, and a kernel then sums their products.
import { INDEX, affineDimension, elementCount, integerAttribute, printAffine } from '../../ir';
import type { Operation, Value } from '../../ir';
import { runsOtherOps } from '../../opdef';
import { contract, fillNumbers, reshaped, stridesOf, viewOf } from '../../tensor';
import type { Layout, Loop, Numerics, Tensor } from '../../tensor';
import { INDEX_OP, evaluateInner, innerEvaluation, isElementwise, outerTensors } from './body';
import { forEachPoint, locator, loopsIn, moveTo, pointsIn, walkOf } from './loops';
import type { Indexed } from './loops';
import { countUses, findSum, planOf, requireWithinLimit, yieldedBy } from './nest';
import type { Nest, Sum } from './nest';

/** A value with more elements than this, and than the result, is computed anew in each turn of the reduced loops. */
const MOST_KEPT_ELEMENTS = 2 ** 24;
/** A turn of the reduced loops on fewer elements is quicker point by point. */
const LEAST_ELEMENTS_A_TURN = 64;

/** The elements that some loops reach, in their order, while the other loops stand at `point`. */
export function gather(
  numerics: Numerics,
  layout: Layout,
  source: Indexed,
  loops: readonly number[],
  sizes: readonly number[],
  point: readonly number[] = sizes.map(() => 0),
): Tensor {
  const { tensor } = source;
  const walk = walkOf(source, sizes.length);
  if (!walk) {
    const moving = [...point];
    const locate = locator(source, moving);
    return numerics.move(layout, [tensor], (index) => (moveTo(moving, loops, sizes, index), locate()));
  }
  const [shape, strides] = [loops.map((loop) => sizes[loop]!), loops.map((loop) => walk.strides[loop]!)];
  const isSame =
    elementCount(shape) === elementCount(tensor.shape) &&
    stridesOf(shape).every((stride, i) => shape[i] === 1 || stride === strides[i]);
  if (isSame) return reshaped(numerics, layout, tensor);
  return viewOf(numerics, layout, tensor, { shape, strides, offset: locator(source, point)() });
}

/** Marks do not spread through ops on tensors as they do through a body, so the points must be run one by one. */
class MetUndefined extends Error {}

function defined(tensor: Tensor): Tensor {
  if (tensor.undefinedElements) throw new MetUndefined();
  return tensor;
}

const domainOf = ({ tensor, axes }: Indexed): string =>
  `${tensor.shape.join()} ${axes.map((a) => printAffine(a)).join()}`;

class TensorRun {
  private readonly numerics: Numerics;
  private readonly values = new Map<Value, Indexed>();
  private readonly usesLeft: Map<Value, number>;
  /** The ops that wait for the turns of the reduced loops. */
  private readonly later: Operation[] = [];

  constructor(
    private readonly nest: Nest,
    private readonly parallel: readonly number[],
    private readonly reduced: readonly number[],
  ) {
    const { evaluation, body, inputs, outputs } = nest;
    this.numerics = evaluation.numerics;
    this.usesLeft = countUses(body);
    for (const [value, tensor] of outerTensors(evaluation)) this.values.set(value, { tensor, axes: [] });
    const known = reduced.length > 0 ? inputs : [...inputs, ...outputs];
    for (const argument of body.arguments.slice(0, known.length)) this.values.set(argument, known[argument.position]!);
    for (const [value, { tensor }] of this.values) if (this.usesLeft.has(value)) defined(tensor);
  }

  private over(source: Indexed, loops: readonly number[], point?: readonly number[]): Indexed {
    const { sizes } = this.nest;
    const layout = { element: source.tensor.element, shape: loops.map((loop) => sizes[loop]!) };
    return { tensor: gather(this.numerics, layout, source, loops, sizes, point), axes: loops.map(affineDimension) };
  }

  private evaluate(op: Operation, operands: readonly Tensor[]): Tensor[] {
    return evaluateInner(innerEvaluation(this.nest.evaluation, op, operands, this.numerics)).map(defined);
  }

  /** The operands in one shape, unless that would be too large. */
  private aligned(operands: readonly Indexed[]): Indexed[] | undefined {
    const { sizes } = this.nest;
    const used = loopsIn(operands.flatMap(({ axes }) => axes));
    const loops = [...this.parallel, ...this.reduced].filter((loop) => used.includes(loop));
    const varying = operands.filter(({ axes }) => loopsIn(axes).length > 0);
    const [first] = varying;
    // The windows of a convolution overlap, so its input has fewer elements than its loops have points.
    if (first && first.tensor.codes.length < pointsIn(loops, sizes) && new Set(varying.map(domainOf)).size === 1) {
      const { shape } = first.tensor;
      const splat = ({ tensor }: Indexed): Tensor =>
        viewOf(this.numerics, { element: tensor.element, shape }, tensor, { shape, strides: shape.map(() => 0) });
      return operands.map((x) => (varying.includes(x) ? x : { tensor: splat(this.over(x, [])), axes: first.axes }));
    }
    if (pointsIn(loops, sizes) > Math.max(MOST_KEPT_ELEMENTS, pointsIn(this.parallel, sizes))) return undefined;
    return operands.map((operand) => this.over(operand, loops));
  }

  private runWhole(op: Operation): boolean {
    const { values, usesLeft, nest } = this;
    if (op.name === INDEX_OP) {
      const loop = integerAttribute(op, 'dim');
      const tensor = this.numerics.fillIntegers({ element: INDEX, shape: [nest.sizes[loop]!] }, (index) => index);
      values.set(op.results[0]!, { tensor, axes: [affineDimension(loop)] });
      return true;
    }
    if (!op.operands.every((value) => values.has(value))) return false;
    const given = op.operands.map((value) => values.get(value)!);
    const operands = isElementwise(op, nest.evaluation.ops.get(op.name)) ? this.aligned(given) : given;
    if (!operands) return false;
    const tensors = operands.map(({ tensor }) => tensor);
    this.evaluate(op, tensors).forEach((tensor, i) =>
      values.set(op.results[i]!, { tensor, axes: operands[0]?.axes ?? [] }),
    );
    for (const value of op.operands) {
      usesLeft.set(value, usesLeft.get(value)! - 1);
      if (usesLeft.get(value) === 0) values.delete(value);
    }
    return true;
  }

  /** Undefined where a sum overflows, which for integers is no fault here: they wrap. */
  private contraction({ narrow: factors }: Sum): Tensor | undefined {
    const { numerics, nest } = this;
    const { sizes, layouts, outputs } = nest;
    const { element } = layouts[0]!;
    const one = (): Indexed => ({ tensor: fillNumbers(numerics, { element, shape: [] }, () => 1), axes: [] });
    const [a, b] = [0, 1].map((i) => {
      const given = factors[i] ? this.values.get(factors[i])! : one();
      const walk = walkOf(given, sizes.length);
      const isForward = walk?.offset === 0 && walk.strides.every((stride) => stride >= 0);
      const factor = isForward ? given : this.over(given, loopsIn(given.axes));
      return { tensor: factor.tensor, strides: walkOf(factor, sizes.length)!.strides };
    });
    const loopOf = (loop: number): Loop => ({ size: sizes[loop]!, a: a!.strides[loop]!, b: b!.strides[loop]! });
    requireWithinLimit('products', elementCount(sizes));
    const total = contract(factors.length === 2 ? nest.evaluation : { numerics }, {
      layout: layouts[0]!,
      accumulator: element,
      a: { tensor: a!.tensor },
      b: { tensor: b!.tensor },
      initial: defined(outputs[0]!.tensor),
      parallel: this.parallel.map(loopOf),
      summed: this.reduced.map(loopOf),
    });
    return total.undefinedElements ? undefined : total;
  }

  /** What the body yields in the last turn of the reduced loops. */
  private runTurns(): Indexed[] {
    const { parallel, reduced, values, later } = this;
    const { body, sizes, inputs, outputs } = this.nest;
    requireWithinLimit('tensors', elementCount(sizes) * (later.length + 1));
    const [point, axes] = [sizes.map(() => 0), parallel.map(affineDimension)];
    const current = new Map<Value, Tensor>();
    const changing = [...values].filter(([, value]) => loopsIn(value.axes).some((loop) => reduced.includes(loop)));
    const tensorOf = (value: Value): Tensor =>
      current.get(value) ?? current.set(value, this.over(values.get(value)!, parallel, point).tensor).get(value)!;
    const carried = body.arguments.slice(inputs.length).filter((argument) => this.usesLeft.has(argument));
    let totals = outputs.map((output) => this.over(output, parallel).tensor);
    forEachPoint(point, reduced, sizes, () => {
      for (const [value] of changing) current.delete(value);
      for (const argument of carried) current.set(argument, defined(totals[argument.position - inputs.length]!));
      for (const op of later)
        this.evaluate(op, op.operands.map(tensorOf)).forEach((tensor, i) => current.set(op.results[i]!, tensor));
      totals = yieldedBy(body).map(tensorOf);
    });
    return totals.map((tensor) => ({ tensor, axes }));
  }

  run(): Tensor[] | undefined {
    const { nest, later, values } = this;
    const { body, sizes, layouts, loops } = nest;
    const sum = findSum(nest);
    const hasWideTurns = this.reduced.length === 0 || pointsIn(this.parallel, sizes) >= LEAST_ELEMENTS_A_TURN;
    if (!sum && !hasWideTurns) return undefined;
    for (const factor of sum?.narrow ?? []) this.usesLeft.set(factor, Infinity);
    for (const op of body.operations.slice(0, -1)) if (sum?.ops.includes(op) || !this.runWhole(op)) later.push(op);
    const total = sum?.narrow.every((factor) => values.has(factor)) && this.contraction(sum);
    if (total) return [total];
    if (!hasWideTurns || planOf(nest, sum)) return undefined;
    const yielded = this.reduced.length > 0 ? this.runTurns() : yieldedBy(body).map((value) => values.get(value)!);
    return yielded.map((value, i) => gather(this.numerics, layouts[i]!, value, loops!.parallel[i]!, sizes));
  }
}

/** Whether each op is elementwise, or gives the same at every point. */
function runsOnTensors({ evaluation: { ops }, body }: Nest): boolean {
  const varying = new Set(body.arguments);
  return body.operations.slice(0, -1).every((op) => {
    const definition = ops.get(op.name);
    if (op.name !== INDEX_OP && !op.operands.some((value) => varying.has(value)))
      return op.regions.length === 0 && op.results.length > 0 && !runsOtherOps(definition);
    for (const result of op.results) varying.add(result);
    return op.name === INDEX_OP || isElementwise(op, definition);
  });
}

/** Undefined where the op must be run point by point. */
export function runByTensors(nest: Nest): Tensor[] | undefined {
  const { loops, sizes, evaluation } = nest;
  if (!loops || !evaluation.numerics.isWorthKernels(elementCount(sizes)) || !runsOnTensors(nest)) return undefined;
  try {
    return new TensorRun(nest, loops.parallel[0]!, loops.reduced).run();
  } catch (error) {
    if (error instanceof MetUndefined) return undefined;
    throw error;
  }
}
