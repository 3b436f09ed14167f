import { blobsOf, dataIn } from './data-by-hash';
import type { LongWorkApi, WorkEvent, WorkMessage, WorkName, WorkQuestion } from './jobs/long-work';
import type { Ending } from './jobs/scheduler';
import { Cancelled, RestartableWorker } from './restartable';
import { spawnEngine } from './spawn-engine';

/** How long a step may hold up the next question, before its worker is terminated. */
const PATIENCE_MS = 400;

/** One question at a time, in a worker of its own, so that the document's run never waits for it. */
export class LongWorkClient<Name extends WorkName> {
  private ticket = 0;
  private hear: ((message: WorkMessage<WorkEvent<Name>>) => void) | undefined;
  private readonly worker: RestartableWorker<LongWorkApi>;

  constructor(
    private readonly name: Name,
    spawn = (): Worker => spawnEngine('longWork'),
  ) {
    this.worker = new RestartableWorker(() => {
      const worker = spawn();
      worker.addEventListener('message', ({ data }: MessageEvent<WorkMessage<WorkEvent<Name>>>) => {
        if (data.ticket === this.ticket) this.hear?.(data);
      });
      return worker;
    });
  }

  async cancel(): Promise<void> {
    this.ticket++;
    if (this.worker.isIdle) return;
    this.worker.call((remote) => remote.cancel()).catch(() => {});
    await this.worker.clear(PATIENCE_MS);
  }

  /** Rejects with `Cancelled` if a later question or `cancel` ends it. */
  async ask(question: WorkQuestion<Name>, hear: NonNullable<typeof this.hear>): Promise<void> {
    const cancelling = this.cancel();
    const { ticket } = this;
    await cancelling;
    if (ticket !== this.ticket) throw new Cancelled();
    this.hear = hear;
    const ending = await this.worker.call<Ending<void>>((remote) =>
      remote.start(ticket, this.name, question, blobsOf(dataIn(question))),
    );
    if (ending === 'cancelled' || ticket !== this.ticket) throw new Cancelled();
  }
}
