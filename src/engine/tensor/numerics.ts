import type { Arithmetic, RoundingMode, RoundingPolicy, SumPlan } from '../formats';
import type { ElementsAttribute, Type } from '../ir';
import type { Accumulator, Factors } from './accumulator';
import type { Mapping } from './formula';
import type { MovePlan } from './move';
import type { ProductSum } from './product-sum';
import type { Scheme } from './quantize';
import type { Reader } from './read';
import type { Layout, Tensor } from './tensor';

/** `declared` rounds every result to its type. `f64` is the shadow run: reals stay f64, while integers and MX scales stay discrete. */
export type Precision = 'declared' | 'f64';

/**
 * All that an op may do with numbers. Ops read, round and write only through it, and compute each result element
 * inside the function that they pass, from its index alone. That is what lets the same op code run with rounding,
 * without it, or for one element under observation.
 */
export interface Numerics {
  readonly precision: Precision;
  /** Whether an op with so many points may take a way through whole intermediate tensors. A trace has none. */
  isWorthKernels(work: number): boolean;
  /** For the work of a body that runs on cells of its own. */
  countOps(count: number): void;

  /** Reads floats, scaled block elements and integers of up to 53 bits. */
  reals(tensor: Tensor): Reader;
  /** Reads integers of any width. `signed` defaults to what the type says: signless is signed, except i1. */
  integers(tensor: Tensor, signed?: boolean): Reader<bigint>;
  /** Reads bit patterns in the declared type. */
  codes(tensor: Tensor): Reader<bigint>;
  factors(tensor: Tensor, zeroPoint?: number): Factors;

  /** Arithmetic in a float type. */
  arithmetic(element: Type, mode?: RoundingMode): Arithmetic;
  /** A sum in a float or integer type. */
  accumulator(element: Type): Accumulator;
  /** Tells the run how an op adds products of floats, so that its results can say so. */
  noteSum(plan: SumPlan): void;
  /** A sum of so many products, added as the plan says. */
  productSum(plan: SumPlan, terms: number): ProductSum;

  /** Rounds each number once to the element type. A block-scaled type gets its scales by TOSA's rule. */
  fillReals(layout: Layout, compute: Reader, policy?: RoundingPolicy): Tensor;
  /** Keeps the low bits of each integer. */
  fillIntegers(layout: Layout, compute: Reader<number | bigint>): Tensor;
  /** Takes bit patterns in the declared type. */
  fillCodes(layout: Layout, compute: Reader<bigint>): Tensor;
  /** Rounds each element once to another type; wide integers and NaN payloads do not pass through f64. */
  convert(source: Tensor, element: Type, policy?: RoundingPolicy, signed?: boolean): Tensor;
  /** Rounds floats to a scheme and reads them back, into their own type. */
  readBack(source: Tensor, scheme: Scheme): Tensor;
  /**
   * Copies elements bit for bit, scales included. `locate` gives a place in the sources laid end to end, and `plan` says
   * the same of many elements at once.
   */
  move(layout: Layout, sources: readonly Tensor[], locate: Reader, plan?: MovePlan): Tensor;
  /**
   * What `each` gives, which must make one tensor by a `fill` or a `move`. Where it can, a kernel computes the mapping's
   * formula instead, and `each` computes only the elements that this leaves.
   */
  map(mapping: Mapping, each: () => Tensor): Tensor;
  constant(attribute: ElementsAttribute, element?: Type): Tensor;
  /** Zeros that stand for no value. `reason` comes from `unspecifiedBecause`, so that an element that reads one is marked too. */
  unspecified(layout: Layout, reason: string): Tensor;

  /** A block-scaled tensor from its data and its E8M0 scales, and back. */
  packBlocks(data: Tensor, scale: Tensor): Tensor;
  unpackBlocks(packed: Tensor): [data: Tensor, scale: Tensor];

  /** Marks the element being computed as one that a broken precondition leaves undefined. */
  markUndefined(reason: string): void;
}
