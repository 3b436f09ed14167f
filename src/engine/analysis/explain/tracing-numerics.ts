import { NEAREST_EVEN, SATURATING, createSummation, decode } from '../../formats';
import type { Arithmetic, RoundingMode, RoundingPolicy, FactorList, SumPlan } from '../../formats';
import { floatType } from '../../ir';
import type { ElementsAttribute, Type } from '../../ir';
import { StoredNumerics, createProductSum, requireFormat, valueReader } from '../../tensor';
import type { Accumulator, Factors, Layout, Mapping, Numerics, ProductSum, Reader, Tensor } from '../../tensor';
import { Quantizer, sampleOf } from '../../tensor/quantize';
import type { Scheme } from '../../tensor/quantize';
import { SumRecord } from './recording';
import type { Operator, Recording, RoundingRecord } from './recording';
import { roundingStep } from './steps';

/** How any element of a result would be computed. */
export type Recipe =
  | { readonly kind: 'reals'; readonly compute: Reader; readonly policy: RoundingPolicy }
  | { readonly kind: 'integers'; readonly compute: Reader<number | bigint> }
  | { readonly kind: 'codes'; readonly compute: Reader<bigint> }
  | { readonly kind: 'convert'; readonly source: Tensor; readonly policy: RoundingPolicy; readonly signed: boolean }
  | { readonly kind: 'move'; readonly sources: readonly Tensor[]; readonly locate: Reader }
  | { readonly kind: 'constant'; readonly attribute: ElementsAttribute }
  | { readonly kind: 'pack'; readonly data: Tensor; readonly scale: Tensor }
  | { readonly kind: 'data' | 'scale'; readonly packed: Tensor };

/**
 * Computes nothing while an op runs: each result is an empty stand-in with a recipe. Following a recipe afterwards
 * computes one element, and what that takes goes into `recording`.
 */
export class TracingNumerics implements Numerics {
  readonly precision = 'declared';
  readonly recipes = new Map<Tensor, Recipe>();
  private readonly stored = new StoredNumerics();
  private readonly factorReaders = new Map<Factors, Reader>();

  constructor(public recording?: Recording) {}

  isWorthKernels(): boolean {
    return false;
  }

  countOps(): void {}

  private watched<Element>(tensor: Tensor, read: Reader<Element>): Reader<Element> {
    return (index) => {
      this.recording?.read(tensor, index);
      return read(index);
    };
  }

  private standIn({ element, shape }: Layout, recipe: Recipe): Tensor {
    const tensor = { element, shape, format: requireFormat(element), codes: new Uint8Array() };
    this.recipes.set(tensor, recipe);
    return tensor;
  }

  reals(tensor: Tensor): Reader {
    return this.watched(tensor, this.stored.reals(tensor));
  }

  integers(tensor: Tensor, signed?: boolean): Reader<bigint> {
    return this.watched(tensor, this.stored.integers(tensor, signed));
  }

  codes(tensor: Tensor): Reader<bigint> {
    return this.watched(tensor, this.stored.codes(tensor));
  }

  factors(tensor: Tensor, zeroPoint = 0): Factors {
    const [factors, read] = [{ values: new Float64Array() }, this.reals(tensor)];
    this.factorReaders.set(factors, (index) => read(index) - zeroPoint);
    return factors;
  }

  arithmetic(element: Type, mode: RoundingMode = 'to_nearest_even'): Arithmetic {
    const arithmetic = this.stored.arithmetic(element, mode);
    const [format, policy] = [requireFormat(element), { mode, saturate: false }];
    const record = (operation: RoundingRecord['operation']): void =>
      void this.recording?.steps.push({ kind: 'rounding', operation, format, policy });
    const binary = (operator: Operator) => (a: number, b: number) => {
      record({ operator, a, b });
      return arithmetic[operator](a, b);
    };
    return {
      round(x) {
        const rounded = arithmetic.round(x);
        if (!Object.is(rounded, x)) record({ x });
        return rounded;
      },
      add: binary('add'),
      subtract: binary('subtract'),
      multiply: binary('multiply'),
      divide: binary('divide'),
      fma(a, b, addend) {
        record({ operator: 'multiply', a, b, addend });
        return arithmetic.fma(a, b, addend);
      },
    };
  }

  accumulator(element: Type): Accumulator {
    const scratch = this.stored.accumulator(element);
    const start = (): SumRecord =>
      new SumRecord(requireFormat(element), scratch, () => this.recording?.history.length ?? 0);
    let sum = start();
    return {
      take: () => {
        const taken = sum;
        sum = start();
        this.recording?.steps.push(taken);
        return taken.total;
      },
      startAt: (value) => sum.add(value),
      add: (term) => sum.add(term),
      addProduct: (a, b) => sum.addProduct(a, b),
      addDot: (a, aStart, b, bStart, count, bStride = 1) => {
        const [readA, readB] = [this.factorReaders.get(a)!, this.factorReaders.get(b)!];
        for (let k = 0; k < count; k++) sum.addProduct(readA(aStart + k), readB(bStart + k * bStride));
      },
    };
  }

  noteSum(): void {}

  productSum(plan: SumPlan, terms: number): ProductSum {
    const format = plan.promote > 0 || plan.split > 1 ? plan.wide : plan.format;
    const scratch = this.stored.accumulator(floatType(plan.wide));
    const start = (): SumRecord => new SumRecord(format, scratch, () => this.recording?.history.length ?? 0);
    const copy = ({ values, scales }: FactorList): FactorList => ({ values: values.slice(), scales: scales?.slice() });
    const summation = createSummation(plan);
    let record = start();
    const padTo = (place: number): void => {
      while (record.terms.length < place) record.addPadding();
    };
    const sum = createProductSum(terms, (dot) => {
      const total = summation(dot);
      padTo(terms);
      record.settle({ plan, total, a: copy(dot.a), b: copy(dot.b), initial: dot.initial });
      this.recording?.steps.push(record);
      record = start();
      return total;
    });
    return {
      ...sum,
      put(place, a, b, aScale, bScale) {
        padTo(place);
        record.addProduct(a, b);
        sum.put(place, a, b, aScale, bScale);
      },
    };
  }

  fillReals(layout: Layout, compute: Reader, policy = NEAREST_EVEN): Tensor {
    return this.standIn(layout, { kind: 'reals', compute, policy });
  }

  fillIntegers(layout: Layout, compute: Reader<number | bigint>): Tensor {
    return this.standIn(layout, { kind: 'integers', compute });
  }

  fillCodes(layout: Layout, compute: Reader<bigint>): Tensor {
    return this.standIn(layout, { kind: 'codes', compute });
  }

  convert(source: Tensor, element: Type, policy = NEAREST_EVEN, signed = source.format.signed): Tensor {
    return this.standIn({ element, shape: source.shape }, { kind: 'convert', source, policy, signed });
  }

  /** Where a scheme does more than scale and round, such as round at random, its steps are not shown. */
  readBack(source: Tensor, scheme: Scheme): Tensor {
    const compute = (index: number): number => {
      const [x, value] = [this.reals(source)(index), valueReader(this.stored.readBack(source, scheme))(index)];
      const quantizer = new Quantizer(sampleOf(source), scheme);
      quantizer.run(quantizer.blocking.blockAt(index));
      const [{ factor }, { element }] = [quantizer.fitted, scheme];
      const operation = factor === 1 ? { x } : ({ operator: 'divide', a: x, b: factor } as const);
      const toElement = { kind: 'rounding', operation, format: element, policy: SATURATING } as const;
      const stored = decode(element, roundingStep(toElement).code);
      const product = { operator: 'multiply', a: stored, b: factor } as const;
      const back = { kind: 'rounding', operation: product, format: source.format, policy: NEAREST_EVEN } as const;
      if (!scheme.codebook && decode(source.format, roundingStep(back).code) === value)
        this.recording?.steps.push(toElement, ...(factor === 1 ? [] : [back]));
      return value;
    };
    return this.fillReals(source, compute);
  }

  move(layout: Layout, sources: readonly Tensor[], locate: Reader): Tensor {
    return this.standIn(layout, { kind: 'move', sources, locate });
  }

  map(_: Mapping, each: () => Tensor): Tensor {
    return each();
  }

  constant(attribute: ElementsAttribute, element = attribute.type.element): Tensor {
    return this.standIn({ element, shape: attribute.type.shape ?? [] }, { kind: 'constant', attribute });
  }

  unspecified(layout: Layout): Tensor {
    return this.fillCodes(layout, () => 0n);
  }

  packBlocks(data: Tensor, scale: Tensor): Tensor {
    return this.standIn(data, { kind: 'pack', data, scale });
  }

  unpackBlocks(packed: Tensor): [data: Tensor, scale: Tensor] {
    return [this.standIn(packed, { kind: 'data', packed }), this.standIn(packed, { kind: 'scale', packed })];
  }

  /** The stored tensor already says which elements are undefined. */
  markUndefined(): void {}
}
