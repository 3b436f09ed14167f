import { E2M1, E4M3FN, E8M0, MX_BLOCK_SIZE, SATURATING } from '../../src/engine/formats';
import { createEncoder, createRandom, randomInteger, randomNormal, valueTable } from '../../src/engine/formats';
import type { Format } from '../../src/engine/formats';
import { bestOf, race } from '../figures';
import type { Figure } from '../figures';
import type { Playground } from '../playground';
import { runInMlir, scratchFile } from '../processes';
import { withWorkers } from '../workers';
import type { Workers } from '../workers';

const SIZE = 256;

const matrix = (element: string, columns = SIZE): string => `tensor<1x${SIZE}x${columns}x${element}>`;
const constant = (name: string, type: string, literal: string): string =>
  `%${name} = "tosa.const"() <{values = dense<${literal}> : ${type}}> : () -> ${type}`;
const hex = ({ buffer }: Uint8Array | Float32Array): string => `"0x${Buffer.from(buffer).toString('hex')}"`;

function product(element: string, sum: string, [a, b]: readonly (Uint8Array | Float32Array)[]): string {
  const [type, zero] = [matrix(element), `tensor<1x${element}>`];
  return `${constant('a', type, hex(a!))}\n${constant('b', type, hex(b!))}\n${constant('zero', zero, '0.0')}
    %c = tosa.matmul %a, %b, %zero, %zero : (${type}, ${type}, ${zero}, ${zero}) -> ${matrix(sum)}`;
}

const returning = (body: string, sum: string): string =>
  `func.func @main() -> ${matrix(sum)} {\n${body}\nreturn %c : ${matrix(sum)}\n}`;

const printing = (body: string): string => `func.func private @printMemrefF32(tensor<*xf32>)
  func.func @main() {
    ${body}
    %any = tensor.cast %c : ${matrix('f32')} to tensor<*xf32>
    call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
    return
  }`;

interface Product {
  readonly work: string;
  readonly source: string;
  /** The same numbers, for the peer. */
  readonly inF32: readonly Float32Array[];
  readonly sumsInF32: boolean;
}

function products(): Product[] {
  const random = createRandom(0);
  const draw = (format: Format): Uint8Array => {
    const encode = createEncoder(format, SATURATING);
    return Uint8Array.from({ length: SIZE * SIZE }, () => encode(randomNormal(random)));
  };
  const fp8 = [draw(E4M3FN), draw(E4M3FN)];
  const inFp8 = (sum: string): Product => ({
    work: `256³ matmul, fp8 summed in ${sum}`,
    source: returning(product(E4M3FN.name, sum, fp8), sum),
    inF32: fp8.map((codes) => Float32Array.from(codes, (code) => valueTable(E4M3FN)[code]!)),
    sumsInF32: sum === 'f32',
  });

  const blocks = SIZE / MX_BLOCK_SIZE;
  const [data, scale] = [matrix(E2M1.name), matrix(E8M0.name, blocks)];
  const mx = ['a', 'b'].map((name) => {
    const codes = draw(E2M1);
    const scales = Uint8Array.from({ length: SIZE * blocks }, () => E8M0.bias + randomInteger(random, -1, 1));
    return {
      text: `${constant(name, data, hex(codes))}\n${constant(`${name}_scale`, scale, hex(scales))}`,
      values: Float32Array.from(
        codes,
        (code, i) => valueTable(E2M1)[code]! * valueTable(E8M0)[scales[Math.floor(i / MX_BLOCK_SIZE)]!]!,
      ),
    };
  });
  const body = `${mx[0]!.text}\n${mx[1]!.text}
    %c = tosa.matmul_t_block_scaled %a, %a_scale, %b, %b_scale {block_size = BLOCK_SIZE_32} : (${data}, ${scale}, ${data}, ${scale}) -> ${matrix('f32')}`;
  const transposed = mx[1]!.values.map((_, i, values) => values[(i % SIZE) * SIZE + Math.floor(i / SIZE)]!);
  const mxfp4 = {
    work: '256³ matmul, MXFP4',
    source: returning(body, 'f32'),
    inF32: [mx[0]!.values, transposed],
    sumsInF32: true,
  };
  return [inFp8('f32'), inFp8('f16'), mxfp4];
}

/** The runner prints six digits. */
const PRINTED_PRECISION = 1e-5;

async function measure(workers: Workers, { work, source, inF32, sumsInF32 }: Product): Promise<Figure> {
  const file = scratchFile('matmul.mlir', printing(product('f32', 'f32', inF32)));
  const [ours, peer] = await bestOf(5, [
    async () => (await workers.run(source)) + (await workers.fetch('%c')).time,
    () => runInMlir(file)?.time,
  ]);
  const expected = sumsInF32 ? runInMlir(file)?.values : undefined;
  if (expected) {
    const result = new Float32Array((await workers.fetch('%c')).bytes.slice().buffer);
    if (!result.every((value, i) => Math.abs(value - expected[i]!) <= PRINTED_PRECISION * Math.abs(value)))
      throw new Error(`${work}: the result differs from mlir-runner's`);
  }
  return race(work, ours, 'mlir-opt and mlir-runner', peer, 1);
}

export function matmul(playground: Playground): Promise<Figure[]> {
  return withWorkers(playground, async (workers) => {
    const figures: Figure[] = [];
    for (const each of products()) figures.push(await measure(workers, each));
    return figures;
  });
}
