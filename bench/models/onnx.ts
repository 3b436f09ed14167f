// onnxruntime-web, which is no dependency of the project: NARROWCAST_PEERS names a folder where it is installed.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { Shape } from '../../src/engine/ir';
import type { Network } from './network';

interface Runtime {
  readonly env: { readonly wasm: { numThreads: number }; readonly versions: { readonly web: string } };
  readonly Tensor: new (type: 'float32', values: Float32Array, shape: Shape) => object;
  readonly InferenceSession: {
    create(model: Uint8Array): Promise<{ run(inputs: object): Promise<Record<string, { data: Float32Array }>> }>;
  };
}

interface Schema {
  readonly onnx: { readonly ModelProto: { encode(model: object): { finish(): Uint8Array } } };
}

const folder = resolve(process.env.NARROWCAST_PEERS ?? '.', 'node_modules/onnxruntime-web');
const load = createRequire(join(folder, 'package.json'));

/** The path to load it by, if it is installed. */
export const ONNX_RUNTIME = existsSync(folder) ? load.resolve('onnxruntime-web') : undefined;

export const onnxVersion = (): string | undefined => ONNX_RUNTIME && (load(ONNX_RUNTIME) as Runtime).env.versions.web;

// The numbers that ONNX's schema gives its types.
const [FLOAT, INT, INTS] = [1, 2, 7];

/** The model's input as ONNX takes it, which for an image is NCHW. */
export function onnxInput({ input: { shape, codes } }: Network): { shape: Shape; values: Float32Array } {
  const values = new Float32Array(codes.buffer);
  if (shape.length !== 4) return { shape, values };
  const [channels, pixels] = [shape[3]!, shape[1]! * shape[2]!];
  const planar = values.map((_, i) => values[(i % pixels) * channels + Math.floor(i / pixels)]!);
  return { shape: [1, channels, shape[1]!, shape[2]!], values: planar };
}

/** The bytes of an .onnx file, for a network in f32. */
export function onnxModel(network: Network): Uint8Array {
  const { onnx } = load(join(folder, 'lib/onnxjs/ort-schema/protobuf/onnx.js')) as Schema;
  const dim = onnxInput(network).shape.map((dimValue) => ({ dimValue }));
  const graph = {
    name: 'model',
    input: [{ name: network.argument.onnx, type: { tensorType: { elemType: FLOAT, shape: { dim } } } }],
    output: [{ name: network.result.onnx, type: { tensorType: { elemType: FLOAT } } }],
    initializer: [...network.onnxWeights].map(([name, { shape, values }]) => ({
      name,
      dims: shape,
      dataType: FLOAT,
      rawData: new Uint8Array(values.buffer),
    })),
    node: network.onnxNodes.map(({ op, inputs, output, attributes }) => ({
      opType: op,
      input: inputs,
      output: [output],
      attribute: Object.entries(attributes).map(([name, value]) =>
        typeof value === 'number' ? { name, type: INT, i: value } : { name, type: INTS, ints: value },
      ),
    })),
  };
  return onnx.ModelProto.encode({ irVersion: 9, opsetImport: [{ domain: '', version: 20 }], graph }).finish();
}

/** A function that runs the network on one thread, if the runtime is installed. */
export async function onnxRunner(network: Network): Promise<(() => Promise<Float32Array>) | undefined> {
  if (!ONNX_RUNTIME) return undefined;
  const runtime = load(ONNX_RUNTIME) as Runtime;
  runtime.env.wasm.numThreads = 1;
  const session = await runtime.InferenceSession.create(onnxModel(network));
  const { shape, values } = onnxInput(network);
  const inputs = { [network.argument.onnx]: new runtime.Tensor('float32', values, shape) };
  return async () => (await session.run(inputs))[network.result.onnx]!.data;
}
