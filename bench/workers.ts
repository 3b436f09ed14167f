// The built workers, driven as the page drives them but with nothing else running.
import { readdirSync } from 'node:fs';
import type { Page } from 'playwright-core';
import type { Inspection, PlainTensor, Program, RunRequest } from '../src/engine/api';
import type { EngineJob } from '../src/workers/engine.worker';
import type { TimedReport } from '../src/workers/jobs/run';
import type { Playground } from './playground';
import { projectPath } from './processes';

type Remote = Record<string, (...args: unknown[]) => Promise<unknown>>;

declare const Comlink: { wrap(worker: Worker): Remote };
declare const remotes: Record<string, Remote>;

/** The release whose spellings mlir-opt 22 reads too. */
const RELEASE = 'llvm-22';

export class Workers {
  private revision = 0;

  constructor(private readonly page: Page) {}

  /** The time runs from sending the question to having the answer on the UI thread. */
  private async call<Answer>(job: EngineJob, method: string, args: unknown[]): Promise<[time: number, answer: Answer]> {
    const file = readdirSync(projectPath('dist/app/assets')).find((name) => name.startsWith('engine.worker-'));
    const [time, json] = await this.page.evaluate(
      async (call) => {
        const remote = (remotes[call.job] ??= Comlink.wrap(
          new Worker(`assets/${call.file}`, { type: 'module', name: call.job }),
        ));
        const start = performance.now();
        const answer = await remote[call.method]!(...call.args);
        // Playwright takes seconds to carry a large object out of the page, but not a string.
        return [performance.now() - start, call.method === 'query' ? answer : JSON.stringify(answer)] as const;
      },
      { file: file!, job, method, args },
    );
    return [time, (typeof json === 'string' ? JSON.parse(json) : json) as Answer];
  }

  async inspect(source: string, expectedErrors = 0): Promise<number> {
    const program: Program = { source, release: RELEASE, target: { kind: 'none' } };
    const [time, { problems }] = await this.call<Inspection>('check', 'inspect', [program]);
    if (problems.length !== expectedErrors) throw new Error(`${problems.length} errors: ${problems[0]?.message}`);
    return time;
  }

  private load(request: RunRequest): Promise<[time: number, answer: { result: TimedReport }]> {
    return this.call('run', 'load', [++this.revision, request, [], []]);
  }

  async run(source: string): Promise<number> {
    const request: RunRequest = {
      source,
      release: RELEASE,
      scaleReading: 'value',
      sums: 'index-order',
      functionId: null,
      seed: 0,
    };
    // The worker reuses the values of the run before, so that one must be of another program.
    await this.load({ ...request, source: 'func.func @nothing() { return }' });
    const [time, { result }] = await this.load(request);
    const { report } = result;
    if (report.status !== 'returned') throw new Error(`the run ended as ${report.status}: ${report.failure?.message}`);
    return time;
  }

  /** The codes of a value of the last run, and the time to fetch them. */
  async fetch(valueId: string): Promise<{ time: number; bytes: Uint8Array }> {
    const [time, { result }] = await this.call<{ result: PlainTensor }>('run', 'query', [
      this.revision,
      'wholeValue',
      { valueId },
    ]);
    return { time, bytes: result.bytes };
  }
}

export function withWorkers<Result>(
  playground: Playground,
  drive: (workers: Workers) => Promise<Result>,
): Promise<Result> {
  return playground.withPage(async (page) => {
    await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto('blank');
    await page.addScriptTag({ path: projectPath('node_modules/comlink/dist/umd/comlink.js') });
    await page.evaluate('globalThis.remotes = {}');
    return drive(new Workers(page));
  });
}
