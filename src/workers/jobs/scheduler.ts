// Does a worker's jobs in slices, so that it hears its messages between steps and need not be terminated to stop one.
import type { Job, OnProgress, Progress } from '../../engine/api';

const SLICE_MS = 12;
const PROGRESS_EVERY_MS = 150;

/** What a job gives, unless it was cancelled. Errors lose their class between threads, so this is plain data. */
export type Ending<Result> = { readonly result: Result } | 'cancelled';

export interface ProgressMessage {
  readonly name: string;
  /** Undefined once the job has ended. */
  readonly progress: Progress | undefined;
}

/** Unlike a timer, a message is never delayed on purpose. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export class Scheduler {
  private generation = 0;
  private readonly urgent = new Set<Promise<unknown>>();

  constructor(private readonly report: (message: ProgressMessage) => void) {}

  /** Ends each job under way at its next pause. */
  cancelAll(): void {
    this.generation++;
  }

  /** Other jobs get one slice, which is all that most need, and then wait for the urgent ones. */
  run<Result>(name: string, start: (onProgress: OnProgress) => Job<Result>, isUrgent = false): Promise<Ending<Result>> {
    const ending = this.drive(name, start, isUrgent);
    if (isUrgent) {
      const settled: Promise<unknown> = Promise.allSettled([ending]).then(() => this.urgent.delete(settled));
      this.urgent.add(settled);
    }
    return ending;
  }

  private async drive<Result>(
    name: string,
    start: (onProgress: OnProgress) => Job<Result>,
    isUrgent: boolean,
  ): Promise<Ending<Result>> {
    const { generation } = this;
    const began = performance.now();
    let reported = began;
    const onProgress: OnProgress = (share) => {
      const now = performance.now();
      if (now - reported < PROGRESS_EVERY_MS) return;
      reported = now;
      this.report({ name, progress: { share, milliseconds: now - began } });
    };
    const job = start(onProgress);
    try {
      for (let sliceEnd = began + SLICE_MS; ;) {
        const step = job.next();
        if (step.done) return { result: step.value };
        if (step.value !== undefined) onProgress(step.value);
        if (performance.now() < sliceEnd) continue;
        await nextTask();
        while (!isUrgent && this.urgent.size > 0 && generation === this.generation) await Promise.all(this.urgent);
        if (generation !== this.generation) return 'cancelled';
        sliceEnd = performance.now() + SLICE_MS;
      }
    } finally {
      // Lets an unfinished job give back what it holds.
      job.return(undefined as Result);
      if (reported !== began) this.report({ name, progress: undefined });
    }
  }
}
