import { LIMITS } from '../ir';
import type { Codes } from '../ir';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';

/** The run was refused as one that may never end. */
export class EndlessRun extends EvaluationError {}

/** Enough for about fifteen ops on small tensors, so that such a loop is bounded by its iterations alone. */
const FREE_STEPS_AN_ITERATION = 2000;

/** Stands for a tensor's memory without keeping it alive. A tensor and its reshapes share one. */
export interface Allocation {
  readonly bytes: number;
}

/** Smaller tensors are not counted: the limit on the text bounds their sum, and counting them would slow loops. */
export const LEAST_COUNTED_BYTES = 1024;
const UNCOUNTED: Allocation = { bytes: 0 };
const allocations = new WeakMap<Codes, Allocation>();

export function allocationOf({ codes }: Tensor): Allocation {
  if (codes.byteLength < LEAST_COUNTED_BYTES) return UNCOUNTED;
  let allocation = allocations.get(codes);
  if (!allocation) allocations.set(codes, (allocation = { bytes: codes.byteLength }));
  return allocation;
}

/** For the data of a constant, which belongs to the program and has a limit of its own. */
export function exemptFromBudget({ codes }: Tensor): void {
  if (codes.byteLength >= LEAST_COUNTED_BYTES) allocations.set(codes, UNCOUNTED);
}

export interface Spending {
  /** Of the tensors that are alive. */
  readonly bytes: number;
  readonly iterations: number;
  readonly steps: number;
}

const NOTHING_SPENT: Spending = { bytes: 0, iterations: 0, steps: 0 };

export const RUN_BYTES_LIMIT = `the limit of ${LIMITS.runBytes / 2 ** 30} GiB`;

/** What one run may spend. */
export class Budget {
  private readonly holders = new Map<Allocation, number>();
  private bytes: number;
  private iterations: number;
  private steps: number;

  /** `before` is what the earlier ops of the run have spent. */
  constructor(
    before: Spending = NOTHING_SPENT,
    private readonly mostIterations: number = LIMITS.loopIterations,
    private readonly mostSteps: number = LIMITS.loopSteps,
  ) {
    ({ bytes: this.bytes, iterations: this.iterations, steps: this.steps } = before);
  }

  /** For a run of shapes alone, where a loop needs few turns and ops take no time. */
  static forTurns(turns: number): Budget {
    return new Budget(NOTHING_SPENT, turns, Infinity);
  }

  get spent(): Spending {
    return { bytes: this.bytes, iterations: this.iterations, steps: this.steps };
  }

  /** Refuses a tensor before it is allocated. */
  readonly reserveBytes = (bytes: number): void => {
    if (this.bytes + bytes > LIMITS.runBytes)
      throw new EvaluationError(`the tensors that are alive at once are past ${RUN_BYTES_LIMIT}`);
  };

  hold(allocation: Allocation): void {
    if (allocation === UNCOUNTED) return;
    const holders = this.holders.get(allocation) ?? 0;
    this.holders.set(allocation, holders + 1);
    if (holders === 0) this.bytes += allocation.bytes;
  }

  release(allocation: Allocation): void {
    if (allocation === UNCOUNTED) return;
    const holders = this.holders.get(allocation)! - 1;
    if (holders > 0) return void this.holders.set(allocation, holders);
    this.holders.delete(allocation);
    this.bytes -= allocation.bytes;
  }

  countIteration(): void {
    this.steps -= FREE_STEPS_AN_ITERATION;
    this.countIterations(1);
  }

  countIterations(iterations: number): void {
    if ((this.iterations += iterations) > this.mostIterations) {
      throw new EndlessRun(`it did not end within the limit of ${this.mostIterations} loop iterations and calls`);
    }
  }

  countSteps(steps: number): void {
    if ((this.steps += steps) > this.mostSteps) {
      throw new EndlessRun(
        `it did not end within the limit of ${this.mostSteps} steps of work in loops and recursion, ` +
          `which it reached in iteration ${this.iterations}`,
      );
    }
  }
}
