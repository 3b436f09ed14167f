import { readFileSync } from 'node:fs';
import { bestOf, race } from '../figures';
import type { Figure } from '../figures';
import type { Playground } from '../playground';
import { PYTHON, projectPath, runProcess, scratchFile, scratchPath } from '../processes';
import { lines } from '../programs';
import { withWorkers } from '../workers';
import type { Workers } from '../workers';

interface Cast {
  readonly work: string;
  /** Its name in numpy_peer.py. */
  readonly peerWork: string;
  readonly op: string;
  readonly results: readonly string[];
}

const INPUT = 'tensor<2048x2048xf32>';
const [FP8, FP4] = ['tensor<2048x2048xf8E4M3FN>', 'tensor<2048x2048xf4E2M1FN>'];

const CASTS: readonly Cast[] = [
  {
    work: '`tosa.cast`, 4M f32 to fp8',
    peerWork: 'fp8',
    op: `tosa.cast %x : (${INPUT}) -> ${FP8}`,
    results: ['data'],
  },
  {
    work: '`arith.truncf`, 4M f32 to fp4',
    peerWork: 'fp4',
    op: `arith.truncf %x : ${INPUT} to ${FP4}`,
    results: ['data'],
  },
  {
    work: 'MXFP4 quantization, 4M f32',
    peerWork: 'mxfp4',
    op: `tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (${INPUT}) -> (${FP4}, tensor<2048x64xf8E8M0FNU>)`,
    results: ['data', 'scale'],
  },
];

/** Drawing the argument takes far longer than one cast, so a run with many is set against a run with none. */
const REPEATS = 32;
const LEAST_SPEED = 8;

const once = ({ op, results }: Cast): string =>
  `func.func @cast(%x: ${INPUT}) {\n${results.map((name) => `%${name}`).join(', ')} = ${op}\nreturn\n}`;

/**
 * A callee's results are let go when it returns, as numpy's are after each timing. The calls stand in a function of their
 * own, because the value store would compute equal calls of `@main` only once.
 */
function repeated(cast: Cast, count: number): string {
  const caller = (name: string, callee: string, calls: number): string =>
    `func.func @${name}(%x: ${INPUT}) {\n${lines(calls, () => `call @${callee}(%x) : (${INPUT}) -> ()`)}\nreturn\n}\n`;
  return caller('main', 'repeat', 1) + caller('repeat', 'cast', count) + once(cast);
}

async function measure(workers: Workers, cast: Cast, input: string): Promise<Figure> {
  const output = scratchPath('codes');
  const [without, withCasts, peer] = await bestOf(6, [
    () => workers.run(repeated(cast, 0)),
    () => workers.run(repeated(cast, REPEATS)),
    () =>
      PYTHON
        ? Number(runProcess(PYTHON, [projectPath('bench/numpy_peer.py'), cast.peerWork, input, output]).stdout)
        : undefined,
  ]);
  if (PYTHON) {
    await workers.run(once(cast));
    const results = await Promise.all(cast.results.map((name) => workers.fetch(`%${name}`)));
    if (!readFileSync(output).equals(Buffer.concat(results.map(({ bytes }) => bytes))))
      throw new Error(`${cast.work}: the codes differ from numpy's`);
  }
  return race(cast.work, (withCasts - without) / REPEATS, 'ml_dtypes', peer, LEAST_SPEED);
}

export function casts(playground: Playground): Promise<Figure[]> {
  return withWorkers(playground, async (workers) => {
    await workers.run(repeated(CASTS[0]!, 0));
    const input = scratchFile('values', (await workers.fetch('%x')).bytes);
    const figures: Figure[] = [];
    for (const cast of CASTS) figures.push(await measure(workers, cast, input));
    return figures;
  });
}
