// What an op did while it computed one element.
import { addExact, multiplyExact, toNumber } from '../../formats';
import type { DotProduct, Exact, Format, RoundingPolicy, SumPlan } from '../../formats';
import type { Accumulator, Tensor } from '../../tensor';

export const MOST_TRACED_READS = 2 ** 20;

export class TooLongToTrace extends Error {}

export interface Place {
  readonly tensor: Tensor;
  readonly index: number;
}

export type Operator = 'add' | 'subtract' | 'multiply' | 'divide';

/** With an `addend`, a fused multiply-add. */
export interface Calculation {
  readonly operator: Operator;
  readonly a: number;
  readonly b: number;
  readonly addend?: number;
}

/** One operation, or with no operator one number, rounded to a format. */
export interface RoundingRecord {
  readonly kind: 'rounding';
  readonly operation: Calculation | { readonly x: Exact };
  readonly format: Format;
  readonly policy: RoundingPolicy;
}

/** Two such numbers have at most 48 bits between them, so f64 holds their product. */
const multipliesExactly = (a: number, b: number): boolean => Math.fround(a) === a && Math.fround(b) === b;

/** What f64 loses of `a + b`, by Knuth's two-sum. */
function lostInSum(a: number, b: number): number {
  const sum = a + b;
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** Two f64 hold most sums exactly, so fractions, which are slow, take only what spills over. */
class ExactSum {
  private high = 0;
  private low = 0;
  private rest: Exact = 0;
  private restNearly = 0;

  add(term: Exact): void {
    if (typeof term !== 'number' || !Number.isFinite(this.high + term)) return this.spill(term);
    const lost = lostInSum(this.high, term);
    const spilled = lostInSum(this.low, lost);
    this.high += term;
    this.low += lost;
    if (spilled !== 0) this.spill(spilled);
  }

  private spill(term: Exact): void {
    this.rest = addExact(this.rest, term);
    this.restNearly = toNumber(this.rest);
  }

  get nearly(): number {
    return this.high + this.low + this.restNearly;
  }

  get exact(): Exact {
    return addExact(addExact(this.high, this.low), this.rest);
  }
}

/** Adding the term with this number, counted from 1, to the sum before it. */
export interface Addition {
  readonly count: number;
  readonly sum: number;
  readonly term: number;
}

export interface PlannedSum extends DotProduct {
  readonly plan: SumPlan;
  readonly total: number;
}

/** A sum followed term by term, beside the same sum without rounding. */
export class SumRecord {
  readonly kind = 'sum';
  /** After 0, 1, 2... terms. */
  readonly partials = [0];
  readonly exactPartials = [0];
  /** As they were added, once rounded. */
  readonly terms: number[] = [];
  /** How many reads the recording had after 0, 1, 2... terms. */
  readonly readCounts = [0];
  hasProducts = false;
  /** Terms other than zero that left the sum as it was, and how many of them came after its last change. */
  absorbed = 0;
  absorbedAtEnd = 0;
  firstAbsorbedAtEnd: Addition | undefined;
  firstNotFinite: Addition | undefined;
  /** Set where a sum model added the products, which makes the partial sums above idle. */
  planned: PlannedSum | undefined;
  private readonly exactSum = new ExactSum();

  /** `scratch` is an empty accumulator of the format, which does the rounding. */
  constructor(
    readonly format: Format,
    private readonly scratch: Accumulator,
    private readonly countReads: () => number,
  ) {}

  get total(): number {
    return this.planned?.total ?? this.partials.at(-1)!;
  }

  /** Takes the total that a sum model made of the products so far. */
  settle(planned: PlannedSum): void {
    this.planned = planned;
    this.exactSum.add(planned.initial);
  }

  get exact(): Exact {
    return this.exactSum.exact;
  }

  add(term: number): void {
    this.scratch.add(term);
    this.advance(this.scratch.take(), term);
  }

  addProduct(a: number, b: number): void {
    this.hasProducts = true;
    this.scratch.addProduct(a, b);
    this.advance(this.scratch.take(), multipliesExactly(a, b) ? a * b : multiplyExact(a, b));
  }

  /** A zero that keeps a place, and has read nothing. */
  addPadding(): void {
    const reads = this.readCounts.at(-1)!;
    this.advance(0, 0);
    this.readCounts[this.readCounts.length - 1] = reads;
  }

  private advance(term: number, exactTerm: Exact): void {
    const addition = { count: this.partials.length, sum: this.total, term };
    this.scratch.add(addition.sum);
    this.scratch.add(term);
    const next = this.scratch.take();
    this.exactSum.add(exactTerm);
    this.terms.push(term);
    this.readCounts.push(this.countReads());
    this.partials.push(next);
    this.exactPartials.push(this.exactSum.nearly);
    if (!Number.isFinite(next)) this.firstNotFinite ??= addition;
    if (next !== addition.sum) [this.absorbedAtEnd, this.firstAbsorbedAtEnd] = [0, undefined];
    else if (term !== 0 && Number.isFinite(next)) {
      this.absorbed++;
      this.absorbedAtEnd++;
      this.firstAbsorbedAtEnd ??= addition;
    }
  }
}

export class Recording {
  /** The indices read from each tensor, in the order of first reading. */
  readonly reads = new Map<Tensor, Set<number>>();
  readonly steps: (RoundingRecord | SumRecord)[] = [];
  /** Every read, in order, so that each term of a sum can be told what it is made of. */
  readonly history: Place[] = [];

  read(tensor: Tensor, index: number): void {
    if (this.history.push({ tensor, index }) > MOST_TRACED_READS) throw new TooLongToTrace();
    const indices = this.reads.get(tensor);
    if (indices) indices.add(index);
    else this.reads.set(tensor, new Set([index]));
  }
}
