// Work that can take minutes, and gives its findings one by one. Each kind's code is fetched when it is first needed.
import type { DataByHash, Job, Progress } from '../../engine/api';
import { readData } from './read-data';
import { Scheduler } from './scheduler';
import type { Ending } from './scheduler';

const LOADERS = {
  gemm: async () => (await import('../../engine/api/gemm')).diagnoseStoredGemm,
  plans: async () => (await import('../../engine/api/plans')).answerPlanQuestion,
  layout: async () => (await import('./graph-layout')).layOutGraph,
  diff: async () => (await import('../../engine/api/diff')).diffPairs,
};

export type WorkName = keyof typeof LOADERS;
type Work<Name extends WorkName> = Awaited<ReturnType<(typeof LOADERS)[Name]>>;
export type WorkQuestion<Name extends WorkName> = Parameters<Work<Name>>[0];
export type WorkEvent<Name extends WorkName> = Parameters<Parameters<Work<Name>>[2]>[0];

/** The ticket tells it from what an earlier question still sends. */
export type WorkMessage<Event> = { readonly ticket: number } & (
  { readonly event: Event } | { readonly progress?: Progress }
);

let current: { readonly ticket: number; readonly scheduler: Scheduler } | undefined;

export const longWorkApi = {
  async start(
    ticket: number,
    name: WorkName,
    question: unknown,
    blobs: ReadonlyMap<string, Blob>,
  ): Promise<Ending<void>> {
    const post = (message: WorkMessage<unknown>): void => self.postMessage(message);
    const scheduler = new Scheduler(({ progress }) => post({ ticket, progress }));
    current = { ticket, scheduler };
    const work = (await LOADERS[name]()) as (
      question: unknown,
      data: DataByHash,
      emit: (event: unknown) => void,
    ) => Job<void>;
    if (current?.ticket !== ticket) return 'cancelled';
    return scheduler.run(name, () => work(question, readData(blobs), (event) => post({ ticket, event })));
  },

  cancel(): void {
    current?.scheduler.cancelAll();
    current = undefined;
  },
};

export type LongWorkApi = typeof longWorkApi;
