import { describeProgress } from '../engine/api';
import type { Job, OnProgress } from '../engine/api';

const FIRST_AFTER_MS = 1000;
const EVERY_MS = 200;
const CLEAR_LINE = '\r\u001b[K';

export interface ProgressLine {
  /** Undefined unless standard error is a terminal, since a log would only be cluttered. */
  readonly show: OnProgress | undefined;
  /** Takes the line away, before anything else is printed, and starts the clock again. */
  readonly clear: () => void;
}

/** One line on a terminal that follows long work. */
export function progressLine(label: string): ProgressLine {
  let [start, next, isShown] = [performance.now(), FIRST_AFTER_MS, false];
  const show: OnProgress = (share) => {
    const milliseconds = performance.now() - start;
    if (milliseconds < next) return;
    [next, isShown] = [milliseconds + EVERY_MS, true];
    process.stderr.write(`${CLEAR_LINE}${label}: ${describeProgress({ share, milliseconds })}`);
  };
  return {
    show: process.stderr.isTTY ? show : undefined,
    clear() {
      if (isShown) process.stderr.write(CLEAR_LINE);
      [start, next, isShown] = [performance.now(), FIRST_AFTER_MS, false];
    },
  };
}

/** Does a job to its end. Whatever prints on the way must first clear the line. */
export function follow<Result>(job: Job<Result>, line: ProgressLine): Result {
  try {
    for (;;) {
      const step = job.next();
      if (step.done) return step.value;
      line.show?.(step.value);
    }
  } finally {
    line.clear();
  }
}
