// Holds the chips to MMA-Sim, bit for bit. docs/sums.md has the figures.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { program } from 'commander';
import { createRounder, createSummation, findFloatFormat, planSum } from '../../src/engine/formats';
import type { FactorList } from '../../src/engine/formats';

interface Case {
  readonly sums: string;
  readonly mood: string;
  readonly element: string;
  readonly total: string;
  readonly scale: string | null;
  readonly dots: number;
  /** A, B, the results and any scales, as f64 in hexadecimal. */
  readonly data: readonly string[];
}

function countMisses({ sums, element, total, scale, dots, data }: Case): number {
  const [a, b, results, aScales, bScales] = data.map(
    (hex) => new Float64Array(Uint8Array.from(Buffer.from(hex, 'hex')).buffer),
  );
  const [factor, accumulator] = [
    { format: findFloatFormat(element)!, scale: findFloatFormat(scale ?? '') },
    findFloatFormat(total)!,
  ];
  const [sum, round] = [
    createSummation(planSum(sums, { a: factor, b: factor, accumulator })),
    createRounder(accumulator),
  ];
  const terms = a!.length / dots;
  const listOf = (all: Float64Array, allScales: Float64Array | undefined, dot: number): FactorList => {
    const values = all.slice(dot * terms, (dot + 1) * terms);
    const scales =
      allScales && values.map((_, k) => allScales[Math.floor(((dot * terms + k) * allScales.length) / all.length)]!);
    return { values: values.map((value, k) => value * (scales?.[k] ?? 1)), scales };
  };
  return results!.filter(
    (result, dot) =>
      !Object.is(result, round(sum({ a: listOf(a!, aScales, dot), b: listOf(b!, bScales, dot), initial: 0 }))),
  ).length;
}

program
  .argument('<checkout>', 'of microsoft/MMA-Sim')
  .option('--python <command>', 'a Python with PyTorch', 'python3')
  .action((checkout: string, { python }: { python: string }) => {
    const options = { env: { ...process.env, PYTHONPATH: checkout }, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
    const lines = execFileSync(python, [fileURLToPath(new URL('mma_sim.py', import.meta.url))], options)
      .trim()
      .split('\n');
    let [count, misses] = [0, 0];
    for (const each of lines.map((line) => JSON.parse(line) as Case)) {
      const missed = countMisses(each);
      if (missed > 0)
        console.log(
          `${each.sums}, ${each.element} into ${each.total}, ${each.scale ?? 'unscaled'}, ${each.mood}: ${missed} differ`,
        );
      [count, misses] = [count + each.dots, misses + missed];
    }
    console.log(`${count - misses} of ${count} dot products agree.`);
    if (misses > 0) process.exitCode = 1;
  })
  .parse();
