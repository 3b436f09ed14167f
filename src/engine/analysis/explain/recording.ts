// What an op did while it computed one element.
import type { Exact, Format, RoundingPolicy } from '../../formats';
import type { Tensor } from '../../tensor';
import type { SumRecord } from './sum-record';

export const MOST_TRACED_READS = 2 ** 20;

export class TooLongToTrace extends Error {}

export type Operator = 'add' | 'subtract' | 'multiply' | 'divide';

/** One operation, or with no operator one number, rounded to a format. */
export interface RoundingRecord {
  readonly kind: 'rounding';
  readonly operation: { readonly operator: Operator; readonly a: number; readonly b: number } | { readonly x: Exact };
  readonly format: Format;
  readonly policy: RoundingPolicy;
}

/** Two such numbers have at most 48 bits between them, so f64 holds their product. */
export const multipliesExactly = (a: number, b: number): boolean => Math.fround(a) === a && Math.fround(b) === b;

export class Recording {
  /** The indices read from each tensor, in the order of first reading. */
  readonly reads = new Map<Tensor, Set<number>>();
  readonly steps: (RoundingRecord | SumRecord)[] = [];
  private readCount = 0;

  read(tensor: Tensor, index: number): void {
    if (++this.readCount > MOST_TRACED_READS) throw new TooLongToTrace();
    const indices = this.reads.get(tensor);
    if (indices) indices.add(index);
    else this.reads.set(tensor, new Set([index]));
  }
}
