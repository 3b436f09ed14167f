// The built command line and the peers, each timed as a whole process.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findOnPath } from '../scripts/browser';
import { onnxVersion } from './models/onnx';

export const projectPath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const CLI = projectPath('dist/cli/narrowcast.js');

const scratch = mkdtempSync(join(tmpdir(), 'narrowcast-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const scratchPath = (name: string): string => join(scratch, name);

export function scratchFile(name: string, content: string | Uint8Array): string {
  writeFileSync(scratchPath(name), content);
  return scratchPath(name);
}

export interface Finished {
  readonly time: number;
  readonly stdout: string;
}

export function runProcess(program: string, words: readonly string[], expectedStatus = 0): Finished {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, words, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== expectedStatus) throw new Error(`${program} ended with status ${status}: ${stderr.slice(0, 500)}`);
  return { time: performance.now() - start, stdout };
}

const PRINT_PEAK = `process.on('exit', () => console.log(process.resourceUsage().maxRSS * 1024))`;

/** The most memory that `narrowcast run` ever holds for a text, in bytes. */
export function peakMemory(source: string, expectedStatus = 0): number {
  const words = [CLI, 'run', '--split-input-file', scratchFile('memory.mlir', source)];
  const command = [process.execPath, '--import', `data:text/javascript,${PRINT_PEAK}`, ...words];
  // A process inherits the peak of the one that forks it, so a small shell does that.
  const { stdout } = runProcess('sh', ['-c', '"$@"; exit $?', 'sh', ...command], expectedStatus);
  return Number(stdout.trimEnd().split('\n').at(-1));
}

export const MLIR_OPT = findOnPath(['mlir-opt-22', 'mlir-opt']);

/** The runner, with the library that prints its results. */
function findRunner(): { program: string; library: string } | undefined {
  const program = findOnPath(['mlir-runner-22', 'mlir-runner']);
  const folder = program && join(realpathSync(program), '../../lib');
  if (!program || !folder || !existsSync(folder)) return undefined;
  const library = readdirSync(folder).find((name) => name.startsWith('libmlir_runner_utils.'));
  return library === undefined ? undefined : { program, library: join(folder, library) };
}

export const MLIR_RUNNER = findRunner();

export const PYTHON = [process.env.NARROWCAST_PYTHON, findOnPath(['python3']), findOnPath(['python'])].find(
  (python) => python && spawnSync(python, ['-c', 'import numpy, ml_dtypes']).status === 0,
);

export function describePeers(): string[] {
  const versions = `import numpy, ml_dtypes; print('numpy', numpy.__version__, 'with ml_dtypes', ml_dtypes.__version__)`;
  const llvm = MLIR_OPT && /version (\S+)/.exec(runProcess(MLIR_OPT, ['--version']).stdout)?.[1];
  return [
    llvm ? `mlir-opt ${llvm}` : 'no mlir-opt on PATH',
    ...(MLIR_RUNNER ? [] : ['no mlir-runner with its libmlir_runner_utils on PATH']),
    PYTHON
      ? runProcess(PYTHON, ['-c', versions]).stdout.trim()
      : 'no python with numpy and ml_dtypes on PATH or in NARROWCAST_PYTHON',
    onnxVersion() ? `onnxruntime-web ${onnxVersion()}` : 'no onnxruntime-web in NARROWCAST_PEERS',
  ];
}
