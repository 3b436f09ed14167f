// Whole models, warm, in this process.
import { compile } from '../../src/engine/compile';
import { Budget, runFunction } from '../../src/engine/interpreter';
import type { RunListener } from '../../src/engine/interpreter';
import { RELEASES } from '../../src/engine/releases';
import { DEFAULT_RUN_SETTINGS } from '../../src/engine/run';
import { StoredNumerics, valuesOf } from '../../src/engine/tensor';
import type { Tensor } from '../../src/engine/tensor';
import { atMost, bestOf } from '../figures';
import type { Figure } from '../figures';
import { bertLayer, mobileNetV2, resnet18 } from '../models/architectures';
import { PRECISIONS } from '../models/network';
import type { Network, Precision } from '../models/network';
import { onnxRunner } from '../models/onnx';

const ROUNDS = 12;
const MOST_NARROW_SLOWDOWN = 2;
/** Of the largest result. The peer sums in another order. */
const TOLERANCE = 1e-4;

/** A function that runs a text's only function, which is parsed and verified once. */
export function runner(source: string, inputs: readonly Tensor[], listener?: RunListener): () => Tensor[] {
  const release = RELEASES[DEFAULT_RUN_SETTINGS.release];
  const { module, diagnostics } = compile(source, release, { split: false })[0]!;
  if (diagnostics.length > 0) throw new Error(diagnostics[0]!.message);
  const environment = { ...release, semantics: DEFAULT_RUN_SETTINGS, isSound: () => true, listener };
  const func = module.regions[0]!.blocks[0]!.operations[0]!;
  return () => runFunction(func, inputs, { ...environment, numerics: new StoredNumerics(), budget: new Budget() });
}

/** The lesser of wall time and processor time: a busy machine adds to the first, and V8's own threads to the second. */
export async function timed(work: () => unknown): Promise<number> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return Math.min(performance.now() - start, (user + system) / 1000);
}

async function measure(name: string, build: (precision: Precision) => Network, most: number): Promise<Figure[]> {
  const precisions = Object.keys(PRECISIONS) as Precision[];
  const networks = precisions.map(build);
  const runs = networks.map((net) => runner(net.text('arguments'), [net.input, ...net.weights.values()]));
  const results = runs.map((run) => run()[0]!);
  if (results.some((result) => result.undefinedElements || !valuesOf(result).every(Number.isFinite)))
    throw new Error(`${name}: a result is undefined or not finite`);

  const runPeer = await onnxRunner(networks[0]!);
  if (runPeer) {
    const [ours, expected] = [valuesOf(results[0]!), await runPeer()];
    const largest = ours.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (!ours.every((value, i) => Math.abs(value - expected[i]!) <= TOLERANCE * largest))
      throw new Error(`${name}: the result differs from onnxruntime-web's`);
  }
  const [peer, f32, ...narrow] = await bestOf(ROUNDS, [
    () => runPeer && timed(runPeer),
    ...runs.map((run) => () => timed(run)),
  ]);
  return [
    atMost(`${name}, f32, warm`, f32!, 'onnxruntime-web', peer, most),
    ...narrow.map((time, i) =>
      atMost(`${name}, ${precisions[i + 1]} operands`, time, 'f32', f32, MOST_NARROW_SLOWDOWN),
    ),
  ];
}

export const resnet = (): Promise<Figure[]> => measure('ResNet-18', resnet18, 1.5);
export const mobileNet = (): Promise<Figure[]> => measure('MobileNetV2', mobileNetV2, 2);
export const bert = (): Promise<Figure[]> => measure('BERT-base layer', bertLayer, 2);
