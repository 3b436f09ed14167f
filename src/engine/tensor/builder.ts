import type { Format } from '../formats';
import { allocateCodes, bytesPerCode } from '../ir';
import type { Codes } from '../ir';
import { MOST_REASONS } from './marks';
import { checkedCount } from './tensor';
import type { Layout, Tensor, UndefinedElements } from './tensor';

const ELEMENTS_A_REPORT = 1024;

/** Hears how much of an op is done, from 0 to 1. It starts again for each result, and may throw to cancel the op. */
export type Progress = (fraction: number) => void;

/** What a kernel made of a result. */
export interface Draft {
  readonly tensor: Tensor;
  /** 1 for each element that it left to the per-element path. */
  readonly missing: Uint8Array | undefined;
}

/** Allocates one tensor at a time and keeps track of which of its elements are undefined. */
export class TensorBuilder {
  /** The element being computed. */
  index = 0;
  private count = 0;
  private reasons: string[] = [];
  private marks: Uint8Array | undefined;

  private draft: Draft | undefined;

  constructor(
    private readonly reserveBytes: (bytes: number) => void,
    private readonly progress: Progress = () => {},
  ) {}

  get isMarked(): boolean {
    return Boolean(this.marks?.[this.index]);
  }

  /** The scales of the draft that is being completed. */
  get draftScales(): Uint8Array | undefined {
    return this.draft?.tensor.scales;
  }

  /** Runs the per-element path of a result so that it fills only what a draft lacks. */
  complete(draft: Draft, each: () => Tensor): Tensor {
    if (!draft.missing) return draft.tensor;
    this.draft = draft;
    try {
      return each();
    } finally {
      this.draft = undefined;
    }
  }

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
      const missing = this.draft?.missing;
      if (missing) {
        for (let index = missing.indexOf(1), done = 0; index >= 0; index = missing.indexOf(1, index + 1)) {
          if (++done % ELEMENTS_A_REPORT === 0) this.progress(index / codes.length);
          this.index = index;
          fill(index);
        }
        return;
      }
      for (let index = 0, count = codes.length; index < count; index++) {
        if ((index + 1) % ELEMENTS_A_REPORT === 0) this.progress(index / count);
        this.index = index;
        fill(index);
      }
    });
  }

  /** `fill` is handed the new storage and fills all of it. */
  buildAtOnce({ element, shape }: Layout, format: Format, fill: (codes: Codes) => void): Tensor {
    const count = checkedCount(shape);
    if (!this.draft) this.reserveBytes(count * bytesPerCode(format));
    const codes = this.draft?.tensor.codes ?? allocateCodes(format, count);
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
