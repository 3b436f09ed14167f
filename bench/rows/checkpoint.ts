// `compare --all` over a checkpoint of 250 MB, beside the same figures from numpy and ml_dtypes.
import { safetensorsOf } from '../../src/engine/data/checkpoint/testing';
import { drawSample } from '../../src/engine/tensor/quantize';
import { bestOf, race } from '../figures';
import type { Figure } from '../figures';
import { CLI, PYTHON, peakMemoryOf, projectPath, runProcess, scratchFile } from '../processes';

const FORMATS = ['mxfp4/floor', 'nvfp4', 'int4-g32', 'mxfp8-e4m3/floor'];
const [TENSORS, SHAPE] = [15, [2048, 4096]];
const TOLERANCE_DB = 0.05;

function bf16Weights(seed: number): Uint16Array {
  const { values } = drawSample({ kind: 'normal', center: 0, spread: 0.02 }, seed, SHAPE);
  return Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16);
}

export async function checkpointRows(): Promise<Figure[]> {
  const arrays = Array.from(
    { length: TENSORS },
    (_, i) => [`layer${i}.weight`, ['BF16', SHAPE, bf16Weights(i)]] as const,
  );
  const file = scratchFile('checkpoint.safetensors', safetensorsOf(Object.fromEntries(arrays)));
  const words = [CLI, 'compare', file, '--all', '--json', '--format', FORMATS.join()];
  let qsnrs: number[] = [];
  const [ours, peer] = await bestOf(2, [
    () => {
      const { time, stdout } = runProcess(process.execPath, words);
      qsnrs = stdout
        .trim()
        .split('\n')
        .map((line) => (JSON.parse(line) as { qsnr: number }).qsnr);
      return time;
    },
    () => {
      if (!PYTHON) return undefined;
      const { time, stdout } = runProcess(PYTHON, [projectPath('bench/checkpoint_peer.py'), file]);
      if (
        !stdout
          .trim()
          .split('\n')
          .every((line, i) => Math.abs(Number(line) - qsnrs[i]!) <= TOLERANCE_DB)
      )
        throw new Error("a QSNR differs from numpy's");
      return time;
    },
  ]);
  const megabytes = peakMemoryOf(words) / 1e6;
  return [
    race('`compare --all`, 250 MB in four formats', ours, 'ml_dtypes', peer, 3),
    { work: 'Its peak memory', ours: `${megabytes.toFixed(0)} MB`, target: '1000 MB', met: megabytes < 1000 },
  ];
}
