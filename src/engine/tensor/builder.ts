import type { Format } from '../formats';
import { allocateCodes, bytesPerCode } from '../ir';
import type { Codes } from '../ir';
import { checkedCount } from './tensor';
import type { Layout, Tensor, UndefinedElements } from './tensor';

const MOST_REASONS = 255;

/** Allocates one tensor at a time and keeps track of which of its elements are undefined. */
export class TensorBuilder {
  /** The element being computed. */
  index = 0;
  private count = 0;
  private reasons: string[] = [];
  private marks: Uint8Array | undefined;

  constructor(private readonly reserveBytes: (bytes: number) => void) {}

  readonly markUndefined = (reason: string): void => {
    this.marks ??= new Uint8Array(this.count);
    if (this.marks[this.index] !== 0) return;
    if (!this.reasons.includes(reason) && this.reasons.length < MOST_REASONS) this.reasons.push(reason);
    this.marks[this.index] = this.reasons.indexOf(reason) + 1 || MOST_REASONS;
  };

  /** `prepare` is handed the new storage and returns what fills one element of it. */
  build(layout: Layout, format: Format, prepare: (codes: Codes) => (index: number) => void): Tensor {
    return this.buildAtOnce(layout, format, (codes) => {
      const fill = prepare(codes);
      for (let index = 0, count = codes.length; index < count; index++) {
        this.index = index;
        fill(index);
      }
    });
  }

  /** `fill` is handed the new storage and fills all of it. */
  buildAtOnce({ element, shape }: Layout, format: Format, fill: (codes: Codes) => void): Tensor {
    const count = checkedCount(shape);
    this.reserveBytes(count * bytesPerCode(format));
    const codes = allocateCodes(format, count);
    [this.count, this.reasons, this.marks] = [count, [], undefined];
    fill(codes);
    return { element, shape, format, codes, undefinedElements: this.takeUndefined() };
  }

  private takeUndefined(): UndefinedElements | undefined {
    const { reasons, marks } = this;
    [this.reasons, this.marks] = [[], undefined];
    return marks && { reasons, marks };
  }
}
