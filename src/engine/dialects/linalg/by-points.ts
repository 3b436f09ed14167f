// A structured op, one point of its loops at a time. This says what it computes, and `by-tensors.ts` repeats it faster.
import type { SumPlan } from '../../formats';
import { codeAt, elementCount } from '../../ir';
import { policyOf, requireFormat, undefinedReason, valueReader } from '../../tensor';
import type { Cell, Numerics, Layout, Reader, Tensor } from '../../tensor';
import { CompiledBody } from './body';
import { forEachPoint, locator, moveTo, pointsIn, range } from './loops';
import { countOps, countUses, findSum, planOf, requireWithinLimit, yieldedBy } from './nest';
import type { Nest, Sum } from './nest';

/** Where an element of a result is, once it has been computed. */
type Outcome = (position: number, index: number) => number;

type Loops = NonNullable<Nest['loops']>;

const LARGEST_SHOWN_PRODUCT = 2 ** 52;

class PointRun {
  /** What each output holds: its current element, or all of them where the loops jump about in it. */
  readonly states: readonly Cell[];
  private readonly point: number[];
  private readonly body: CompiledBody;
  private readonly loads: (() => void)[] = [];
  private stores: (() => void)[] | undefined;
  private readonly locateOutputs: (() => number)[];
  private readonly usesOutput: boolean[];
  /** "Why this number?" shows a sum as a whole, in place of its additions. */
  private readonly sum: Sum | undefined;
  private isWatched = false;

  constructor(private readonly nest: Nest) {
    const { evaluation, body, sizes, inputs, outputs, layouts, loops } = nest;
    const { watchBody } = evaluation;
    this.point = sizes.map(() => 0);
    this.sum = watchBody && findSum(nest);
    this.body = new CompiledBody(
      evaluation,
      this.point,
      watchBody &&
        ((op, inner, results) => {
          if (this.isWatched && !this.sum?.ops.includes(op)) watchBody(inner, results);
        }),
    );
    const [{ numerics }, uses] = [this.body, countUses(body)];
    this.states = outputs.map(({ tensor }, i) =>
      loops ? numerics.cell({ element: layouts[i]!.element, shape: [] }) : numerics.copyOf(tensor),
    );
    this.locateOutputs = outputs.map((output) => (loops ? () => 0 : locator(output, this.point)));
    this.usesOutput = outputs.map((_, i) => uses.has(body.arguments[inputs.length + i]!));
    for (const argument of body.arguments.filter((value) => uses.has(value))) {
      const [input, output] = [inputs[argument.position], argument.position - inputs.length];
      const copy = numerics.copier(this.body.cellOf(argument), input?.tensor ?? this.states[output]!);
      const locate = input ? locator(input, this.point) : this.locateOutputs[output]!;
      this.loads.push(() => copy(0, locate()));
      if (input && watchBody) this.loads.push(() => this.show(input.tensor, locate()));
    }
  }

  /** Cells are read directly, so the tracer is told of a read by making it again. */
  private show(tensor: Tensor, index: number): void {
    if (this.isWatched) this.nest.evaluation.numerics.reals(tensor)(index);
  }

  private readonly runPoint = (): void => {
    const { body } = this;
    for (const load of this.loads) load();
    body.run(this.nest.body);
    this.stores ??= yieldedBy(this.nest.body).map((value, i) => {
      const [copy, locate] = [body.numerics.copier(this.states[i]!, body.tensorOf(value)), this.locateOutputs[i]!];
      return () => copy(locate(), 0);
    });
    for (const store of this.stores) store();
  };

  private runShowingSum({ factors }: Sum, reduced: readonly number[]): void {
    const { evaluation, sizes, layouts } = this.nest;
    const { element } = layouts[0]!;
    const [sum, start] = [evaluation.numerics.accumulator(element), valueReader(this.states[0]!)(0)];
    if (start !== 0) sum.startAt(start);
    let isExact = true;
    forEachPoint(this.point, reduced, sizes, () => {
      this.runPoint();
      const [a, b] = factors.map((factor) => evaluation.numerics.reals(this.body.tensorOf(factor))(0));
      isExact &&= element.kind === 'float' || Math.abs(a! * (b ?? 1)) <= LARGEST_SHOWN_PRODUCT;
      if (b === undefined) sum.add(a!);
      else sum.addProduct(a!, b);
    });
    if (isExact) sum.take();
  }

  /** The one result of a body whose products a sum model adds. The body still runs, for its factors and its marks. */
  byPlan({ narrow }: Sum, plan: SumPlan): Reader {
    const { evaluation, sizes, layouts, loops } = this.nest;
    const { numerics } = evaluation;
    const sum = numerics.productSum(plan, pointsIn(loops!.reduced, sizes));
    const { round } = numerics.arithmetic(layouts[0]!.element);
    const [start, state] = [this.starter(loops!), this.states[0]!];
    let readers: Reader[] | undefined;
    return (index) => {
      start(0, index);
      const initial = valueReader(state)(0);
      let place = 0;
      forEachPoint(this.point, loops!.reduced, sizes, () => {
        this.runPoint();
        readers ??= narrow.map((factor) => valueReader(this.body.tensorOf(factor)));
        sum.put(place++, readers[0]!(0), readers[1]!(0), 1, 1);
      });
      const reason = undefinedReason(state, 0);
      if (reason !== undefined) numerics.markUndefined(reason);
      return round(sum.take(initial));
    };
  }

  /** A function that moves to an element of a result, and loads what the outputs hold there. */
  private starter({ parallel }: Loops): (position: number, index: number) => void {
    const { evaluation, sizes, outputs } = this.nest;
    const starts = outputs.flatMap((output, i) => {
      const [copy, locate] = [this.body.numerics.copier(this.states[i]!, output.tensor), locator(output, this.point)];
      const start = (): void => {
        copy(0, locate());
        this.show(output.tensor, locate());
      };
      return this.usesOutput[i] ? [start] : [];
    });
    this.isWatched = evaluation.watchBody !== undefined;
    return (position, index) => {
      moveTo(this.point, parallel[position]!, sizes, index);
      for (const start of starts) start();
    };
  }

  /** Each element has its own turns of the reduced loops. */
  byElement(loops: Loops): Outcome {
    const [{ sizes }, { reduced }, start] = [this.nest, loops, this.starter(loops)];
    return (position, index) => {
      start(position, index);
      if (this.sum) this.runShowingSum(this.sum, reduced);
      else forEachPoint(this.point, reduced, sizes, this.runPoint);
      return 0;
    };
  }

  /** Any point may write any element, so all of them run before the first is known. */
  byWholeNest(): Outcome {
    const { evaluation, sizes, outputs } = this.nest;
    let hasRun = false;
    return (position, index) => {
      if (hasRun) return index;
      hasRun = true;
      let isWritten = false;
      forEachPoint(this.point, range(sizes.length), sizes, () => {
        this.isWatched = evaluation.watchBody !== undefined && this.locateOutputs[position]!() === index;
        isWritten ||= this.isWatched;
        this.runPoint();
      });
      this.isWatched = !isWritten || this.usesOutput[position]!;
      this.show(outputs[position]!.tensor, index);
      return index;
    };
  }
}

/** `compute` says where in `state` it has left an element. */
function fillFrom(numerics: Numerics, layout: Layout, state: Cell, compute: Reader, isWatched: boolean): Tensor {
  const place: Reader = (index) => {
    const found = compute(index);
    const reason = undefinedReason(state, found);
    if (reason !== undefined) numerics.markUndefined(reason);
    return found;
  };
  const { format, codes } = state;
  if (format.kind === 'integer')
    return numerics.fillIntegers(layout, (index) => {
      const code = codes[place(index)]!;
      return isWatched && format.signed ? BigInt.asIntN(format.bits, BigInt(code)) : code;
    });
  // Codes keep the payload of a NaN, but a trace would call any float a mere bit pattern.
  if (!isWatched && format === requireFormat(layout.element))
    return numerics.fillCodes(layout, (index) => codeAt(codes, place(index)));
  const read = valueReader(state);
  return numerics.fillReals(layout, (index) => read(place(index)));
}

export function runByPoints(nest: Nest): Tensor[] {
  const { evaluation, body, sizes, layouts, loops } = nest;
  const { numerics, watchBody } = evaluation;
  const work = elementCount(sizes) * countOps(body.operations) * (loops ? layouts.length : 1);
  const run = new PointRun(nest);
  const sum = findSum(nest);
  const plan = planOf(nest, sum);
  const totalAt = plan && run.byPlan(sum!, plan);
  const outcome: Outcome = totalAt ? (_, index) => totalAt(index) : loops ? run.byElement(loops) : run.byWholeNest();
  let isCounted = false;
  // A run of shapes alone computes no element, and is not refused.
  const compute = (position: number, index: number): number => {
    if (!isCounted && !(watchBody && loops)) requireWithinLimit('scalars', work);
    if (!isCounted) numerics.countOps(work);
    isCounted = true;
    return outcome(position, index);
  };
  if (plan) return [numerics.fillReals(layouts[0]!, (index) => compute(0, index), policyOf(plan))];
  return layouts.map((layout, i) =>
    fillFrom(numerics, layout, run.states[i]!, (index) => compute(i, index), watchBody !== undefined),
  );
}
