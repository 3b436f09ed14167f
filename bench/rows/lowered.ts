// ResNet-18 after tosa-to-linalg, beside itself as TOSA and beside upstream's own way to run it.
import { tensorType } from '../../src/engine/ir';
import { valuesOf } from '../../src/engine/tensor';
import { atMost, bestOf, race } from '../figures';
import type { Figure } from '../figures';
import { resnet18 } from '../models/architectures';
import type { Network } from '../models/network';
import { MLIR_OPT, TO_LINALG, runInMlir, runProcess, scratchFile } from '../processes';
import { runner, timed } from './models';

const WORK = 'ResNet-18 as linalg, f32';
const ROUNDS = 8;
const MOST_SLOWDOWN = 3;
/** Of the largest result. A lowered convolution starts from its bias, where TOSA adds it last. */
const TOLERANCE = 1e-4;

/** Each argument is a splat, so the peer spends no time on reading weights. */
function withMain(lowered: string, { input, weights, result }: Network): string {
  const types = [input, ...weights.values()].map(({ shape, element }) => tensorType(shape, element).text);
  const returned = tensorType(result.shape, result.element).text;
  const body = `func.func private @printMemrefF32(tensor<*xf32>)
    func.func @main() {
      ${types.map((type, i) => `%a${i} = arith.constant dense<0.001> : ${type}`).join('\n')}
      %y = call @model(${types.map((_, i) => `%a${i}`).join()}) : (${types.join()}) -> ${returned}
      %any = tensor.cast %y : ${returned} to tensor<*xf32>
      call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
      return
    }`;
  return lowered.replace('@main', '@model').replace(/}\s*$/, `${body}\n}`);
}

export async function loweredResnet(): Promise<Figure[]> {
  if (!MLIR_OPT) return [{ work: WORK, ours: '', peer: 'mlir-opt is missing', target: '', met: undefined }];
  const net = resnet18('f32');
  const [tosa, inputs] = [net.text('arguments'), [net.input, ...net.weights.values()]];
  const pipeline = `--pass-pipeline=builtin.module(${TO_LINALG})`;
  const lowered = runProcess(MLIR_OPT, [scratchFile('resnet.mlir', tosa), pipeline]).stdout;
  const [runLowered, runTosa] = [runner(lowered, inputs), runner(tosa, inputs)];

  // The first run has the parser's time and the compiler's in it, as the peer's does.
  const cold = await timed(() => runner(lowered, inputs)());
  const [ours, expected] = [valuesOf(runLowered()[0]!), valuesOf(runTosa()[0]!)];
  const largest = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (!ours.every((value, i) => Math.abs(value - expected[i]!) <= TOLERANCE * largest))
    throw new Error(`${WORK}: the result differs from that of its TOSA`);

  const [asLinalg, asTosa] = await bestOf(ROUNDS, [() => timed(runLowered), () => timed(runTosa)]);
  const peer = runInMlir(scratchFile('resnet.mlir', withMain(lowered, net)), ['-O3'])?.time;
  return [
    atMost(`${WORK}, warm`, asLinalg, 'as TOSA', asTosa, MOST_SLOWDOWN),
    race(`${WORK}, first run`, cold, 'mlir-opt and mlir-runner -O3', peer, 1),
  ];
}
