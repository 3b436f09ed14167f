import { LIMITS } from '../ir';
import type { Value } from '../ir';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';

/** The run was refused as one that may never end. */
export class EndlessRun extends EvaluationError {}

/** Enough for about fifteen ops on small tensors, so that such a loop is bounded by its iterations alone. */
const FREE_STEPS_AN_ITERATION = 2000;

/** What one run may spend. A value that a loop computes again counts once. */
export class Budget {
  private bytesByValue = new Map<Value, number>();
  private heldBytes = 0;
  private iterations = 0;
  private steps = 0;

  constructor(
    private readonly mostIterations: number = LIMITS.loopIterations,
    private readonly mostSteps: number = LIMITS.loopSteps,
  ) {}

  /** Refuses a tensor before it is allocated. */
  readonly reserveBytes = (bytes: number): void => {
    if (this.heldBytes + bytes > LIMITS.runBytes) {
      throw new EvaluationError(`the tensors of this run are past the limit of ${LIMITS.runBytes / 2 ** 30} GiB`);
    }
  };

  hold(value: Value, { codes }: Tensor): void {
    this.heldBytes += codes.byteLength - (this.bytesByValue.get(value) ?? 0);
    this.bytesByValue.set(value, codes.byteLength);
  }

  /** For a recursive call, whose values are held beside those of the same names in its callers, until it returns. */
  holdingAgain<Result>(call: () => Result): Result {
    const { bytesByValue, heldBytes } = this;
    this.bytesByValue = new Map();
    try {
      return call();
    } finally {
      [this.bytesByValue, this.heldBytes] = [bytesByValue, heldBytes];
    }
  }

  countIteration(): void {
    this.steps -= FREE_STEPS_AN_ITERATION;
    if (++this.iterations > this.mostIterations) {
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
