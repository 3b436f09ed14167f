// The clients, against workers whose answers come when the test says so.
import { expose } from 'comlink';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Scheduler } from './jobs/scheduler';
import { LongWorkClient } from './long-work-client';
import { Cancelled, RestartableWorker, retryRule } from './restartable';

const spawned = [];
afterEach(() => spawned.splice(0).forEach((worker) => worker.terminate()));

/** `apiFor` gets the way to post a message of its own. */
const spawner = (apiFor) => () => {
  const { port1, port2 } = new MessageChannel();
  expose(
    apiFor((message) => port2.postMessage(message)),
    port2,
  );
  spawned.push(Object.assign(port1, { terminate: vi.fn(() => port1.close()) }));
  return port1;
};

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

const never = () => new Promise(() => {});

describe('a restartable worker', () => {
  const create = () => new RestartableWorker(spawner(() => ({ echo: (x) => x, hang: never })));

  it('fails the calls under way when it is cancelled, and answers the next from a new worker', async () => {
    const worker = create();
    const hanging = worker.call((remote) => remote.hang());
    worker.cancel();
    await expect(hanging).rejects.toThrow(Cancelled);
    expect([await worker.call((remote) => remote.echo(2)), spawned.length]).toEqual([2, 2]);
  });

  it('is not restarted if its calls end in time', async () => {
    const worker = create();
    const answer = worker.call((remote) => remote.echo(1));
    await worker.clear(60_000);
    expect([await answer, spawned[0].terminate.mock.calls]).toEqual([1, []]);
  });

  it('does not let a late timeout, or a late death, end its successor', async () => {
    const worker = create();
    worker.call((remote) => remote.hang()).catch(() => {});
    const clearing = worker.clear(1);
    worker.cancel();
    const answer = worker.call((remote) => remote.echo(3));
    spawned[0].dispatchEvent(new Event('error'));
    await clearing;
    expect(await answer).toBe(3);
  });

  it('is asked again after one death, but not after two', async () => {
    const [worker, shouldRetry] = [create(), retryRule()];
    const die = () => {
      const call = worker.call((remote) => remote.hang()).catch(shouldRetry);
      spawned.at(-1).dispatchEvent(new Event('error'));
      return call;
    };
    expect([await die(), await die()]).toEqual([true, false]);
  });
});

describe('long work', () => {
  it('starts only the last of several quick questions', async () => {
    const started = [];
    const start = (_ticket, _name, question) => (started.push(question), { result: undefined });
    const client = new LongWorkClient(
      'diff',
      spawner(() => ({ start, cancel() {} })),
    );
    const endings = await Promise.allSettled([1, 2, 3].map((question) => client.ask(question, () => {})));
    expect([endings.map(({ status }) => status), started]).toEqual([['rejected', 'rejected', 'fulfilled'], [3]]);
  });

  it('never hears what an earlier question still sends', async () => {
    const [began, cancelled] = [gate(), gate()];
    const apiFor = (post) => ({
      async start(ticket, _name, question) {
        began.open();
        if (question === 'old') await cancelled.opened;
        post({ ticket, event: question });
        return { result: undefined };
      },
      cancel: cancelled.open,
    });
    const [client, heard] = [new LongWorkClient('diff', spawner(apiFor)), []];
    const old = client.ask('old', ({ event }) => heard.push(event)).catch((error) => error);
    await began.opened;
    await client.ask('new', ({ event }) => heard.push(event));
    expect([await old, heard]).toEqual([expect.any(Cancelled), ['new']]);
  });
});

describe('the scheduler', () => {
  function* until(isDone, onEnd = () => {}) {
    try {
      while (!isDone()) yield;
      return 'done';
    } finally {
      onEnd();
    }
  }

  it('cancels a job between steps, lets it clean up, and runs the next', async () => {
    const [scheduler, onEnd] = [new Scheduler(() => {}), vi.fn()];
    const endless = scheduler.run('a', () => until(() => false, onEnd));
    scheduler.cancelAll();
    const next = scheduler.run('b', () => until(() => true));
    expect([await endless, await next, onEnd.mock.calls.length]).toEqual(['cancelled', { result: 'done' }, 1]);
  });

  it('holds other jobs back while an urgent one runs', async () => {
    const [scheduler, order] = [new Scheduler(() => {}), []];
    let isOpen = false;
    const jobs = [
      scheduler.run('query', () =>
        until(
          () => isOpen,
          () => order.push('query'),
        ),
      ),
      scheduler.run(
        'run',
        () =>
          until(
            () => isOpen,
            () => order.push('run'),
          ),
        true,
      ),
    ];
    isOpen = true;
    await Promise.all(jobs);
    expect(order).toEqual(['run', 'query']);
  });
});
