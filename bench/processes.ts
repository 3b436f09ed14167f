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
export const peakMemory = (source: string, expectedStatus = 0): number =>
  peakMemoryOf([CLI, 'run', '--split-input-file', scratchFile('memory.mlir', source)], expectedStatus);

export function peakMemoryOf(words: readonly string[], expectedStatus = 0): number {
  const command = [process.execPath, '--import', `data:text/javascript,${PRINT_PEAK}`, ...words];
  // A process inherits the peak of the one that forks it, so a small shell does that.
  const { stdout } = runProcess('sh', ['-c', '"$@"; exit $?', 'sh', ...command], expectedStatus);
  return Number(stdout.trimEnd().split('\n').at(-1));
}

export const MLIR_OPT = findOnPath(['mlir-opt-22', 'mlir-opt']);

/** The runner, with the libraries that print and copy its tensors. */
function findRunner(): { program: string; libraries: string[] } | undefined {
  const program = findOnPath(['mlir-runner-22', 'mlir-runner']);
  const folder = program && join(realpathSync(program), '../../lib');
  if (!program || !folder || !existsSync(folder)) return undefined;
  const names = ['libmlir_runner_utils.', 'libmlir_c_runner_utils.'].map((start) =>
    readdirSync(folder).find((name) => name.startsWith(start)),
  );
  return names.includes(undefined) ? undefined : { program, libraries: names.map((name) => join(folder, name!)) };
}

const MLIR_RUNNER = findRunner();

export const TO_LINALG = 'func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor)';
const TO_LLVM =
  'one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-scf-to-cf,expand-strided-metadata,lower-affine,convert-to-llvm,reconcile-unrealized-casts';

/** Lowers a file and runs its `main`, which prints one tensor. */
export function runInMlir(file: string, flags: readonly string[] = []): { time: number; values: number[] } | undefined {
  if (!MLIR_OPT || !MLIR_RUNNER) return undefined;
  const lowered = scratchPath('lowered.mlir');
  const lowering = runProcess(MLIR_OPT, [
    file,
    `--pass-pipeline=builtin.module(${TO_LINALG},${TO_LLVM})`,
    '-o',
    lowered,
  ]);
  const { time, stdout } = runProcess(MLIR_RUNNER.program, [
    lowered,
    ...flags,
    '--entry-point-result=void',
    `--shared-libs=${MLIR_RUNNER.libraries.join()}`,
  ]);
  const printed = stdout.slice(stdout.indexOf('data =')).match(/-?\d[\d.e+-]*/g) ?? [];
  return { time: lowering.time + time, values: printed.map(Number) };
}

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
