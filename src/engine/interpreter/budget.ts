import { LIMITS } from '../ir';
import type { Value } from '../ir';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';

/** What one run may spend. A value that a loop computes again counts once. */
export class Budget {
  private readonly bytesByValue = new Map<Value, number>();
  private heldBytes = 0;
  private iterations = 0;

  constructor(private readonly mostIterations: number = LIMITS.loopIterations) {}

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

  readonly countIteration = (): void => {
    if (++this.iterations > this.mostIterations) {
      throw new EvaluationError(`it did not end within the limit of ${this.mostIterations} loop iterations and calls`);
    }
  };
}
