// Gives mutated inputs to everything that we parse. See docs/limits.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Option, program } from 'commander';
import { wholeNumberUpTo } from '../../src/cli/options';
import { KIND_NAMES, trialOf } from './trials';
import type { KindName } from './trials';
import type { Job } from './worker';

/** Long enough for an endless loop to reach its limit in code that is not bundled. */
const PATIENCE_SECONDS = 60;
const HEAP_MB = 1024;
const FOLDER = join(tmpdir(), 'narrowcast-fuzz');

/** A thread does not inherit the loader of TypeScript. */
const START = `import('tsx/esm/api').then(({ register }) => (register(), import(${JSON.stringify(import.meta.resolve('./worker.ts'))})))`;

/** Processor time, so that a busy machine is not taken for a hang. */
const busySeconds = (): number => process.cpuUsage().user / 1e6;

const causes = new Set<string>();

/** Each cause is shown once, with the first input that has it. */
function report({ kind, seed }: Job, index: number, cause: string): void {
  process.exitCode = 1;
  const key = cause.replace(/\d+/g, '');
  if (cause.includes('\n') && causes.has(key)) return;
  causes.add(key);
  const file = join(FOLDER, `${kind}-${seed}-${index}`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(file, trialOf(kind, seed, index).input);
  console.log(`${file}: ${cause}`);
}

/** Works through the job until it is done or an input stops the thread. Gives the number of faults. */
function watch(job: Job): Promise<number> {
  const worker = new Worker(START, {
    eval: true,
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  let [faults, watched, since] = [0, -1, 0];
  let watchdog: NodeJS.Timeout | undefined;
  let fatal: string | undefined;
  function look(): void {
    if (job.progress[0] !== watched) [watched, since] = [job.progress[0]!, busySeconds()];
    if (busySeconds() - since < PATIENCE_SECONDS) return;
    fatal = `no answer within ${PATIENCE_SECONDS} seconds`;
    void worker.terminate();
  }
  return new Promise((resolve, reject) => {
    worker.on('message', (message: 'ready' | { index: number; cause: string }) => {
      if (message === 'ready') return void (watchdog = setInterval(look, 1000));
      faults++;
      report(job, message.index, message.cause);
    });
    worker.on('error', (error) => (watchdog ? (fatal = error.message) : reject(error)));
    worker.on('exit', () => {
      clearInterval(watchdog);
      if (job.progress[0]! < job.count) fatal ??= 'a promise never settled';
      if (fatal !== undefined) report(job, job.progress[0]!++, fatal);
      resolve(faults + Number(fatal !== undefined));
    });
  });
}

async function fuzz({ count, seed, kind: kinds }: { count: number; seed: number; kind: KindName[] }): Promise<void> {
  for (const kind of kinds) {
    const job = { kind, seed, count, progress: new Int32Array(new SharedArrayBuffer(8)) };
    let faults = 0;
    while (job.progress[0]! < count) faults += await watch(job);
    console.log(`${kind}, seed ${seed}: ${count} inputs, ${job.progress[1]} accepted, ${faults} faults`);
  }
}

await program
  .name('fuzz')
  .description('Give mutated inputs to everything that Narrowcast parses, and list those that crash or hang it')
  .option('--count <n>', 'how many inputs of each kind', wholeNumberUpTo(10 ** 8), 10_000)
  .option('--seed <n>', 'which inputs', wholeNumberUpTo(2 ** 32 - 1), 1)
  .addOption(new Option('--kind <kinds...>', 'which kinds').choices(KIND_NAMES).default(KIND_NAMES, 'all'))
  .action(fuzz)
  .parseAsync();
