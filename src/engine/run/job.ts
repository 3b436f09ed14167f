/**
 * Long work that pauses between its steps, each time with the share that is done, if it knows. A worker can then take
 * its messages, and drop work that nobody waits for.
 */
export type Job<Result> = Generator<number | undefined, Result, void>;

/** Does a job without pausing. */
export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

export type ResultOf<Answer> = Answer extends Job<infer Result> ? Result : Answer;

const isJob = (value: unknown): value is Job<unknown> => Object.prototype.toString.call(value) === '[object Generator]';

/** For work that gives either its result or a job. */
export function* asJob<Result>(work: () => Result | Job<Result>): Job<Result> {
  const answer = work();
  return isJob(answer) ? ((yield* answer) as Result) : answer;
}

/** A job as a part of a larger one, in which it starts at `share` and takes up `width`. */
export function* atShare<Result>(share: number, job: Job<Result>, width = 0): Job<Result> {
  try {
    for (;;) {
      const step = job.next();
      if (step.done) return step.value;
      yield share + width * (step.value ?? 0);
    }
  } finally {
    job.return(undefined as Result);
  }
}
