import type { Arithmetic, Format, RoundingMode, RoundingPolicy, SumPlan } from '../formats';
import { elementCount } from '../ir';
import type { ElementsAttribute, Type } from '../ir';
import type {
  Accumulator,
  Factors,
  Layout,
  Mapping,
  MovePlan,
  Numerics,
  Precision,
  ProductSum,
  Reader,
  Tensor,
} from '../tensor';
import type { Scheme } from '../tensor/quantize';

// A step is about the time that it takes to read one element. The engine has no clock, and a limit must hold alike
// on every machine.
const STEPS = {
  op: 100,
  opInBody: 4,
  read: 1,
  write: 2,
  bigint: 4,
  exactRounding: 50,
  product: 1 / 4,
  plannedProduct: 4,
  copy: 1 / 4,
  kernel: 1000,
  lane: 1 / 2,
  term: 1 / 32,
};

const isWideInteger = (format: Format): boolean => format.kind === 'integer' && format.bits > 32;

/** Counts the work that ops do through another `Numerics`. */
export class MeteredNumerics implements Numerics {
  private steps = 0;
  /** The op under way rounds in a mode that takes exact fractions. */
  private roundsExactly = false;

  constructor(private readonly inner: Numerics) {}

  get precision(): Precision {
    return this.inner.precision;
  }

  isWorthKernels(work: number): boolean {
    return this.inner.isWorthKernels(work);
  }

  countOps(count: number): void {
    this.steps += count * STEPS.opInBody;
  }

  /** The work of the op that has just run. */
  takeSteps(): number {
    const { steps } = this;
    this.steps = 0;
    this.roundsExactly = false;
    return STEPS.op + steps;
  }

  private reading<Item>(read: Reader<Item>, steps: number): Reader<Item> {
    return (index) => {
      this.steps += steps;
      return read(index);
    };
  }

  private written(tensor: Tensor, steps = STEPS.write): Tensor {
    this.steps += steps * tensor.codes.length;
    return tensor;
  }

  reals(tensor: Tensor): Reader {
    return this.reading(this.inner.reals(tensor), STEPS.read);
  }

  integers(tensor: Tensor, signed?: boolean): Reader<bigint> {
    return this.reading(this.inner.integers(tensor, signed), STEPS.bigint);
  }

  codes(tensor: Tensor): Reader<bigint> {
    return this.reading(this.inner.codes(tensor), STEPS.bigint);
  }

  factors(tensor: Tensor, zeroPoint?: number): Factors {
    this.steps += tensor.codes.length;
    return this.inner.factors(tensor, zeroPoint);
  }

  arithmetic(element: Type, mode?: RoundingMode): Arithmetic {
    this.roundsExactly ||= mode !== undefined && mode !== 'to_nearest_even';
    return this.inner.arithmetic(element, mode);
  }

  accumulator(element: Type): Accumulator {
    const sum = this.inner.accumulator(element);
    return {
      ...sum,
      addProduct: (a, b) => {
        this.steps++;
        sum.addProduct(a, b);
      },
      addDot: (a, aStart, b, bStart, count, bStride) => {
        this.steps += 1 + count * STEPS.product;
        sum.addDot(a, aStart, b, bStart, count, bStride);
      },
    };
  }

  noteSum(plan: SumPlan): void {
    this.inner.noteSum(plan);
  }

  productSum(plan: SumPlan, terms: number): ProductSum {
    const sum = this.inner.productSum(plan, terms);
    const take = (initial: number): number => {
      this.steps += terms * STEPS.plannedProduct;
      return sum.take(initial);
    };
    return { ...sum, take };
  }

  fillReals(layout: Layout, compute: Reader, policy?: RoundingPolicy): Tensor {
    return this.written(
      this.inner.fillReals(layout, compute, policy),
      this.roundsExactly ? STEPS.exactRounding : STEPS.write,
    );
  }

  fillIntegers(layout: Layout, compute: Reader<number | bigint>): Tensor {
    return this.written(this.inner.fillIntegers(layout, compute));
  }

  fillCodes(layout: Layout, compute: Reader<bigint>): Tensor {
    return this.written(this.inner.fillCodes(layout, compute), STEPS.bigint);
  }

  convert(source: Tensor, element: Type, policy?: RoundingPolicy, signed?: boolean): Tensor {
    const result = this.inner.convert(source, element, policy, signed);
    const isExact = isWideInteger(source.format) || isWideInteger(result.format);
    return this.written(result, isExact ? STEPS.exactRounding : STEPS.write);
  }

  readBack(source: Tensor, scheme: Scheme): Tensor {
    return this.written(this.inner.readBack(source, scheme));
  }

  move(layout: Layout, sources: readonly Tensor[], locate: Reader, plan?: MovePlan): Tensor {
    const moved = this.inner.move(layout, sources, locate, plan);
    const isShared = moved.codes === sources[0]?.codes;
    if (plan?.kind !== 'boxes') return isShared ? moved : this.written(moved);
    for (const { shape } of plan.boxes.slice(Number(isShared))) this.steps += STEPS.copy * elementCount(shape);
    return moved;
  }

  /** What is left to `each` counts itself. */
  map(mapping: Mapping, each: () => Tensor): Tensor {
    const { layout, terms = 0 } = mapping;
    const formula: Mapping['formula'] = () => {
      this.steps += STEPS.kernel + elementCount(layout.shape) * (STEPS.lane + terms * STEPS.term);
      return mapping.formula();
    };
    return this.inner.map({ ...mapping, formula }, each);
  }

  constant(attribute: ElementsAttribute, element?: Type): Tensor {
    return this.written(this.inner.constant(attribute, element), STEPS.copy);
  }

  unspecified(layout: Layout, reason: string): Tensor {
    return this.written(this.inner.unspecified(layout, reason), STEPS.copy);
  }

  packBlocks(data: Tensor, scale: Tensor): Tensor {
    return this.written(this.inner.packBlocks(data, scale), STEPS.copy);
  }

  unpackBlocks(packed: Tensor): [data: Tensor, scale: Tensor] {
    return this.inner.unpackBlocks(packed);
  }

  markUndefined(reason: string): void {
    this.inner.markUndefined(reason);
  }
}
