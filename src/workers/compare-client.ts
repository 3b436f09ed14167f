import type { Comparison } from '../engine/api';
import type { CompareApi, CompareMethod, CompareSource } from './compare.worker';
import { RestartableWorker } from './restartable';

/** How long a question about other data may go on before the worker is restarted. */
const PATIENCE_MS = 300;

/** A worker that is handed the data once, and again if it is restarted. */
class CompareClient {
  private held: { readonly input: CompareSource; readonly loaded: Promise<void> } | undefined;
  private readonly worker = new RestartableWorker<CompareApi>(
    () => new Worker(new URL('./compare.worker.ts', import.meta.url), { type: 'module' }),
    () => (this.held = undefined),
  );

  /** An input is known by its identity, so pass the same object to ask about the same data. */
  async ask<Method extends CompareMethod>(
    input: CompareSource,
    method: Method,
    ...args: Parameters<Comparison[Method]>
  ): Promise<ReturnType<Comparison[Method]>> {
    if (this.held?.input !== input) this.held = { input, loaded: this.worker.call((remote) => remote.load(input)) };
    const [, answer] = await Promise.all([this.held.loaded, this.worker.call((remote) => remote.ask(method, args))]);
    return answer as ReturnType<Comparison[Method]>;
  }

  /** Drops the questions under way, if they are slow: nobody waits for their answers any more. */
  abandon(): Promise<void> {
    return this.worker.clear(PATIENCE_MS);
  }
}

/** Given the cores, the table is shared between the two; the second also opens rows and diagnoses. */
export const tableClient = new CompareClient();
export const detailClient = new CompareClient();
