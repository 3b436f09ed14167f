// Scores the chips against the dot products that Khattak and Mikaitis measured. docs/sums.md has the figures.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { headlineOfGemm } from '../../src/engine/api';
import type { PlainTensor } from '../../src/engine/api';
import { diagnoseGemm, run } from '../../src/engine/api/library';
import { INDEX_ORDER } from '../../src/engine/formats';

const CHIP_OF = {
  V100: 'v100',
  A100: 'a100',
  A2: 'a100',
  Ada: 'ada',
  L40S: 'ada',
  H100: 'h100',
  H200: 'h100',
  B200: 'b200',
};
const FORMAT_OF: Readonly<Record<string, string>> = { fp16: 'f16', fp32: 'f32', E4M3: 'f8E4M3FN', E5M2: 'f8E5M2' };

/** Each line holds f32 bit patterns, in hexadecimal or in binary. */
function readTable(file: string): PlainTensor {
  const rows = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const codes = Uint32Array.from(rows.flat(), (word) => parseInt(word, word.length > 8 ? 2 : 16));
  return { shape: [rows.length, rows[0]!.length], format: 'f32', bytes: new Uint8Array(codes.buffer) };
}

function countMatches(
  sums: string,
  inputs: Map<string, PlainTensor>,
  element: string,
  total: string,
  measured: PlainTensor,
): number {
  const [count, terms] = inputs.get('a')!.shape;
  const [factors, totals] = [`tensor<${count}x${terms}x${element}>`, `tensor<${count}x${total}>`];
  const source = `func.func @f(%a: ${factors}, %b: ${factors}, %c: ${totals}) -> ${totals} {
    %d = linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>]
      ins(%a, %b : ${factors}, ${factors}) outs(%c : ${totals}) -> ${totals}
    return %d : ${totals}
  }`;
  const { runs, problems } = run(source, { sums, inputs });
  if (!runs[0] || 'error' in runs[0]) throw new Error(problems[0]?.message);
  const expected = new Float32Array(measured.bytes.buffer);
  return runs[0].results[0]!.values.filter((value, i) => Number(value) === expected[i]).length;
}

program
  .argument('<checkout>', 'of north-numerical-computing/MATLAB-tensor-core')
  .action((checkout: string) => {
    const totals = { sets: 0, all: 0, chip: 0, inOrder: 0 };
    for (const [gpu, chip] of Object.entries(CHIP_OF)) {
      for (const type of readdirSync(join(checkout, 'model_validation', gpu))) {
        const pathOf = (name: string, kind: string): string =>
          join(checkout, 'model_validation', gpu, type, `${name}_${gpu}_${kind}.txt`);
        const [a, b, c] = [pathOf('a', type), pathOf('b', type), pathOf('c', 'fp32')].map(readTable) as [
          PlainTensor,
          PlainTensor,
          PlainTensor,
        ];
        const [element, isFp8] = [FORMAT_OF[type] ?? type, type.startsWith('E')];
        for (const output of ['fp32', 'fp16'].filter((kind) => existsSync(pathOf('d', kind)))) {
          // Hopper's fp8 sums into f32 were measured from a zero accumulator.
          const startsAtZero = isFp8 && chip === 'h100' && output === 'fp32';
          const start = { ...c, shape: [c.shape[0]!], bytes: startsAtZero ? new Uint8Array(c.bytes.length) : c.bytes };
          const [inputs, d] = [new Map(Object.entries({ a, b, c: start })), readTable(pathOf('d', output))];
          const [ours, inOrder] = [chip, INDEX_ORDER].map((sums) =>
            countMatches(sums, inputs, element, FORMAT_OF[output]!, d),
          ) as [number, number];
          const isWarpLevel = isFp8 && (chip === 'b200' || (chip === 'h100' && output === 'fp16'));
          console.log(
            `${gpu} ${type} into ${output}: ${ours} of ${d.shape[0]}, and ${inOrder} in index order${isWarpLevel ? ' (another instruction)' : ''}`,
          );
          if (gpu === 'H100' && startsAtZero)
            console.log(`  ${headlineOfGemm(diagnoseGemm({ a, b, output: d }, { element }))}`);
          if (!isWarpLevel)
            Object.assign(totals, {
              sets: totals.sets + 1,
              all: totals.all + d.shape[0]!,
              chip: totals.chip + ours,
              inOrder: totals.inOrder + inOrder,
            });
        }
      }
    }
    console.log(`${totals.chip} of ${totals.all} in ${totals.sets} sets; index order gives ${totals.inOrder}.`);
    if (totals.chip < totals.all) process.exitCode = 1;
  })
  .parse();
