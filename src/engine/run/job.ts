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
