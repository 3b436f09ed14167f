// onnx-process.mjs RUNTIME MODEL INPUT SHAPE: runs a model once on a file of f32, and prints the first of its results.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const [runtimePath, model, input, shape] = process.argv.slice(2);
const runtime = createRequire(import.meta.url)(runtimePath);
runtime.env.wasm.numThreads = 1;
const session = await runtime.InferenceSession.create(readFileSync(model));
const values = new Float32Array(Uint8Array.from(readFileSync(input)).buffer);
const results = await session.run({ input: new runtime.Tensor('float32', values, shape.split('x').map(Number)) });
console.log(Object.values(results)[0].data[0]);
