// A matmul under a chip's sums, beside itself in index order and beside MMA-Sim.
import { execFileSync } from 'node:child_process';
import { DEFAULT_RUN_SETTINGS, Session } from '../../src/engine/api';
import { StoredNumerics } from '../../src/engine/tensor';
import { atMost, bestOf } from '../figures';
import type { Figure } from '../figures';
import { projectPath } from '../processes';
import { timed } from './models';

const SIZE = 256;
const MOST_SLOWDOWN = 10;

function sourceOf(element: string): string {
  const [type, zero, result] = [
    `tensor<1x${SIZE}x${SIZE}x${element}>`,
    `tensor<1x${element}>`,
    `tensor<1x${SIZE}x${SIZE}xf32>`,
  ];
  return `func.func @main(%a: ${type}, %b: ${type}) -> ${result} {
    %zero = arith.constant dense<0.0> : ${zero}
    %c = tosa.matmul %a, %b, %zero, %zero : (${type}, ${type}, ${zero}, ${zero}) -> ${result}
    return %c : ${result}
  }`;
}

function describeMmaSim(): string {
  const { NARROWCAST_MMA_SIM: checkout, NARROWCAST_PYTHON: python = 'python3' } = process.env;
  if (!checkout) return 'no MMA-Sim in NARROWCAST_MMA_SIM';
  const options = { env: { ...process.env, PYTHONPATH: checkout }, encoding: 'utf8' } as const;
  const rate = Number(execFileSync(python, [projectPath('scripts/sums/mma_sim.py'), '--rate'], options));
  return `MMA-Sim ${(rate / 1e6).toFixed(2)} million`;
}

export async function* sumRows(): AsyncIterable<Figure> {
  for (const element of ['f8E4M3FN', 'f16']) {
    // The arguments are made once, so that only the product is timed.
    const session = new Session({ ...DEFAULT_RUN_SETTINGS, source: sourceOf(element), functionId: null });
    const evaluation = session.value('%c').evaluation!;
    const { evaluate } = session.release.ops.get(evaluation.op.name)!;
    const under = (sums: string) => () =>
      timed(() =>
        evaluate!({ ...evaluation, numerics: new StoredNumerics(), semantics: { ...evaluation.semantics, sums } }),
      );
    const [chip, inOrder] = await bestOf(20, [under('h100'), under('index-order')]);
    yield atMost(`256³ matmul of ${element} under h100`, chip, 'in index order', inOrder, MOST_SLOWDOWN);
    const ours = `${Math.round(SIZE ** 3 / chip / 1e3)} million`;
    if (element !== 'f16')
      yield { work: 'The same, in products a second', ours, peer: describeMmaSim(), target: 'none', met: true };
  }
}
