// LLVM's integration tests, with `narrowcast run --printed` in place of mlir-opt and mlir-runner.
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runLines } from './lit';

const DIALECTS = ['Arith', 'Math', 'Linalg', 'Vector'];
const NARROWCAST = fileURLToPath(new URL('../../dist/cli/narrowcast.js', import.meta.url));
const SPAWN = { encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 600_000 } as const;

const usesMemref = (text: string): boolean => /\bmemref[<.]/.test(text.replace(/\/\/.*/g, ''));

/** The entry point and FileCheck's options. Runs that differ only in their passes are one here. */
function checksOf(text: string): string[][] {
  const checks = runLines(text).flatMap((line) => {
    const options = /FileCheck(.*)/.exec(line)?.[1]?.match(/--?[\w-]+(?:=\S+)?/g) ?? [];
    return line.includes('FileCheck') ? [/ -e[ =](\w+)/.exec(line)?.[1] ?? 'main', ...options].join(' ') : [];
  });
  return [...new Set(checks)].map((check) => check.split(' '));
}

function failureOf(file: string, [entry, ...options]: readonly string[], fileCheck: string): string | undefined {
  const run = spawnSync(process.execPath, [NARROWCAST, 'run', file, '--printed', '--function', entry!], SPAWN);
  const remarks = run.stderr.replaceAll(file, '').split('\n');
  if (run.status !== 0) return remarks.find((line) => line.includes('error')) ?? remarks[0] ?? 'it did not end';
  const check = spawnSync(fileCheck, [file, ...options], { ...SPAWN, input: run.stdout });
  if (check.error) throw check.error;
  return check.status === 0 ? undefined : `${check.stderr.replace(file, '').split('\n')[0]} ${remarks[0]}`;
}

/** Gives the share that passes. lit leaves out the folders for Arm's and Intel's extensions unless it is asked for them. */
export function runIntegrationTests(llvm: string, fileCheck: string, recursive: boolean): number {
  const root = join(llvm, 'mlir/test/Integration/Dialect');
  let [passed, count] = [0, 0];
  for (const folder of DIALECTS.map((dialect) => `${dialect}/CPU`)) {
    const names = readdirSync(join(root, folder), { recursive, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.mlir'),
    );
    for (const name of names.sort()) {
      const file = join(root, folder, name);
      const text = readFileSync(file, 'utf8');
      const checks = usesMemref(text) ? [] : checksOf(text);
      if (checks.length === 0) continue;
      const failure = checks.reduce<string | undefined>(
        (found, check) => found ?? failureOf(file, check, fileCheck),
        undefined,
      );
      count++;
      if (failure === undefined) passed++;
      else console.log(`${folder}/${name}${failure}`);
    }
  }
  console.log(`${passed} of ${count} integration tests without a memref pass.`);
  return passed / count;
}
