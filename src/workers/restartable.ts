import { wrap } from 'comlink';
import type { Remote } from 'comlink';

/** The worker was restarted on purpose before it answered. */
export class Cancelled extends Error {}

/** The worker stopped by itself. */
class Died extends Error {}

/** For one question: whether to ask it again after an error. One that kills its worker twice would do so for ever. */
export function retryRule(): (error: unknown) => boolean {
  let deaths = 0;
  return (error) => error instanceof Cancelled || (error instanceof Died && ++deaths < 2);
}

let reportDeath: ((death: Error) => void) | undefined;

/** Hears of every worker, even an idle one, and before its calls fail. */
export function onWorkerDeath(listener: (death: Error) => void): void {
  reportDeath = listener;
}

interface Instance<Api> {
  readonly worker: Worker;
  readonly remote: Remote<Api>;
  /** The calls under way, each with its way to fail: comlink never settles those of a worker that is gone. */
  readonly calls: Map<Promise<unknown>, (reason: Error) => void>;
}

/** A worker that starts when first needed, and again after it is cancelled or dies. */
export class RestartableWorker<Api> {
  private instance: Instance<Api> | undefined;

  constructor(
    private readonly spawn: () => Worker,
    private readonly onEnd?: () => void,
  ) {}

  private start(): Instance<Api> {
    const worker = this.spawn();
    worker.addEventListener('error', (event) => {
      if (this.instance?.worker !== worker) return;
      const death = new Died(`the worker stopped: ${event.message || 'it could not be loaded'}`);
      reportDeath?.(death);
      this.stop(death);
    });
    return { worker, remote: wrap<Api>(worker), calls: new Map() };
  }

  private stop(reason: Error): void {
    const { instance } = this;
    this.instance = undefined;
    instance?.worker.terminate();
    this.onEnd?.();
    instance?.calls.forEach((fail) => fail(reason));
  }

  call<Result>(ask: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { remote, calls } = (this.instance ??= this.start());
    return new Promise((resolve, reject) => {
      const answer = ask(remote);
      calls.set(answer, reject);
      void answer.then(resolve, reject).finally(() => calls.delete(answer));
    });
  }

  get isIdle(): boolean {
    return !this.instance?.calls.size;
  }

  cancel(): void {
    this.stop(new Cancelled());
  }

  /** Gives the calls under way a moment to finish, since a restart costs more than most of them; then cancels them. */
  async clear(patienceMs: number): Promise<void> {
    const { instance } = this;
    if (!instance || instance.calls.size === 0) return;
    const isIdle = await Promise.race([
      Promise.allSettled(instance.calls.keys()).then(() => true),
      new Promise<boolean>((resolve) => setTimeout(resolve, patienceMs, false)),
    ]);
    if (!isIdle && this.instance === instance) this.cancel();
  }
}
