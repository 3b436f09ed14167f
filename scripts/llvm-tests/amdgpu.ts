// The functions of LLVM's ArithToAMDGPU tests, run before and after each conversion that their RUN lines name.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../src/engine/api';
import { runLines } from './lit';

/** Each function's results as bits. The instructions read only the exponent of a scale. */
function resultsOf(source: string): { name: string; bits?: string }[] {
  return run(source, { split: true, scaleReading: 'exponent' }).runs.map((outcome) => {
    const hasRun = 'results' in outcome && !outcome.holes && outcome.results.every((result) => !result.undefined);
    return { name: outcome.function, bits: hasRun ? outcome.results.flatMap(({ bits }) => bits).join() : undefined };
  });
}

/** Says whether all ran. Results may differ: some conversions saturate, or round toward zero. */
export function runConversionTests(llvm: string, mlirOpt: string): boolean {
  const folder = join(llvm, 'mlir/test/Conversion/ArithToAMDGPU');
  let [ran, same, count] = [0, 0, 0];
  for (const name of readdirSync(folder).sort()) {
    const text = readFileSync(join(folder, name), 'utf8');
    const before = resultsOf(text);
    for (const [, options] of runLines(text).flatMap((line) => [
      ...line.matchAll(/arith-to-amdgpu(?:="|\{)([^"}]*)/g),
    ])) {
      const flags = ['--split-input-file', `--convert-arith-to-amdgpu=${options}`];
      const after = resultsOf(execFileSync(mlirOpt, flags, { input: text, encoding: 'utf8' }));
      before.forEach(({ name: func, bits }, i) => {
        const hasRun = bits !== undefined && after[i]?.bits !== undefined;
        count++;
        if (hasRun) ran++;
        if (hasRun && bits === after[i]!.bits) same++;
        else console.log(`${name} @${func} ${hasRun ? 'gives other bits' : 'does not run'} with ${options}`);
      });
    }
  }
  console.log(`${ran} of ${count} conversions to AMDGPU run before and after, and ${same} give the same bits.`);
  return ran === count;
}
